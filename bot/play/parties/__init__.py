"""Several parties in one world."""
