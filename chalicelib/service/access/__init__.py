"""Who is asking, and the keys and links that say so."""
