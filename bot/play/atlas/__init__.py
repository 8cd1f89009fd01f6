"""The world that every subject shares: its hexes, dungeons and rooms, the party and the date."""
