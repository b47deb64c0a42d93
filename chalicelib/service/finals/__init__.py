"""An evening's final, and a period's championship."""
