"""/dungeon, /stock, /room and /explore, and how rooms and a crawl read."""
