"""Hexes and plots to PNG."""
