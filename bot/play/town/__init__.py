"""What players do in a town: its shop, inn, temple and sage, and their house."""
