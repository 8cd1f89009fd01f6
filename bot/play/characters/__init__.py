"""Characters and hirelings: each party's roster, and those that /turn and /morale only remember."""
