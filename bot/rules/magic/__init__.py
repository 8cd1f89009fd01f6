"""Effects, and the spells and items that bring them."""
