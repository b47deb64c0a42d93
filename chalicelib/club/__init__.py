"""What a club keeps: roster, evenings, periods, tallies and ranking. Pure."""
