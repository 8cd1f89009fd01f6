"""SQLite: documents, the journal and migrations. All SQL is here, and none of the game."""
