"""A party crossing the wilderness."""
