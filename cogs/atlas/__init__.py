"""Hexes and maps."""
