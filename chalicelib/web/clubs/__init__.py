"""The front page, a club's home, its settings and its seasons."""
