"""Fundraisers."""
