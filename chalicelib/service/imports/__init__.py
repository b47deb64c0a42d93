"""Sheets in, and undoing that."""
