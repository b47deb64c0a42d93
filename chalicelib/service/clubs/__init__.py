"""A club as a whole: its beginning and end, settings and seasons."""
