"""A fundraiser's door and tickets."""
