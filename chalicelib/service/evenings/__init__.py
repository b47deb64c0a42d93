"""Opening an evening, and following it."""
