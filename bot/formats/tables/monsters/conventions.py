"""Which game's habits a monster's figures follow. Its own say first, and then most of its file's."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.tables.monsters.labels import Stats

_BARE_ARMOUR = re.compile(r"(-?[0-9]{1,4})(?: ?\(.*| [a-z].*)?")
_PACE = re.compile(r"([0-9]{1,4})(?: ?(?:['’′]|ft\.?|feet))?(?: ?\(([0-9]{1,4}))?")
_DISTANCE = re.compile(r"\b(?:near|far|close)\b", re.IGNORECASE)
_BY_ROUND = re.compile(r"(?:a|per|/) ?round|bfrpg|basic ?fantasy|\b(?:wild|lair) [0-9]", re.IGNORECASE)


class Conventions(NamedTuple):
    """How bare figures are meant. None where nothing shows it."""

    ascending: bool | None = None
    in_feet: bool | None = None
    by_round: bool | None = None  # feet are those of a round, as in Basic Fantasy, and not of a turn


def shown_by(monster: Stats) -> Conventions:
    """The habits that one monster's figures put beyond doubt."""
    move, armour = monster.get("move", ""), _BARE_ARMOUR.fullmatch(monster.get("ac", ""))
    ascending = (
        True if _DISTANCE.search(move) else int(armour[1]) > 10 if armour and armour[1] != "10" else None
    )
    pace, bracketed = (int(each or 0) for each in found.groups()) if (found := _PACE.search(move)) else (0, 0)
    # B/X has 120' (40'), a third in brackets. Basic Fantasy has 40', and in brackets the room to turn.
    is_third = bool(bracketed) and bracketed == pace // 3
    in_feet = True if is_third or (pace >= 60 and pace % 10 == 0) else False if pace % 10 else None
    if _BY_ROUND.search(" ".join(monster.get(field, "") for field in ("move", "game", "number"))):
        return Conventions(ascending, bool(pace % 5 == 0), not (is_third and pace > 60))
    is_by_turn = pace >= 90 or (is_third and not ascending)
    return Conventions(
        ascending, in_feet, False if is_by_turn else True if bracketed and not is_third else None
    )


def of_most(shown: Sequence[Conventions]) -> Conventions:
    """The habits that more monsters show than not. One alone never makes a column of armour ascending."""
    votes = [(habit.count(True), habit.count(False)) for habit in zip(*shown, strict=True)]
    most = Conventions(*(None if yes == no else yes > no for yes, no in votes))
    return most._replace(ascending=most.ascending and votes[0][0] > 1)
