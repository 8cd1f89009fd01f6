"""Talking to monsters: how they regard a party, and what they say."""
