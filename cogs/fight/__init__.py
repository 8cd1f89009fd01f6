"""/fight, and how a fight reads."""
