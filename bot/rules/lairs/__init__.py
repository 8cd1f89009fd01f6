"""Lairs, and the bands that roam from them."""
