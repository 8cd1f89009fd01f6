"""What runs any action and commits it. It knows no subject."""
