"""Where the party is, what passing time does, and what can be done now. It knows no other subject."""
