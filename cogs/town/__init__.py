"""A town's shop, inn, temple and sage."""
