"""The Bunco league service."""

import gc

__version__ = "2.0.0"

# Looking for cycles took a third of a large read, and documents have none. It also slows a cold start.
gc.set_threshold(50_000)
