"""An evening under way."""
