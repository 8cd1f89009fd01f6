"""Receiving interactions and delivering their replies, the same way for all."""
