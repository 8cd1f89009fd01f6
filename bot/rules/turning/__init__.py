"""Turning undead, and warding them off."""
