"""/stock, /room, /explore and /torch."""
