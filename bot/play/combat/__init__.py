"""Attacks and saves, by characters and by monsters, and running away."""
