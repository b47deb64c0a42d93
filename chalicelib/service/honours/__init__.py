"""What is made of the standings: stories, awards, records, luck and pictures."""
