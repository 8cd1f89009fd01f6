"""The party, and its journeys overland."""
