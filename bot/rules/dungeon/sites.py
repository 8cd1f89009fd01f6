"""Small sites, and a dungeon's master: what the bot puts in a dungeon that it has made for a purpose."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules import BESTIARY, Creature, Dice, limits
from bot.rules.dungeon.purchase import RoomGroup, roll_group
from bot.rules.dungeon.rooms import Address, Depth, Room, Theme
from bot.rules.dungeon.themes import SiteKind
from bot.rules.dungeon.walking import hit_dice_in
from bot.rules.limits import Percent, Positive
from bot.rules.tables import DiceText, Rulebook, TableSpec, figures, grouped, rows_as

SITE_THEMES: dict[SiteKind, Theme] = {"camp": "stronghold", "den": "caves", "ruin": "crypt"}


class SiteFigures(Struct, frozen=True):
    rooms: DiceText
    guard_rooms: Positive
    last_percent: Percent
    guard_percent: Percent
    small_percent: Positive
    masters_level: Depth


class SiteRow(Struct, frozen=True):
    kind: SiteKind
    name: str
    entrance: str


class SiteCreatureRow(Struct, frozen=True):
    kind: SiteKind
    creature: str
    least: Positive = field(name="from")
    most: Positive = field(name="to")


class MasterOfDungeonRow(Struct, frozen=True):
    name: str
    creature: str
    followers: str
    number: DiceText
    trouble: str
    first_sign: str
    second_sign: str
    doing: str
    relief: str


class Site(Struct, frozen=True, omit_defaults=True):
    """What a camp, den or ruin is to hold. Its rooms are rolled when they are first needed."""

    kind: SiteKind
    creature: str
    strength: Positive  # the levels of the party that it is a match for
    thing: str = ""
    captive: str = ""


class Master(Struct, frozen=True, omit_defaults=True):
    """The master of a dungeon."""

    row: MasterOfDungeonRow
    level: Depth
    room: Address | None = None  # once that level is made
    stocking: int = 0  # of that room
    fell_to: int | None = None  # a party


SITE_FIGURES = TableSpec("site-figures", figures(SiteFigures))
SITES = TableSpec("small-sites", grouped(SiteRow, "kind"))
SITE_CREATURES = TableSpec("site-creatures", rows_as(SiteCreatureRow))
DUNGEON_MASTERS = TableSpec("dungeon-masters", rows_as(MasterOfDungeonRow))


def creatures_for(strength: int, book: Rulebook) -> list[SiteCreatureRow]:
    """Those who could hold a site for a party of so many levels. For the mightiest, it is the strongest."""
    rows = [row for row in book[SITE_CREATURES] if book[BESTIARY].get(row.creature)]
    strength = min(strength, max((row.most for row in rows), default=0))
    return [row for row in rows if row.least <= strength <= row.most]


def site_groups(site: Site, book: Rulebook) -> list[RoomGroup]:
    """A site's monsters, room by room, the most last.

    None has more Hit Dice than its strength, or else one.
    """
    rules, creature = book[SITE_FIGURES], book[BESTIARY].get(site.creature)
    if creature is None:
        return []
    shares = [*[rules.guard_percent] * rules.guard_rooms, rules.last_percent]
    return [_group_within(creature, site.strength * share / 100, rules) for share in shares]


def _group_within(creature: Creature, hit_dice: float, rules: SiteFigures) -> RoomGroup:
    one = RoomGroup(creature.name, 1, creature.hit_dice[0])
    each = max(hit_dice_in([one]), rules.small_percent / 100)
    return replace(one, count=limits.group_size(int(hit_dice / each)))


def with_master(
    rooms: Sequence[Room], master: Master, book: Rulebook, dice: Dice
) -> tuple[list[Room], Master]:
    """A level's rooms, in order from the stairs, with the master in the last or a sign of them half way."""
    rooms, row, level = list(rooms), master.row, rooms[0].level
    if level < master.level:
        middle = len(rooms) // 2
        rooms[middle] = replace(
            rooms[middle], sign=row.second_sign if level + 1 == master.level else row.first_sign
        )
    elif level == master.level and (creature := book[BESTIARY].get(row.creature)):
        followers = book[BESTIARY].get(row.followers)
        groups = [roll_group(creature, 1, book, dice)]
        groups += (
            [roll_group(followers, limits.group_size(dice.roll(row.number)), book, dice)] if followers else []
        )
        rooms[-1] = held_by(rooms[-1], [replace(each, led=True) for each in groups])
        master = replace(master, room=rooms[-1].address, stocking=rooms[-1].stocking)
    return rooms, master


def held_by(room: Room, groups: Sequence[RoomGroup]) -> Room:
    """A room with these monsters in place of any others, and without what only an empty room has."""
    room = replace(room.vacated(), stocking=room.stocking)
    return replace(room, groups=tuple(groups), trap=None, oddity=None, cache=None, feature="", dressing="")
