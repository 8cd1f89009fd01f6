"""Dungeons: stocking by protection points, rooms, and time underground."""
