"""Actions that stock a dungeon, keep its rooms and explore it."""
