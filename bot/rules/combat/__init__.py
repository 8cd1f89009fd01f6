"""Blows, saves and spells."""
