"""Settlements and castles."""
