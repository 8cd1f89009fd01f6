"""/lair and /hex populate."""
