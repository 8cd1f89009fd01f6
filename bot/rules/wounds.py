"""Wounds that outlast a fight, and their healing."""

from msgspec import Struct

from bot.rules.limits import Count, Positive
from bot.rules.tables import Rulebook, TableSpec, figures


class Wound(Struct, frozen=True, array_like=True):
    """One hurt creature."""

    hit_points: Positive  # when unhurt
    lost: Positive
    day: Count  # on which it had lost that many


class HealingFigures(Struct, frozen=True):
    days_without: Count
    hit_points_a_day: Count


Wounded = tuple[Wound, ...]

HEALING = TableSpec("healing", figures(HealingFigures))


def regained_in(days: int, book: Rulebook) -> int:
    """The hit points that come back in so many days. The first days may bring none."""
    rules = book[HEALING]
    return max(0, days - rules.days_without) * rules.hit_points_a_day


def still_wounded(wounded: Wounded, day: int, book: Rulebook) -> Wounded:
    """The wounds as they are on a later day, without those that have healed."""
    if not wounded:
        return ()
    regained = (regained_in(day - each.day, book) for each in wounded)
    return tuple(
        Wound(each.hit_points, each.lost - healed, max(day, each.day))
        for each, healed in zip(wounded, regained, strict=True)
        if each.lost > healed
    )
