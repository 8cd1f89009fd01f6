"""The game: frozen values and plain functions that take dice. No I/O, clock or Discord."""
