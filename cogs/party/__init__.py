"""Characters, the haul and lights."""
