"""Gives a level's rooms their shapes and places, and digs the ways between them."""

from bot.rules.dungeon.layout.level import lay_out
from bot.rules.dungeon.layout.shapes import LayoutStyle

__all__ = ["LayoutStyle", "lay_out"]
