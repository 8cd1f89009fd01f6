"""Wilderness encounters: whether there is one, with what, and how the two sides stand."""
