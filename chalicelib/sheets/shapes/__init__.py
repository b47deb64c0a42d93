"""Sheets as clubs keep them, unfolded into long rows. What the rows mean is settled elsewhere."""
