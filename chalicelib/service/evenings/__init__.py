"""Making an evening, its states, and finding it by date."""
