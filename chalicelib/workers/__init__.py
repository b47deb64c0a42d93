"""What runs without a request: the stream handler, and the second try at what it gave up on."""
