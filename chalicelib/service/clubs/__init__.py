"""A club as a whole: its life, settings and seasons."""
