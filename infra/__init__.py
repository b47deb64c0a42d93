"""Tools for whoever changes the project, and the files for a small server."""
