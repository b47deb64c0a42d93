"""The Bunco league service."""

__version__ = "2.0.0"
