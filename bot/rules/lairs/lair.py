"""Lairs: how many a hex holds, what a new one has, and what becomes of its numbers."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Coord, Creature, Dice, Direction, HitDice, fold, limits, pick_variety
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.plots import Plot, roll_plot
from bot.rules.lairs.tables import FOLK, LARGE_HEX_LAIRS, SITES, SMALL_HEX_LAIRS, LairFolkRow, roll_until
from bot.rules.limits import Count
from bot.rules.tables import Rulebook
from bot.rules.treasure.hoards import Hoard, lair_hoard
from bot.rules.wounds import Wounded

LairEvent = Literal["raided", "held", "plundered", "beaten", "arrived"]

_LARGE_HEX_MILES = 10


class Band(Struct, frozen=True, omit_defaults=True):
    """Some of a lair's creatures, out from home."""

    size: Annotated[int, Meta(ge=1)]
    miles: Count | None  # from the lair; None if it is over a day away, and 0 if it has turned for home
    direction: Direction
    id: int = 0  # within its lair, until the bands are rolled again
    wounded: Wounded = ()


class Retinue(Struct, frozen=True, omit_defaults=True):
    """Creatures of another kind, beside the population. They are met with those at home."""

    role: Literal["leaders", "followers"]
    creature: str
    count: Count
    wounded: Wounded = ()


class LairMemory(Struct, frozen=True):
    """The last thing that befell a lair offstage, and the other lair in it."""

    day: int
    event: LairEvent
    other: str  # its creatures, plural unless there was one
    at: Coord
    lair: int


class Founders(Struct, frozen=True):
    """Those whose lair it was, before their retinue was left in charge."""

    creature: str
    strength: Count
    role: Literal["leaders", "followers"]  # the retinue's
    meeting: Count  # in which the last of them fell


