"""The one path by which every interaction is run and answered."""
