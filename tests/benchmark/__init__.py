"""The speed targets, measured on the real process. docs/speed.md gives the method."""
