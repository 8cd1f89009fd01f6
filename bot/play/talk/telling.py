"""What creatures say, and the one true thing that they tell."""

from collections.abc import Iterator, Sequence

from bot.engine import Game, Outcome, Refusal, Request, action, anywhere, run_within
from bot.play import atlas
from bot.play.dungeon import Told, room_here, tell_of_level
from bot.play.situation import party_of, situation_of
from bot.play.travel import FindBearings
from bot.rules import Coord, Creature, fold
from bot.rules.foes import Foes
from bot.rules.lairs.lair import Lair
from bot.rules.tables import filled_in
from bot.rules.talk.attitudes import TALK_FIGURES
from bot.rules.talk.parley import TELLINGS, Matter, Occasion, speeches

OF_THE_FRIENDLY: tuple[Matter, ...] = (
    "door",
    "trap",
    "hoard",
    "monsters",
    "stairs",
    "dungeon",
    "riches",
    "lair",
)
OF_CAPTIVES: tuple[Matter, ...] = ("trap", "hoard", "friends", "home", "riches")


class MapPlace(Request, frozen=True):
    """What Reveal does for a dungeon or a lair that was told of. With neither, a lost party is set right."""

    dungeon: str = ""
    lair: tuple[Coord, int] | None = None


@action(referee=True, when=anywhere)
def map_place(game: Game, request: MapPlace) -> Outcome:
    """Put what was told on the party's map, or refuse if it is no longer there."""
    if request == MapPlace() and party_of(game).believed:
        run_within(game, FindBearings())
        return Outcome()
    place = (
        game.get(atlas.LAIRS.at(*request.lair))
        if request.lair
        else game.get(atlas.DUNGEONS.at(fold(request.dungeon)))
    )
    if place is None:
        raise Refusal("What they told of no longer holds, so it has not been posted.")
    atlas.put_on_map(game, place)
    return Outcome()


def speech_of(game: Game, creature: Creature, when: Occasion, **words: object) -> str:
    """A line for a creature to say, or for a beast to act. Nothing, with colour off or if there is none."""
    lines = speeches(creature, when, game.book) if game.is_on(atlas.COLOUR) else []
    return filled_in(atlas.next_row(game, f"speech-{when}", lines), **words) if lines else ""


def true_thing(game: Game, foes: Foes, matters: Sequence[Matter]) -> tuple[str, Request | None]:
    """Have creatures tell something that the party does not know. Also gives what Reveal does to map it."""
    if situation_of(game).visit:
        told = tell_of_level(game, room_here(game), foes.creature, matters)
    else:
        told = _tell_of_country(game, foes, matters)
    about, what, where, mapping = told or Told("nothing")
    rows = game.book[TELLINGS].get(about)
    line = atlas.next_row(game, f"tellings-{about}", rows).telling if rows else "{what} {where}"
    return filled_in(line, what=what, where=where).strip(), mapping


def _tell_of_country(game: Game, foes: Foes, matters: Sequence[Matter]) -> Told | None:
    """Set a lost party right, or else tell of the nearest such place that is not on its map."""
    party = party_of(game)
    if party.at is None:
        return None
    if party.believed:
        return Told("bearings", mapping=MapPlace())
    places = (each for each in _unmapped_places(game, party.at, foes) if each[0] in matters)
    if (found := next(places, None)) is None:
        return None
    about, what, place = found
    assert place.at
    mapping = MapPlace(lair=(place.at, place.id)) if isinstance(place, Lair) else MapPlace(place.name)
    return Told(about, what, atlas.way_in_words(game, place.at, party.at), mapping)


def _unmapped_places(game: Game, at: Coord, foes: Foes) -> Iterator[tuple[Matter, str, Lair | atlas.Dungeon]]:
    """Their own lair, and then the places round about. What the referee has locked or placed is left out."""

    def is_news(lair: Lair) -> bool:
        return bool(lair.plot and not (lair.cleared or lair.locked or atlas.known_lair(game, lair)))

    is_from_a_lair = foes.origin and foes.origin.kind == "lair"
    own = game.get(atlas.LAIRS.at(*foes.origin.path[:2])) if foes.origin and is_from_a_lair else None
    if own and is_news(own):
        yield "home", atlas.kind_of(game, own).counted(own.population), own
    grid = atlas.grid_of(game)
    around = grid.within(at, game.book[TALK_FIGURES].hexes_known)
    for there in sorted(around, key=lambda each: (grid.distance(at, each), each)):
        known = atlas.known_hex(game, there)
        for dungeon in () if known and known.dungeon else atlas.dungeons_in(game, there):
            if dungeon.entrance:
                yield "dungeon", dungeon.in_a_sentence, dungeon
        for lair in (each for each in atlas.lairs_in(game, there) if each != own and is_news(each)):
            who = atlas.kind_of(game, lair).counted(lair.population)
            yield "riches" if lair.treasure and lair.treasure.value else "lair", who, lair
