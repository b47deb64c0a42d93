"""The pages, a folder a subject with its templates. Each calls the same use case as its API route."""
