"""The club that `bunco serve --demo` shows."""
