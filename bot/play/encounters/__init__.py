"""The wilderness encounter check, and what follows from it."""
