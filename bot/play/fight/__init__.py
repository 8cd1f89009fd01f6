"""A fight: its groups, rounds, attacks and card."""
