"""The bands that roam from a lair, how far they range, and who of a lair is met."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import DIRECTIONS, Creature, Dice
from bot.rules.atlas.plots import plot_from
from bot.rules.lairs.lair import Band, Lair, number_appearing, with_bands_home
from bot.rules.lairs.tables import LAIR_FIGURES, LairFigures
from bot.rules.tables import Rulebook
from bot.rules.wounds import Wounded


class LairMeeting(Struct, frozen=True):
    """Who of a lair is met. `together` is all of them, away from any lair."""

    how: Literal["at home", "band", "straggler", "together"]
    count: int
    band: Band | None = None
    in_lair_roll: int | None = None


def with_bands(lair: Lair, book: Rulebook, dice: Dice) -> Lair:
    """The lair with its bands rolled, if they are not."""
    if lair.bands is not None:
        return lair
    if lair.plot is None or lair.population < 2:
        return replace(lair, bands=())
    rules = book[LAIR_FIGURES]
    out = min(max(1, percent_of(lair.population, dice.roll(rules.percent_out))), lair.population - 1)
    if not (out := min(out, max(0, lair.population - len(lair.wounded)))):  # the wounded stay at home
        return replace(lair, bands=())
    placed = enumerate(_scatter(out, 0, rules, dice), 1)
    return replace(lair, bands=tuple(replace(band, id=number) for number, band in placed))


def with_survivors_home(lair: Lair) -> Lair:
    """The lair at its next meeting. Those who had turned for home are back; if it stood empty, all are."""
    return with_bands_home(lair, [band for band in lair.bands or () if band.miles == 0 or not lair.at_home])


def with_band(lair: Lair, band: Band, size: int, wounded: Wounded) -> Lair:
    """The lair with another number in one band, which it may not have yet. Those at home stay as they are."""
    bands = {each.id: each for each in lair.bands or ()}
    before = bands[band.id].size if band.id in bands else 0
    bands[band.id] = replace(band, size=size, wounded=wounded)
    left = tuple(each for each in bands.values() if each.size)
    return replace(lair, population=lair.population + size - before, bands=left)


def who_is_met(lair: Lair, creature: Creature, dice: Dice) -> LairMeeting:
    """Who of a living lair the party has come upon. Until its bands are rolled, that is all of them."""
    if lair.plot is None:
        return LairMeeting("together", lair.population)
    roll = dice.die(100)
    if roll <= creature.lair:
        return LairMeeting("at home", lair.at_home, None, roll)
    if lair.bands is None or (lair.population == 1 and not lair.bands):
        return LairMeeting("together", lair.population, None, roll)
    if near := [band for band in lair.bands if band.miles]:
        band = dice.pick(near)
        return LairMeeting("band", band.size, band, roll)
    return LairMeeting("straggler", 1, None, roll)


def cut_down(met: LairMeeting, most: int) -> LairMeeting:
    """A meeting with no more than so many. Those at home are then not come upon, but only a few of them."""
    if met.count <= most:
        return met
    return replace(met, count=most, how="band" if met.band else "straggler")


def within_earshot(lair: Lair, met: LairMeeting) -> int:
    """How many more will come: other bands at the same spot, or to the lair those turned for home."""
    bands = [band for band in lair.bands or () if band != met.band]
    if met.band:
        spot = met.band.miles, met.band.direction
        return sum(band.size for band in bands if (band.miles, band.direction) == spot)
    return sum(band.size for band in bands if band.miles == 0 and met.how == "at home")


def number_wandering(creature: Creature, book: Rulebook, dice: Dice) -> int:
    """Roll how many are met wandering: a part of the number appearing, or all if the kind keeps no lair."""
    number = number_appearing(creature, dice)
    if not creature.lair:
        return number
    return min(max(1, percent_of(number, dice.roll(book[LAIR_FIGURES].percent_wandering))), number)


def _scatter(size: int, splits: int, rules: LairFigures, dice: Dice) -> Iterator[Band]:
    miles = dice.roll(rules.band_miles)
    if miles < rules.band_splits:
        yield Band(size, max(1, miles), dice.pick(DIRECTIONS))
    elif splits + 1 == rules.splits_to_leave:
        yield Band(size, None, dice.pick(DIRECTIONS))
    else:
        for half in filter(None, (size - size // 2, size // 2)):
            yield from _scatter(half, splits + 1, rules, dice)


def percent_of(number: int, percent: int) -> int:
    """A percentage of a number, to the nearest whole creature."""
    return (number * percent + 50) // 100


def ranges_overlap(one: Creature, other: Creature, miles_apart: int) -> bool:
    """Whether creatures that lair so far apart can meet. Each ranges as many miles as its speed."""
    return miles_apart <= one.speed + other.speed


def band_plot(lair: Lair, band: Band, hex_miles: int) -> int | None:
    """The plot that an outlying band is on, if it is in its lair's hex."""
    return plot_from(lair.plot, band.direction, band.miles, hex_miles) if lair.plot and band.miles else None
