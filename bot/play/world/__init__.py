"""The living world: passing time, and its realms, news and rumours."""
