"""A referee's own tables and monsters."""
