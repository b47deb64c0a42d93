"""A folder a subject, a module a use case. Pages, routes and commands all come through here."""