class Lair(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The creatures that live at one spot in a hex, with their hoard."""

    id: int  # no other lair in the campaign has it
    at: Coord
    creature: str
    population: Count  # now: those at home and in its bands. With none, it is cleared
    strength: Count  # the population that it recovers to
    plot: Plot | None = None  # None for creatures that keep no lair
    bands: tuple[Band, ...] | None = None  # None until they are next needed
    hit_dice: HitDice | None = None  # if its kind has a range of them
    site: str = ""
    hoard: Hoard | None = None
    retinue: Retinue | None = None
    young: Count = 0
    prisoners: Count = 0
    name: str = ""
    note: str = ""
    found: bool = False
    locked: bool = False
    looted: bool = False
    last_met: int | None = None  # the day; None if never
    met_by: int = 0  # the party that met it on that day
    meetings: Count = 0
    lost: Count = 0  # killed or captured since it was last met
    wounded: Wounded = ()  # of those at home
    placed: bool = False  # added or changed by the referee
    memory: LairMemory | None = None
    founders: Founders | None = None

    @property
    def creatures(self) -> tuple[str, ...]:
        """The stat lines that it needs. A cleared lair needs none."""
        if self.cleared:
            return ()
        return (self.creature, self.retinue.creature) if self.retinue else (self.creature,)

    @property
    def cleared(self) -> bool:
        """Whether none of its population is left."""
        return self.population == 0

    @property
    def treasure(self) -> Hoard | None:
        """Its hoard, if that is still there."""
        return None if self.looted else self.hoard

    @property
    def at_home(self) -> int:
        """How many of its population are not out in bands."""
        return self.population - sum(band.size for band in self.bands or ())

    @property
    def may_reroll(self) -> bool:
        """Whether it is still just as the dice made it, and nobody has come upon it."""
        known = self.found or self.looted or self.cleared or self.last_met is not None
        return not (known or self.placed or self.locked or self.name or self.note)


def roll_lair_count(hex_miles: int, book: Rulebook, dice: Dice, *, inhabited: bool = False) -> int:
    """How many lairs a hex holds. One known to be `inhabited` rolls again for "none"."""
    counts = book[LARGE_HEX_LAIRS if hex_miles >= _LARGE_HEX_MILES else SMALL_HEX_LAIRS]
    if inhabited:
        return roll_until(counts, lambda row: row.lairs > 0, dice).lairs
    return counts.roll(dice).lairs


def number_appearing(creature: Creature, dice: Dice) -> int:
    """Roll a creature's number appearing, kept from 1 to the largest that a group can be."""
    return limits.group_size(dice.roll(creature.number))


def roll_hit_dice(creature: Creature, dice: Dice) -> HitDice | None:
    """Pick a creature's Hit Dice where its stat line gives a choice. Otherwise None."""
    return dice.pick(creature.hit_dice) if len(creature.hit_dice) > 1 else None


def roll_lair(
    lair_id: int, hex_: Hex, creature: Creature, book: Rulebook, dice: Dice, population: int | None = None
) -> Lair:
    """A new lair, its bands not yet rolled. A creature with no % in lair has no plot, site or hoard."""
    creature = pick_variety(creature, book, dice)
    population = population or number_appearing(creature, dice)
    lair = Lair(
        id=lair_id,
        at=hex_.at,
        creature=creature.name,
        population=population,
        strength=population,
        hit_dice=roll_hit_dice(creature, dice),
        retinue=roll_retinue(creature, population, book, dice),
    )
    if not creature.lair:
        return lair
    rows = {row.role: row for row in book[FOLK].get(fold(creature.name), ())}
    return replace(
        lair,
        plot=roll_plot(dice),
        site=dice.pick(book[SITES].get(fold(creature.name)) or book[SITES][hex_.terrain]),
        young=_how_many(rows.get("young"), population, dice),
        prisoners=_how_many(rows.get("prisoners"), population, dice),
        hoard=lair_hoard(creature, population, book, dice) or None,
    )


def roll_retinue(creature: Creature, population: int, book: Rulebook, dice: Dice) -> Retinue | None:
    """Roll the leaders or followers of so many creatures, from the first of their rows that gives any."""
    for row in book[FOLK].get(fold(creature.name), ()):
        if (row.role == "leaders" or row.role == "followers") and (count := _how_many(row, population, dice)):
            return Retinue(row.role, row.kind, count)
    return None


def with_population(lair: Lair, population: int) -> Lair:
    """The lair with another population, whose bands will be rolled when next needed."""
    lair = with_bands_home(lair, lair.bands or ())
    return replace(lair, population=population, bands=None, wounded=lair.wounded[:population])


def with_bands_home(lair: Lair, coming: Sequence[Band]) -> Lair:
    """The lair with these bands back at home, and their wounded with them."""
    if not coming:
        return lair
    wounded = (wound for band in coming for wound in band.wounded)
    out = tuple(band for band in lair.bands or () if band not in coming)
    return replace(lair, bands=out, wounded=(*lair.wounded, *wounded))


def held_by_survivors(lair: Lair) -> Lair:
    """The lair after losses: the bands come back to an empty home, and a retinue keeps it by itself.

    If that falls in the same meeting, the lair that is cleared is still its founders'.
    """
    if lair.population == 0 and (left := lair.retinue) and left.count:
        return replace(
            lair,
            creature=left.creature,
            population=left.count,
            strength=left.count,
            wounded=left.wounded,
            bands=(),
            hit_dice=None,
            retinue=None,
            founders=Founders(lair.creature, lair.strength, left.role, lair.meetings),
        )
    if lair.cleared and (first := lair.founders) and first.meeting == lair.meetings:
        last = Retinue(first.role, lair.creature, 0)
        return replace(lair, creature=first.creature, strength=first.strength, retinue=last, founders=None)
    return lair if lair.at_home else with_bands_home(lair, lair.bands or ())


def _how_many(row: LairFolkRow | None, population: int, dice: Dice) -> int:
    times = population // row.per if row and row.per else 1
    return min(max(0, dice.roll(row.number)) * times, limits.GROUP_SIZE) if row and times else 0
