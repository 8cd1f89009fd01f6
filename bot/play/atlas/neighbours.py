"""How lairs stand with their neighbours, and where their bands are.

Both follow from facts that were rolled when a lair was founded. So they are the same whenever they are asked
for, and looking at a lair writes nothing that could get in the way of undo or Reroll.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.atlas.documents import grid_of, hex_miles
from bot.play.situation import all_fighters
from bot.rules.dice import steady_dice
from bot.rules.encounters.reaction import Mood, roll_reaction
from bot.rules.lairs.bands import band_plot, ranges_overlap, with_bands
from bot.rules.lairs.lair import Band, Lair


class Neighbour(Struct, frozen=True):
    lair: Lair
    who: str  # such as "6 trolls"
    mood: Mood


def relation_between(game: Game, one: Lair, other: Lair) -> Mood | None:
    """None unless both are living and their ranges overlap."""
    kind, other_kind = game.bestiary.get(one.creature), game.bestiary.get(other.creature)
    if one.id == other.id or one.cleared or other.cleared or not (kind and other_kind):
        return None
    if not ranges_overlap(kind, other_kind, grid_of(game).distance(one.at, other.at) * hex_miles(game)):
        return None
    return roll_reaction(game.book, steady_dice(*sorted(map(_identity, (one, other))))).mood


def neighbours_among(game: Game, lair: Lair, others: Sequence[Lair]) -> tuple[Neighbour, ...]:
    return tuple(
        Neighbour(other, game.bestiary[other.creature].counted(other.population), mood)
        for other in others
        if (mood := relation_between(game, lair, other))
    )


def with_bands_placed(game: Game, lair: Lair, hex_lairs: Sequence[Lair]) -> Lair:
    """The lair with its bands rolled. One that is on a hostile lair of the same hex turns for home."""
    if lair.bands is None and fighting_from(game, lair):
        lair = replace(lair, bands=())  # nobody goes out in the middle of a fight
    lair = with_bands(lair, game.book, steady_dice(_identity(lair), lair.population, lair.meetings))
    others = [other for other in hex_lairs if other.id != lair.id and other.plot]
    if not others:
        return lair

    def placed(band: Band) -> Band:
        plot = band_plot(lair, band, hex_miles(game))
        moods = (relation_between(game, lair, other) for other in others if other.plot == plot)
        return replace(band, miles=0) if any(mood and mood.hostile for mood in moods) else band

    return replace(lair, bands=tuple(map(placed, lair.bands or ())))


def fighting_from(game: Game, lair: Lair) -> int:
    """How many of a lair's creatures are in a fight now."""
    own = ("lair", str(lair.at), str(lair.id))
    groups = (each.group for each in all_fighters(game)) if lair.meetings else ()
    return sum(
        each.standing or 0
        for each in groups
        if each.origin and (each.origin.kind, *each.origin.path[:2]) == own
    )


def _identity(lair: Lair) -> str:
    return f"{lair.id} {lair.at} {lair.plot} {lair.creature}"
