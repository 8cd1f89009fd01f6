"""Characters, their haul and their food."""
