"""/attack and /save, the monsters' attack, and running away."""
