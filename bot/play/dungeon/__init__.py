"""Dungeons: stocking rooms, making levels and walking them."""

from bot.play.dungeon.entering import threat_to_party
from bot.play.dungeon.levels import ImportDungeon
from bot.play.dungeon.moving import EnterDungeon
