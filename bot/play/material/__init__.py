"""A referee's own tables, monsters and house rules."""
