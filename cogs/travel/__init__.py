"""/party and /travel."""
