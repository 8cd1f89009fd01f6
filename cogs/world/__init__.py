"""/world: the commands of the living world, and how its news reads."""
