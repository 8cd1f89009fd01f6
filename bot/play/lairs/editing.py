"""Adding, changing and clearing a lair by hand."""

from msgspec.structs import replace

from bot.engine.actions import Outcome, Request, action
from bot.engine.game import Game
from bot.play.atlas.documents import LAIRS, edited
from bot.play.atlas.hex_names import require_hex
from bot.play.atlas.new_hexes import hex_at
from bot.play.lairs.finding import AboutLair, find_lair, reference
from bot.play.lairs.founding import counted_hex, new_lair
from bot.play.lairs.searching import discovered, forgotten
from bot.play.lairs.showing import in_full
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.lairs.lair import Lair, resized


class AddLair(Request, frozen=True):
    monster: str
    hex: str = ""
    population: int | None = None
    name: str = ""
    note: str = ""


class SetLair(AboutLair, frozen=True):
    """Whatever is left empty stays as it is."""

    population: int | None = None
    name: str = ""
    note: str = ""
    site: str = ""
    found: bool | None = None
    locked: bool | None = None
    looted: bool | None = None


class ClearLair(AboutLair, frozen=True):
    pass


@action(referee=True)
def add_lair(game: Game, request: AddLair) -> Outcome:
    creature = game.bestiary.find(request.monster, hint="/lair add monster:troll hex:0304")
    population = None if request.population is None else _population(request.population, "")
    place = hex_at(game, require_hex(game, request.hex), asking=request)
    lair = new_lair(game, counted_hex(game, place, inhabited=True), creature, population)
    lair = game.save(LAIRS, _with_name_and_note(lair, request.name, request.note))
    return Outcome(secret=in_full(game, lair, "added"), reroll=True)


@action(referee=True, bulk=True)
def set_lair(game: Game, request: SetLair) -> Outcome:
    lair = find_lair(game, request)
    if request == SetLair(request.lair, request.hex):
        raise Refusal("Say what to change.", hint=f"/lair set lair:{reference(lair)} locked:True")
    if lair.plot is None and (request.site or request.found or request.looted):
        raise Refusal(f"Those of {reference(lair)} live in their hex with no site or hoard.")
    if request.population not in (None, lair.population):
        population = _population(request.population or 0, "/lair clear")
        lair = replace(resized(lair, population), strength=max(population, lair.strength))
    lair = replace(
        _with_name_and_note(lair, request.name, request.note),
        site=limits.tidy_name(request.site, "A site") if request.site else lair.site,
        locked=lair.locked if request.locked is None else request.locked,
        looted=lair.looted if request.looted is None else request.looted,
    )
    if request.found is not None:
        lair = (discovered if request.found else forgotten)(game, lair)
    return Outcome(secret=in_full(game, game.save(LAIRS, lair), "changed"))


@action(referee=True, bulk=True)
def clear_lair(game: Game, request: ClearLair) -> Outcome:
    lair = find_lair(game, request)
    if lair.cleared:
        raise Refusal(f"Lair {reference(lair)} is cleared already.")
    return Outcome(secret=in_full(game, game.save(LAIRS, replace(resized(lair, 0), retinue=None))))


def _population(typed: int, hint_for_none: str) -> int:
    hint = hint_for_none if typed == 0 else ""
    return limits.within(typed, 1, limits.GROUP_SIZE, "The population", hint=hint)


def _with_name_and_note(lair: Lair, name: str, note: str) -> Lair:
    name, note = name and limits.tidy_name(name), limits.tidy_note(note)
    return replace(lair, name=edited(lair.name, name), note=edited(lair.note, note))
