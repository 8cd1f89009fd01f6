"""What a lair loses to the party: its creatures, its hoard and its prisoners."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action
from bot.play.atlas.documents import LAIRS
from bot.play.lairs.finding import AboutLair, find_lair, reference
from bot.play.origins import ORIGIN_HANDLERS, Fate, OriginHandler, Refuge, newly_lost, read_number
from bot.play.treasure import TreasureFound, as_found
from bot.rules.foes import Foes, Origin
from bot.rules.grid import opposite
from bot.rules.lairs.bands import LairMeeting, after_losses, run_home
from bot.rules.lairs.lair import Lair
from bot.rules.names import fold
from bot.rules.treasure.hoards import Hoard
from bot.rules.words import counted, read_whole_number

_RETINUE, _HOME = "retinue", "home"


class RecordLairResult(Request, frozen=True):
    foes: tuple[Foes, ...]  # those met, then their retinue if they have one
    killed: str = ""
    fled: str = ""
    retinue: str = ""
    looted: str = ""


class LootLair(AboutLair, frozen=True):
    """Take a lair's hoard and free its prisoners."""


class Loot(Secret, frozen=True):
    hoard: Hoard
    freed: int
    seen: TreasureFound


class ResultRecorded(Secret, frozen=True):
    lair: Lair
    killed: tuple[str, ...]  # such as "3 trolls"
    fled: int
    already: int  # the dead that a fight had taken off before
    loot: Loot | None


def origin_of(lair: Lair, met: LairMeeting | None) -> Origin:
    """Who was met at the lair's latest meeting, or with None their retinue."""
    part = _RETINUE if met is None else met.band.id if met.band else _HOME
    return Origin("lair", tuple(map(str, (lair.at, lair.id, lair.meetings, part))))


@action(referee=True)
def record_lair_result(game: Game, request: RecordLairResult) -> Outcome:
    main, *retinue = request.foes
    dead = [read_number(request.killed, main.count, "killed")]
    dead += [read_number(request.retinue, each.count, "killed") for each in retinue]
    fled = read_number(request.fled, main.count - dead[0], "that fled")
    looted = _yes(request.looted)
    assert main.origin
    if _lair_of(game, main.origin) is None:
        raise Refusal("That lair has gone, so there is nothing to record.")
    if not (any(dead) or fled or looted):
        raise Refusal("That records nothing. Give a number killed or fled, or say that they were looted.")
    already = 0
    for foes, killed in zip(request.foes, dead, strict=True):
        assert foes.origin
        more = newly_lost(game, foes.origin, "killed", on_paper=killed)
        _take_off(game, foes.origin, "killed", more)
        already += killed - more
    _take_off(game, main.origin, "fled", newly_lost(game, main.origin, "fled", on_paper=fled))
    lair = _lair_of(game, main.origin)
    assert lair
    loot = take_loot(game, lair) if looted else None
    named = tuple(game.bestiary[f.creature].counted(n) for f, n in zip(request.foes, dead, strict=True) if n)
    report = ResultRecorded(lair, named, fled, already, loot)
    return Outcome(secret=report, reveal=loot.seen if loot else None)


def _yes(typed: str) -> bool:
    if fold(typed) not in ("", "n", "no", "y", "yes"):
        raise Refusal(f"Say yes or no to whether the lair was looted, not “{typed[:40]}”.")
    return fold(typed).startswith("y")


def _lair_of(game: Game, origin: Origin) -> Lair | None:
    return game.get(LAIRS.at(*origin.path[:2])) if len(origin.path) == 4 else None


def _band_of(origin: Origin) -> int | None:
    return read_whole_number(origin.path[-1])


def _take_off(game: Game, origin: Origin, fate: Fate, number: int) -> None:
    lair = _lair_of(game, origin)
    if lair is None or not number:
        return
    if origin.path[-1] != _RETINUE:
        game.save(LAIRS, (after_losses if fate == "killed" else run_home)(lair, _band_of(origin), number))
    elif lair.retinue and fate == "killed":
        left = replace(lair.retinue, count=max(0, lair.retinue.count - number))
        game.save(LAIRS, replace(lair, retinue=left, lost=max(0, lair.lost + number)))


def _lose(game: Game, origin: Origin, killed: int) -> None:
    _take_off(game, origin, "killed", newly_lost(game, origin, "killed", in_fight=killed))


def _flee(game: Game, origin: Origin, fled: int) -> None:
    _take_off(game, origin, "fled", newly_lost(game, origin, "fled", in_fight=fled))


def _refuges(game: Game, origin: Origin) -> Sequence[Refuge]:
    lair = _lair_of(game, origin)
    if lair is None or lair.plot is None or not (creature := game.bestiary.get(lair.creature)):
        return []
    band = next((band for band in lair.bands or () if band.id == _band_of(origin) and band.miles), None)
    way = f"{counted(band.miles or 0, 'mile')} {opposite(band.direction)}" if band else None
    place = f"their lair, {lair.site}, {way or f'in hex {lair.at}'}"
    return [Refuge(place, creature.counted(lair.at_home) if lair.at_home else "nobody")]


ORIGIN_HANDLERS["lair"] = OriginHandler(_lose, _flee, _refuges)


def take_loot(game: Game, lair: Lair) -> Loot:
    game.save(LAIRS, replace(lair, prisoners=0, looted=True))
    hoard = lair.treasure or Hoard()
    return Loot(hoard, lair.prisoners, as_found(game, hoard))


@action(referee=True, bulk=True)
def loot_lair(game: Game, request: LootLair) -> Outcome:
    lair = find_lair(game, request)
    if not (lair.treasure or lair.prisoners):
        raise Refusal(f"Lair {reference(lair)} has nothing left to take.")
    loot = take_loot(game, lair)
    return Outcome(secret=loot, reveal=loot.seen)
