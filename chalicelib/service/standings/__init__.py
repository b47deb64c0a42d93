"""Counting the facts, and reading what was counted."""
