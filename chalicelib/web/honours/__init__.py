"""Awards, records, luck and pictures."""
