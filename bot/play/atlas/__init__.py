"""The places that every subject shares, the players' copies of them, and their maps."""
