"""A campaign's dungeons, and which level of which one a command means."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal, Shelf
from bot.play.atlas.documents import PARTY, party_of
from bot.rules import limits, names
from bot.rules.dungeon.rooms import Address, Depth, Theme
from bot.rules.dungeon.walking import Walk
from bot.rules.foes import Losses
from bot.rules.grid import Coord
from bot.rules.names import fold
from bot.store.reader import Where

UNNAMED = "The Dungeon"
MOST_DUNGEONS = 2_000
_IDLE_SECONDS = 12 * 60 * 60


class Dungeon(Struct, frozen=True, omit_defaults=True):
    """A dungeon's name, and the hex that it lies in if that is known."""

    name: str
    at: Coord | None = None
    theme: Theme | None = None  # once any of it has been drawn
    entrance: str = ""  # what is seen of one that was rolled with its hex

    @property
    def in_a_sentence(self) -> str:
        return f"the {self.name[4:]}" if self.name.startswith("The ") else self.name


class Floor(Struct, frozen=True):
    """Names one level of one dungeon."""

    dungeon: str
    level: int


class Visit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The party's latest visit underground. A restocking, another dungeon or twelve idle hours ends it."""

    dungeon: str
    level: Depth
    room: str = ""  # the one last entered on that level
    unchecked: int = 0  # turns since the last check for wandering monsters
    last_at: Annotated[float, Meta(ge=0, le=1e11)] = 0
    turns: int = 0
    entered: tuple[Address, ...] = ()
    killed: dict[str, int] = {}
    gold: int = 0
    captured: dict[str, int] = {}
    restocked: bool = False
    left: bool = False  # the party has been seen above ground since
    preparing: Floor | None = None  # the level that the referee last used, if the party is on another
    walk: Walk | None = None  # from /dungeon enter until the party leaves


DUNGEONS = Shelf("dungeon", Dungeon, key=lambda dungeon: [names.fold(dungeon.name)])
VISIT = Shelf("visit", Visit, owner="party", merge=lambda staying, _: staying)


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
    party = party_of(game)
    return Floor(party.dungeon or UNNAMED, party.level or 1)  # which may not be founded yet


def ongoing_visit(game: Game) -> Visit | None:
    """The party's visit, while it is still underground."""
    visit = game.get(VISIT.at())
    return None if visit is None or visit.restocked or visit.left else visit


def is_walking(game: Game) -> bool:
    """Whether the party is going from room to room by the buttons of /dungeon enter."""
    visit = ongoing_visit(game)
    return bool(visit and visit.walk and visit.room)


def can_go_on(game: Game) -> bool:
    """Whether there is a room or a hex to come back to after a fight."""
    return is_walking(game) or bool(party_of(game).at and not ongoing_visit(game))


def note_fight(game: Game) -> None:
    """A fight takes a turn, and spends any surprise."""
    if (visit := ongoing_visit(game)) and visit.walk and not visit.walk.fought:
        game.save(VISIT, replace(visit, walk=replace(visit.walk, fought=True)))


def make_current(game: Game, floor: Floor) -> None:
    """Make this the level that commands mean when they name none. It moves no party that is exploring."""
    if visit := ongoing_visit(game):
        game.save(VISIT, replace(visit, preparing=None if floor == party_floor(game) else floor))
    else:
        move_party(game, floor)


def move_party(game: Game, floor: Floor) -> None:
    party = party_of(game)
    if (party.dungeon, party.level) != (floor.dungeon, floor.level):
        game.save(PARTY, replace(party, dungeon=floor.dungeon, level=floor.level))


def come_above_ground(game: Game) -> None:
    if visit := ongoing_visit(game):
        game.save(VISIT, replace(visit, left=True, preparing=None, walk=None))


def visit_to(game: Game, floor: Floor) -> Visit:
    """The visit that something done on this level now belongs to. The caller saves it."""
    now, last = game.caller.now, game.get(VISIT.at())
    if last is None or fold(last.dungeon) != fold(floor.dungeon) or last.restocked:
        return Visit(dungeon=floor.dungeon, level=floor.level, last_at=now)
    room = last.room if last.level == floor.level else ""
    if now - last.last_at > _IDLE_SECONDS:
        last = Visit(dungeon=floor.dungeon, level=floor.level, unchecked=last.unchecked, walk=last.walk)
    return replace(last, level=floor.level, room=room, last_at=now, left=False, preparing=None)


def note_in_visit(game: Game, creature: str, losses: Losses) -> None:
    """Count the dead and the captives for the recap, if the party is underground."""

    def plus(counts: dict[str, int], more: int) -> dict[str, int]:
        counts = counts | {creature: counts.get(creature, 0) + more}
        return {name: total for name, total in counts.items() if total > 0}

    if visit := ongoing_visit(game):
        killed, captured = plus(visit.killed, losses.killed), plus(visit.captured, losses.captured)
        game.save(VISIT, replace(visit, killed=killed, captured=captured))


def _last_used(game: Game) -> Floor:
    visit = ongoing_visit(game)
    return (visit and visit.preparing) or party_floor(game)


def _floor(usual: Floor, dungeon: str, level: int | None) -> Floor:
    if level is None:
        level = usual.level if names.fold(usual.dungeon) == names.fold(dungeon) else 1
    return Floor(dungeon, limits.within(level, 1, limits.DUNGEON_LEVEL, "The level"))
