"""A fight's groups and rounds, and the attacks of both sides."""
