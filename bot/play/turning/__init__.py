"""/turn and /ward."""
