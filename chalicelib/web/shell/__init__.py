"""What every page shares: rendering, forms, assets and links."""
