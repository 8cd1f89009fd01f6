"""Actions on the journal itself."""
