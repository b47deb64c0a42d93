"""Results and paper cards."""
