"""The ground of the wilderness, and how a map of it grows."""
