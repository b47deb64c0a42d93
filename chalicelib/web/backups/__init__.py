"""Exports, the backup, and deleting a club."""
