"""Dungeons: stocking rooms, making levels and walking them."""
