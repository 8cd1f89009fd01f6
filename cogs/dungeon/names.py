"""Autocomplete for dungeons and their rooms, and the options that their commands share."""

from collections.abc import Iterable, Iterator

from discord import app_commands

from bot.chat import Suggestion, suggests
from bot.engine import Game
from bot.play.atlas.dungeons import all_dungeons, find_floor
from bot.play.atlas.rooms import get_room, rooms_on
from bot.play.dungeon.stocker import ANY
from bot.rules import limits
from cogs.dungeon.wording import occupants

WHERE = {
    "level": "The dungeon level. Leave it out for the one last used",
    "dungeon": "The dungeon's name. Leave it out for the one last used",
}


@suggests(referee=True)
def dungeon_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [dungeon.name for dungeon in all_dungeons(game)]


@suggests(referee=True)
def room_labels(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return _rooms(game, typed.dungeon, typed.level, typed.room)


@suggests(referee=True)
def far_room_labels(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    return _rooms(game, typed.dungeon, typed.to_level or typed.level, typed.to)


@suggests(referee=True)
def monsters_or_any(game: Game, typed: app_commands.Namespace) -> Iterable[Suggestion]:
    names = sorted(creature.name for creature in game.bestiary.creatures)
    return [(ANY, "roll on all five tables"), *names]


def _rooms(game: Game, dungeon: str | None, level: object, label: str | None) -> Iterator[Suggestion]:
    """The room typed so far comes first, since a large level is not read whole."""
    floor = find_floor(game, dungeon or "", level if isinstance(level, int) else None)
    exact = get_room(game, floor, label) if label else None
    for room in ([exact] if exact else []) + rooms_on(game, floor, limits.ROOMS_A_CALL):
        yield room.label, occupants(room, game.bestiary)
