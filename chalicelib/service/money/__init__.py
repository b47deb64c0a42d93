"""Prizes, buy-ins, dues and the books."""
