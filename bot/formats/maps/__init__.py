"""Hex maps as files: Text Mapper both ways, and plain lists in."""
