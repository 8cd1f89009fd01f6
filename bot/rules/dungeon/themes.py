"""What sort of place a dungeon is, and the words for its rooms."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import Creature, Dice, broad_kind, fold
from bot.rules.dungeon.features import ROOM_RULINGS, class_of, squares_filled
from bot.rules.dungeon.layout import LayoutStyle
from bot.rules.dungeon.plan import RoomWish
from bot.rules.dungeon.rooms import Room, Theme
from bot.rules.tables import Rulebook, TableSpec, grouped, rows_as

SiteKind = Literal["camp", "den", "ruin"]
RoomSize = Literal["small", "medium", "large"]

_NO_REPEAT_WITHIN = 40
_LARGEST_ROOM = 150


class ThemeRow(Struct, frozen=True):
    theme: Theme
    layout: LayoutStyle
    words: str = ""  # that imply it in a name, separated by commas


class DungeonName(Struct, frozen=True):
    theme: Theme
    name: str


class PassageRow(Struct, frozen=True):
    theme: Theme
    description: str


class RoomRow(Struct, frozen=True):
    name: str
    size: RoomSize
    description: str
    feature: Literal["", "round", "pillars", "water"] = ""
    talkers: str = ""  # what such occupants are doing there
    animals: str = ""
    undead: str = ""


THEMES = TableSpec("dungeon-themes", grouped(ThemeRow, "theme"))
DUNGEON_NAMES = TableSpec("dungeon-names", grouped(DungeonName, "theme"))
PASSAGES = TableSpec("dungeon-passages", grouped(PassageRow, "theme"))
ROOM_ROWS = {
    theme: TableSpec(f"rooms-{theme}", rows_as(RoomRow)) for theme in (*get_args(Theme), *get_args(SiteKind))
}


def theme_for(name: str, book: Rulebook, dice: Dice, *, built: bool = False) -> Theme:
    """The theme that a dungeon's name implies, or else any. With `built`, its walls are straight already."""
    words = {word.removesuffix("s") for word in fold(name).split()}
    rows = [rows[0] for rows in book[THEMES].values() if rows[0].layout == "built" or not built]
    implied = [row for row in rows if words & {fold(word).removesuffix("s") for word in row.words.split(",")}]
    return dice.pick(implied or rows or book[THEMES]["stronghold"]).theme


def layout_of(theme: Theme, book: Rulebook) -> LayoutStyle:
    """The style in which a theme's levels are dug."""
    return book[THEMES][theme][0].layout


def doing_in(room: Room, creature: Creature, look: Theme | SiteKind, book: Rulebook) -> str:
    """What a creature is doing with the things in a room, if its row says. No row is written for a dragon."""
    row = next((row for row in book[ROOM_ROWS[look]] if row.description == room.description), None)
    if row is None or broad_kind(creature, book) == "dragons":
        return ""
    return {"talkers": row.talkers, "animals": row.animals, "undead": row.undead}.get(
        class_of(creature, book), ""
    )


class Describer:
    """Names and describes a level's rooms in turn, repeating none that it has used lately."""

    def __init__(
        self, theme: Theme, book: Rulebook, dice: Dice, used: Iterable[str] = (), site: SiteKind | None = None
    ) -> None:
        self._book, self._dice = book, dice
        self._rooms, self._passages = book[ROOM_ROWS[site or theme]], book[PASSAGES][theme]
        self._lately = deque(used, _NO_REPEAT_WITHIN)
        self._passages_lately = deque[str](maxlen=len(self._passages) - 1)

    def plan(self, room: Room) -> tuple[Room, RoomWish]:
        """Describe a room that has no shape yet, and wish it one that holds its crowd."""
        crowd = squares_filled(room, self._book)
        row = self._draw(self._rooms, crowd, exactly=False)
        squares = max(self._dice.roll(getattr(self._book[ROOM_RULINGS], row.size)), crowd, 4)
        wish = RoomWish(room.label, min(squares, _LARGEST_ROOM))
        if room.name or room.description:  # it is left in the referee's words
            return room, wish
        return replace(room, name=row.name, description=row.description), replace(wish, feature=row.feature)

    def describe(self, room: Room) -> Room:
        """Describe a room or passage whose shape is settled, unless it has words already."""
        if room.description or room.name:
            return room
        if room.passage:
            fresh = [row for row in self._passages if row.description not in self._passages_lately]
            self._passages_lately.append(line := self._dice.pick(fresh or self._passages).description)
            return replace(room, description=line)
        plain = [row for row in self._rooms if not row.feature] or self._rooms
        row = self._draw(plain, room.space.area if room.space else 0, exactly=True)
        return replace(room, name=row.name, description=row.description)

    def _draw(self, rows: Sequence[RoomRow], squares: int, *, exactly: bool) -> RoomRow:
        lately = set(self._lately)
        fresh = [row for row in rows if row.description not in lately] or rows
        sizes = self._book[ROOM_RULINGS].sizes_holding(squares)
        suited = [row for row in fresh if row.size in (sizes[:1] if exactly and squares else sizes)]
        row = self._dice.pick(suited or fresh)
        self._lately.append(row.description)
        return row
