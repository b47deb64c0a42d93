"""Pictures for the group chat: words in, a PNG out."""
