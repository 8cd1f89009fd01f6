"""Who is in a fight, and how its rounds pass."""
