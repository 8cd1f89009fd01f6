"""What a meeting costs a lair, whether it is fought in the bot or on paper."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions import Outcome, Request, Secret, action
from bot.engine.game import Game
from bot.play.atlas.documents import LAIRS
from bot.play.lairs.looting import Loot, take_loot
from bot.play.origins import HAUNTS, Fate, Haunt, Refuge, newly_lost, read_number
from bot.rules.errors import Refusal
from bot.rules.foes import Foes, Origin
from bot.rules.grid import opposite
from bot.rules.lairs.bands import Met, lose, run_home
from bot.rules.lairs.lair import Lair
from bot.rules.names import fold
from bot.rules.words import counted, read_whole_number

_RETINUE, _HOME = "retinue", "home"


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
    loot: Loot | None


def origin_of(lair: Lair, met: Met | None) -> Origin:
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
        game.save(LAIRS, (lose if fate == "killed" else run_home)(lair, _band_of(origin), number))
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


HAUNTS["lair"] = Haunt(_lose, _flee, _refuges)
