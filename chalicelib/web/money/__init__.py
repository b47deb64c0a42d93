"""Prizes and the books."""
