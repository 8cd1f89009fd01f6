"""/encounter, and how its results read."""
