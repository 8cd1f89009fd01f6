"""The referee's own material: tables, house rules and monsters."""
