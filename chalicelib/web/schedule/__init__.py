"""The schedule, replies and hosting."""
