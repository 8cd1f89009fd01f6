"""Which lair a referee means."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.engine import Game, Question, Refusal, Request
from bot.play.atlas import LAIRS, find_hex, kind_of, lairs_in
from bot.rules import limits, names
from bot.rules.grid import read_coord
from bot.rules.lairs.lair import Lair

_REFERENCE = re.compile(r"([0-9.,]{3,7})\s*/\s*([0-9]{1,9})")
_HEX_NUMBER = re.compile(r"[0-9]{4}|[0-9]{1,3}[.,][0-9]{1,3}")
_MOST_OFFERED = 10
_MOST_SUGGESTED = 200


class AboutLair(Request, frozen=True):
    """What every request that names a lair begins with."""

    lair: str = ""
    hex: str = ""


def reference(lair: Lair) -> str:
    """What a lair is called for short, such as `0304/7`."""
    return f"{lair.at}/{lair.id}"


def find_lair(game: Game, request: AboutLair) -> Lair:
    """A lair by its reference, name or creature, or the only one in a hex.

    With no hex, the party's is tried and then the whole campaign.
    """
    typed, typed_hex = request.lair.strip()[: limits.NAME_LENGTH], request.hex
    if exact := _REFERENCE.fullmatch(typed):
        if lair := game.get(LAIRS.at(read_coord(exact[1]), int(exact[2]))):
            return lair
        raise Refusal(f"There is no lair {typed}.", hint="/lair list")
    if _HEX_NUMBER.fullmatch(typed) and not typed_hex.strip():
        typed, typed_hex = "", typed
    at = find_hex(game, typed_hex)
    found = _matching(game, typed, lairs_in(game, at)) if at else []
    if not found and not typed_hex.strip():
        at, found = None, _matching(game, typed, game.all(LAIRS.at()))
    found = [lair for lair in found if not lair.cleared] or found
    if len(found) == 1:
        return found[0]
    where = f"Hex {at}" if at else "This campaign"
    if not found:
        raise Refusal(f"{where} has no lair {f'matching “{typed}”' if typed else 'yet'}.", hint="/lair list")
    if len(found) > _MOST_OFFERED:
        raise Refusal(
            f"That could be any of {len(found):,} lairs. Give a hex too, or pick one as you type.",
            hint=f"/lair show lair:{reference(found[0])}",
        )
    raise Question(
        "Which lair?", {_label(game, lair): replace(request, lair=reference(lair)) for lair in found}
    )


def lairs_to_offer(game: Game, typed: str, typed_hex: str) -> list[Lair]:
    """For autocomplete: the lairs of the hex in question, then unless it was typed some from anywhere."""
    with suppress(Refusal):
        begun = _HEX_NUMBER.match(typed.strip())
        typed_hex = begun[0] if begun else typed_hex.strip()
        here = lairs_in(game, at) if (at := find_hex(game, typed_hex)) else []
        return here if typed_hex else here + game.all(LAIRS.at(), _MOST_SUGGESTED)
    return []


def _matching(game: Game, typed: str, lairs: list[Lair]) -> list[Lair]:
    if not typed:
        return lairs
    by_word: dict[str, list[Lair]] = {}
    for lair in lairs:
        kind = kind_of(game, lair)
        for word in {names.fold(each) for each in (lair.name, kind.name, kind.many, str(lair.id)) if each}:
            by_word.setdefault(word, []).append(lair)
    if typed.isdecimal():
        return by_word.get(typed, [])
    return list({lair.id: lair for each in names.candidates(typed, by_word) for lair in each}.values())


def _label(game: Game, lair: Lair) -> str:
    return f"{reference(lair)} · {lair.name or kind_of(game, lair).counted(lair.population)}"
