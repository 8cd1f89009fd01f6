"""/hex: rolling, showing and changing the map."""
