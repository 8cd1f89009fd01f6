"""What a meeting costs a lair, whether it is fought in the bot or on paper."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.play.actions import Outcome, Request, Secret, action
from bot.play.atlas import LAIRS
from bot.play.documents import Shelf
from bot.play.game import Game
from bot.play.lairs.founding import keep_lair
from bot.play.origins import HAUNTS, Haunt, Refuge
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.foes import Foes, Origin
from bot.rules.grid import opposite
from bot.rules.lairs.bands import Met, lose, run_home
from bot.rules.lairs.lair import Lair
from bot.rules.names import fold
from bot.rules.treasure.hoards import Hoard

Fate = Literal["killed", "fled"]

_RETINUE, _HOME = "retinue", "home"


class Tally(Struct, frozen=True, omit_defaults=True):
    """Two accounts of the same creatures, so the larger stands and neither is added to the other."""

    in_fight: int = 0
    on_paper: int = 0

    @property
    def taken(self) -> int:
        return max(self.in_fight, self.on_paper)


TALLIES = Shelf("lair-tally", Tally)  # by origin, then fate


class RecordLairResult(Request, frozen=True):
    foes: tuple[Foes, ...]  # those met, then their retinue if they have one
    killed: str = ""
    fled: str = ""
    retinue: str = ""
    looted: str = ""


class ResultRecorded(Secret, frozen=True):
    lair: Lair
    killed: tuple[str, ...]  # such as "3 trolls"
    fled: int
    already: int  # the dead that a fight had taken off before
    loot: Hoard | None
    freed: int


def origin_of(lair: Lair, met: Met | None) -> Origin:
    """Who was met at the lair's latest meeting, or with None their retinue."""
    part = _RETINUE if met is None else met.band.id if met.band else _HOME
    return Origin("lair", tuple(map(str, (lair.at, lair.id, lair.meetings, part))))


@action(referee=True)
def record_lair_result(game: Game, request: RecordLairResult) -> Outcome:
    main, *retinue = request.foes
    dead = [_number(request.killed, main.count, "killed")]
    dead += [_number(request.retinue, each.count, "killed") for each in retinue]
    fled = _number(request.fled, main.count - dead[0], "that fled")
    looted = _yes(request.looted)
    assert main.origin
    if _lair_of(game, main.origin) is None:
        raise Refusal("That lair has gone, so there is nothing to record.")
    if not (any(dead) or fled or looted):
        raise Refusal("That records nothing. Give a number killed or fled, or say that they were looted.")
    already = 0
    for foes, killed in zip(request.foes, dead, strict=True):
        assert foes.origin
        already += min(killed, _tally(game, foes.origin, "killed", on_paper=killed).in_fight)
    _tally(game, main.origin, "fled", on_paper=fled)
    before = _lair_of(game, main.origin)
    assert before
    lair = keep_lair(game, replace(before, prisoners=0, looted=True)) if looted else before
    named = tuple(game.bestiary[f.creature].counted(n) for f, n in zip(request.foes, dead, strict=True) if n)
    loot = (before.treasure or Hoard()) if looted else None
    return Outcome(secret=ResultRecorded(lair, named, fled, already, loot, before.prisoners - lair.prisoners))


def _number(typed: str, most: int, what: str) -> int:
    word = fold(typed)
    if word in ("all", "rest", "the rest"):
        return most
    if word in ("", "none", "no"):
        return 0
    digits = typed.strip().replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise Refusal(f"I cannot read “{typed[:40]}” as the number {what}. Give 0 to {most:,}, or “all”.")
    return limits.within(int(digits), 0, most, f"The number {what}")


def _yes(typed: str) -> bool:
    if fold(typed) not in ("", "n", "no", "y", "yes"):
        raise Refusal(f"Say yes or no to whether the lair was looted, not “{typed[:40]}”.")
    return fold(typed).startswith("y")


def _lair_of(game: Game, origin: Origin) -> Lair | None:
    return game.get(LAIRS.at(*origin.path[:2])) if len(origin.path) == 4 else None


def _band_of(origin: Origin) -> int | None:
    return int(origin.path[-1]) if origin.path[-1].isdecimal() else None


def _tally(game: Game, origin: Origin, fate: Fate, *, in_fight: int = 0, on_paper: int = 0) -> Tally:
    """Add to one account, and take off the lair whatever neither account had told of before."""
    key = TALLIES.at(*origin.path, fate)
    before = game.get(key) or Tally()
    after = Tally(max(0, before.in_fight + in_fight), before.on_paper + on_paper)
    lair, more = _lair_of(game, origin), after.taken - before.taken
    if lair is None or after == before:
        return after
    game.put(key, after)
    if origin.path[-1] != _RETINUE:
        keep_lair(game, (lose if fate == "killed" else run_home)(lair, _band_of(origin), more))
    elif lair.retinue and fate == "killed":
        left = replace(lair.retinue, count=max(0, lair.retinue.count - more))
        keep_lair(game, replace(lair, retinue=left, lost=max(0, lair.lost + more)))
    return after


def _lose(game: Game, origin: Origin, killed: int) -> None:
    _tally(game, origin, "killed", in_fight=killed)


def _flee(game: Game, origin: Origin, fled: int) -> None:
    _tally(game, origin, "fled", in_fight=fled)


def _refuges(game: Game, origin: Origin) -> Sequence[Refuge]:
    lair = _lair_of(game, origin)
    if lair is None or lair.plot is None or not (creature := game.bestiary.get(lair.creature)):
        return []
    band = next((band for band in lair.bands or () if band.id == _band_of(origin) and band.miles), None)
    way = f"{band.miles} mile{'s' * (band.miles != 1)} {opposite(band.direction)}" if band else None
    place = f"their lair, {lair.site}, {way or f'in hex {lair.at}'}"
    return [Refuge(place, creature.counted(lair.at_home) if lair.at_home else "nobody")]


HAUNTS["lair"] = Haunt(_lose, _flee, _refuges)
