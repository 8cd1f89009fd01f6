"""A campaign as a whole: its seat, settings, parties, log and data."""
