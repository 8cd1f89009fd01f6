"""Maps of the wilderness, and of one hex up close."""
