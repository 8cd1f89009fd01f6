"""A referee's own tables."""
