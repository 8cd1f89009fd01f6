"""What a thief rolls for."""

from collections.abc import Iterable

from msgspec import Struct

from bot.rules.limits import Count
from bot.rules.party.characters import Character, level_or_first
from bot.rules.party.gear import carried
from bot.rules.party.things import all_goods
from bot.rules.tables import ChanceText, Rulebook, TableSpec, row_from, rows_as


class ThiefRow(Struct, frozen=True):
    level: Count
    locks: ChanceText
    traps: ChanceText
    hear: ChanceText


THIEF_SKILLS = TableSpec("thief-skills", rows_as(ThiefRow))


def best_thief(party: Iterable[Character], book: Rulebook, *, for_a_lock: bool = False) -> Character | None:
    """The party's thief of the highest level.

    Where shops sell tools, a rolled one picks no lock without them.
    """
    needs_tools = for_a_lock and any(each.has("tools") and each.price_in(book) for each in all_goods(book))
    able = (
        each
        for each in party
        if each.role == "thief" and not (needs_tools and each.kept and not carried(each, "tools", book))
    )
    return max(able, key=level_or_first, default=None)


def skills_of(thief: Character, book: Rulebook) -> ThiefRow:
    """A thief's chances at their level."""
    return row_from(book[THIEF_SKILLS], level_or_first(thief), lambda row: row.level) or book[THIEF_SKILLS][0]
