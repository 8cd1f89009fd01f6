"""The hex map: its ground, its names, and its files."""
