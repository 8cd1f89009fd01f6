"""Naming a hex, a dungeon or a room: in an option's suggestions, and in a reply."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from discord import app_commands

from bot.chat import Suggestion, suggests
from bot.chat.text import dotted, plain
from bot.engine import Game, Refusal
from bot.play.atlas import HEXES, all_dungeons, grid_of, named_like
from bot.play.situation import party_of
from bot.rules.atlas.ground import TERRAINS, Hex
from bot.rules.encounters.matrix import GROUNDS
from bot.rules.grid import Coord, read_coord


@suggests(referee=False)
def terrain_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return TERRAINS


@suggests(referee=False)
def ground_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return GROUNDS


@suggests(referee=True)
def hex_names(game: Game, typed: app_commands.Namespace) -> Iterator[Suggestion]:
    """For an option called `hex`: what is typed, the party's hex and its neighbours, and named hexes."""
    yield from hex_choices(game, typed.hex or "", nearby=_around_the_party(game))


def hex_choices(game: Game, typed: str, nearby: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """The hex that is typed, if it is whole; then what is `nearby`; then named hexes."""
    with suppress(Refusal):
        at = read_coord(typed)
        as_typed = "" if typed.strip() == str(at) else typed.strip()
        yield str(at), dotted(as_typed, hex_label(game, at))
    yield from nearby
    yield from ((str(each.at), each.name) for each in named_like(game, typed))


def hex_label(game: Game, at: Coord) -> str:
    hex_ = game.get(HEXES.at(at))
    return ", ".join(filter(None, [hex_.name, ground_in_words(hex_)])) if hex_ else "unknown"


def ground_in_words(hex_: Hex) -> str:
    """Such as "woods with a river"."""
    return f"{hex_.terrain} with a river" if hex_.river and hex_.terrain != "water" else hex_.terrain


def hex_title(hex_: Hex) -> str:
    """Such as "0304" or "Owl Tor (0304)", as Markdown."""
    return f"{plain(hex_.name)} ({hex_.at})" if hex_.name else str(hex_.at)


def hex_heading(hex_: Hex) -> str:
    """Such as "Hex 0304" or "Owl Tor (0304)", to begin a sentence."""
    return hex_title(hex_) if hex_.name else f"Hex {hex_.at}"


def _around_the_party(game: Game) -> Iterator[Suggestion]:
    if at := party_of(game).at:
        yield str(at), f"{hex_label(game, at)} · the party is here"
        for way, there in grid_of(game).neighbours(at).items():
            yield str(there), f"{hex_label(game, there)} · {way} of the party"


WHERE = {
    "level": "The dungeon level. Leave it out for the one last used",
    "dungeon": "The dungeon's name. Leave it out for the one last used",
}


@suggests(referee=True)
def dungeon_names(game: Game, typed: app_commands.Namespace) -> Iterable[str]:
    return [dungeon.name for dungeon in all_dungeons(game)]


def level_name(dungeon: str, level: int) -> str:
    return f"level {level} of {plain(dungeon)}"
