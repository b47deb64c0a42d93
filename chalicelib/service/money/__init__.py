"""Prizes and the pot."""
