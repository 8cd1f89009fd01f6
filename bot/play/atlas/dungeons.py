"""A campaign's dungeons, and which level of which one a command means."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Shelf
from bot.play.situation import PARTY, Floor, change_visit, party_of, situation_of
from bot.rules import limits, names
from bot.rules.dungeon.rooms import Theme
from bot.rules.foes import Losses
from bot.rules.grid import Coord
from bot.store.reader import Where

UNNAMED = "The Dungeon"
MOST_DUNGEONS = 2_000


class Dungeon(Struct, frozen=True, omit_defaults=True):
    """A dungeon's name, and the hex that it lies in if that is known."""

    name: str
    at: Coord | None = None
    theme: Theme | None = None  # once any of it has been drawn
    entrance: str = ""  # what is seen of one that was rolled with its hex

    @property
    def in_a_sentence(self) -> str:
        return f"the {self.name[4:]}" if self.name.startswith("The ") else self.name


DUNGEONS = Shelf("dungeon", Dungeon, key=lambda dungeon: [names.fold(dungeon.name)])


def all_dungeons(game: Game) -> list[Dungeon]:
    return game.all(DUNGEONS.at(), MOST_DUNGEONS)


def dungeons_in(game: Game, at: Coord) -> list[Dungeon]:
    return list(game.search(DUNGEONS.at(), Where("at", at)).values())


def find_dungeon(game: Game, typed: str) -> Dungeon:
    """The existing dungeon that a name means, typos and all."""
    if dungeon := game.get(DUNGEONS.at(names.fold(typed))):
        return dungeon
    known = {dungeon.name: dungeon for dungeon in all_dungeons(game)}
    return known[names.choose(typed, known, "dungeon", hint="/stock level level:1 rooms:20")]


def open_dungeon(game: Game, typed: str, at: Coord | None = None) -> Dungeon:
    """The dungeon of this name, founded if it is new. With `at`, it lies in that hex from now on."""
    name = limits.tidy_name(typed, "A dungeon's name")
    if not names.fold(name):
        raise Refusal("A dungeon's name needs a letter or a number in it.")
    known = game.get(DUNGEONS.at(names.fold(name)))
    if known is None and game.count(DUNGEONS.at()) >= MOST_DUNGEONS:
        raise Refusal(f"A campaign can have at most {MOST_DUNGEONS:,} dungeons.")
    if known and at is None:
        return known
    return game.save(DUNGEONS, replace(known or Dungeon(name), at=at))


def find_floor(game: Game, dungeon: str, level: int | None, *, of_party: bool = False) -> Floor:
    """A level of a known dungeon. What is left out is the one last used, or with `of_party` the party's."""
    usual = party_floor(game) if of_party else _last_used(game)
    name = usual.dungeon if dungeon.strip() in ("", usual.dungeon) else find_dungeon(game, dungeon).name
    return _floor(usual, name, level)


def open_floor(game: Game, dungeon: str, level: int | None) -> Floor:
    """Like `find_floor`, but a new name founds a dungeon."""
    usual = _last_used(game)
    return _floor(usual, open_dungeon(game, dungeon.strip() or usual.dungeon).name, level)


def party_floor(game: Game) -> Floor:
    """The level that the party is on, or else the one last used."""
    visit = situation_of(game).visit
    return visit.floor if visit else _last_used(game)


def make_current(game: Game, floor: Floor) -> None:
    """Make this the level that commands mean when they name none. It does not move the party."""
    party = party_of(game)
    if (party.dungeon, party.level) != (floor.dungeon, floor.level):
        game.save(PARTY, replace(party, dungeon=floor.dungeon, level=floor.level))


def note_in_visit(game: Game, creature: str, losses: Losses) -> None:
    """Count the dead and the captives for the recap, if the party is underground."""

    def plus(counts: dict[str, int], more: int) -> dict[str, int]:
        counts = counts | {creature: counts.get(creature, 0) + more}
        return {name: total for name, total in counts.items() if total > 0}

    if visit := situation_of(game).visit:
        killed, captured = plus(visit.killed, losses.killed), plus(visit.captured, losses.captured)
        change_visit(game, killed=killed, captured=captured)


def _last_used(game: Game) -> Floor:
    party = party_of(game)
    return Floor(party.dungeon or UNNAMED, party.level or 1)  # which may not be founded yet


def _floor(usual: Floor, dungeon: str, level: int | None) -> Floor:
    if level is None:
        level = usual.level if names.fold(usual.dungeon) == names.fold(dungeon) else 1
    return Floor(dungeon, limits.within(level, 1, limits.DUNGEON_LEVEL, "The level"))
