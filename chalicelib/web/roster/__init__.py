"""The roster and its players."""
