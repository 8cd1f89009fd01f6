"""How lairs stand with their neighbours."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.play.atlas import grid_of, hex_miles
from bot.play.documents import Shelf
from bot.play.game import Game
from bot.rules.lairs.bands import with_bands
from bot.rules.lairs.lair import Band, Lair
from bot.rules.lairs.ranges import band_plot, ranges_overlap
from bot.rules.reaction import Mood, roll_reaction

# By the two lairs' ids, lower first. It is kept apart from both, so that a locked lair never changes.
RELATIONS = Shelf("relation", Mood)


class Neighbour(Struct, frozen=True):
    lair: Lair
    who: str  # such as "6 trolls"
    mood: Mood


def relation_between(game: Game, one: Lair, other: Lair) -> Mood | None:
    """Rolled when first needed and then kept. None unless both are living and their ranges overlap."""
    kind, other_kind = game.bestiary.get(one.creature), game.bestiary.get(other.creature)
    if one.id == other.id or one.cleared or other.cleared or not (kind and other_kind):
        return None
    if not ranges_overlap(kind, other_kind, grid_of(game).distance(one.at, other.at) * hex_miles(game)):
        return None
    key = RELATIONS.at(*sorted((one.id, other.id)))
    mood = game.get(key)
    if mood is None:
        game.put(key, mood := roll_reaction(game.book, game.dice).mood)
    return mood


def neighbours_among(game: Game, lair: Lair, others: Sequence[Lair]) -> tuple[Neighbour, ...]:
    return tuple(
        Neighbour(other, game.bestiary[other.creature].counted(other.population), mood)
        for other in others
        if (mood := relation_between(game, lair, other))
    )


def with_bands_placed(game: Game, lair: Lair, hex_lairs: Sequence[Lair]) -> Lair:
    """The lair with its bands rolled. One that is on a hostile lair of the same hex turns for home."""
    lair = with_bands(lair, game.book, game.dice)
    others = [other for other in hex_lairs if other.id != lair.id and other.plot]
    if not others:
        return lair

    def placed(band: Band) -> Band:
        plot = band_plot(lair, band, hex_miles(game))
        moods = (relation_between(game, lair, other) for other in others if other.plot == plot)
        return replace(band, miles=0) if any(mood and mood.hostile for mood in moods) else band

    return replace(lair, bands=tuple(map(placed, lair.bands or ())))
