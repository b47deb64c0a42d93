"""An evening's own page, and opening one."""
