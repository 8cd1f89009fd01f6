"""The fight of each scene: who is in it, its rounds and its losses."""
