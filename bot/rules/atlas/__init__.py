"""Hexes, their people and plots, and what a map of them shows."""
