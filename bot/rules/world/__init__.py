"""The world that goes on unwatched: its lairs, its realms, and the news and rumours of both."""
