"""Adding, changing and clearing lairs ahead of play, one at a time or a whole area's."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action, anywhere
from bot.play import atlas
from bot.play.lairs import finding
from bot.play.lairs.showing import lair_in_full
from bot.play.material import lairs_served
from bot.rules import Coord, limits
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement
from bot.rules.lairs.lair import Lair, with_population

_HEXES_A_REPORT = 100


class AddLair(Request, frozen=True):
    monster: str
    hex: str = ""
    population: int | None = None
    name: str = ""
    note: str = ""


class SetLair(finding.AboutLair, frozen=True):
    """Change a lair. Whatever is left empty stays as it is."""

    population: int | None = None
    name: str = ""
    note: str = ""
    site: str = ""
    found: bool | None = None
    locked: bool | None = None
    looted: bool | None = None


class ClearLair(finding.AboutLair, frozen=True):
    """/lair clear."""


@action(referee=True, when=anywhere)
def add_lair(game: Game, request: AddLair) -> Outcome:
    """Found a lair for a named creature, however many its hex has already."""
    creature = game.bestiary.find(request.monster, hint="/lair add monster:troll hex:0304")
    population = None if request.population is None else _population(request.population, "")
    hex_ = atlas.hex_at(game, atlas.require_hex(game, request.hex), asking=request)
    lair = finding.new_lair(game, finding.with_lair_count(game, hex_, inhabited=True), creature, population)
    lair = game.save(atlas.LAIRS, replace(_with_name_and_note(lair, request.name, request.note), placed=True))
    return Outcome(secret=lair_in_full(game, lair, "added"), reroll=True)


@action(referee=True, when=anywhere)
def set_lair(game: Game, request: SetLair) -> Outcome:
    """Change what the referee gives of a lair, which then counts as theirs and is never rerolled."""
    lair = finding.find_lair(game, request)
    if request == SetLair(request.lair, request.hex):
        raise Refusal("Say what to change.", hint=f"/lair set lair:{finding.reference(lair)} locked:True")
    if lair.plot is None and (request.site or request.found or request.looted):
        raise Refusal(f"Those of {finding.reference(lair)} live in their hex with no site or hoard.")
    if request.population not in (None, lair.population):
        population = _population(request.population or 0, "/lair clear")
        retinue = None if lair.cleared else lair.retinue
        lair = replace(
            with_population(lair, population), strength=max(population, lair.strength), retinue=retinue
        )
    lair = replace(
        _with_name_and_note(lair, request.name, request.note),
        site=limits.tidy_name(request.site, "A site") if request.site else lair.site,
        locked=lair.locked if request.locked is None else request.locked,
        placed=True,
        looted=lair.looted if request.looted is None else request.looted,
    )
    if request.found is not None:
        lair = (atlas.as_found_lair if request.found else atlas.as_unfound_lair)(game, lair)
    return Outcome(secret=lair_in_full(game, game.save(atlas.LAIRS, lair), "changed"))


@action(referee=True, when=anywhere)
def clear_lair(game: Game, request: ClearLair) -> Outcome:
    """Empty a lair of its creatures and their retinue. Its site and hoard stay."""
    lair = finding.find_lair(game, request)
    if lair.cleared:
        raise Refusal(f"Lair {finding.reference(lair)} is cleared already.")
    return Outcome(
        secret=lair_in_full(game, game.save(atlas.LAIRS, replace(with_population(lair, 0), retinue=None)))
    )


def _population(typed: int, hint_for_none: str) -> int:
    hint = hint_for_none if typed == 0 else ""
    return limits.within(typed, 1, limits.GROUP_SIZE, "The population", hint=hint)


def _with_name_and_note(lair: Lair, name: str, note: str) -> Lair:
    name, note = name and limits.tidy_name(name), limits.tidy_note(note)
    return replace(lair, name=atlas.edited(lair.name, name), note=atlas.edited(lair.note, note))


class PopulateHexes(Request, frozen=True):
    hex: str
    radius: int = 0


class PopulatedHex(Struct, frozen=True):
    hex: Hex
    lairs: tuple[atlas.ListedLair, ...]
    new: int
    people: Settlement | None


class Populated(Secret, frozen=True):
    hexes: tuple[PopulatedHex, ...]
    skipped: int  # hexes that are not on an imported map


@action(referee=True, when=anywhere, bulk=True)
def populate_hexes(game: Game, request: PopulateHexes) -> Outcome:
    """Roll the lairs and people that an area lacks, and its unknown hexes unless the map was imported."""
    limits.within(request.radius, 0, limits.RADIUS, "The radius", hint="/hex populate hex:1010 radius:2")
    centre = atlas.require_hex(game, request.hex)
    area = list(atlas.grid_of(game).within(centre, request.radius))
    if game.get(atlas.IMPORTED_MAP.at()):
        atlas.hex_at(game, centre, asking=request)
    else:
        atlas.roll_hexes(game, area)
    known = [hex_ for at in area if (hex_ := game.get(atlas.HEXES.at(at)))]
    hexes = []
    for done, hex_ in enumerate(known):
        if done % _HEXES_A_REPORT == 0:
            game.progress(f"Populated {done:,} of {len(known):,} hexes")
        hexes.append(_populate(game, hex_))
    changed = bool(game.changes())
    return Outcome(secret=Populated(tuple(hexes), len(area) - len(known)), reroll=changed)


def _populate(game: Game, hex_: Hex) -> PopulatedHex:
    old = atlas.lairs_in(game, hex_.at)
    new = finding.fill_hex(game, hex_, old)
    return PopulatedHex(hex_, atlas.listed_lairs(game, old + new), len(new), atlas.people_at(game, hex_))


class RerollLairs(Request, frozen=True):
    """Roll again the lairs that nobody has met, in the places that a table has come to serve."""

    terrain: str = ""
    at: Coord | None = None


class LairsRerolled(Secret, frozen=True):
    lairs: int
    hexes: int


@action(referee=True, when=anywhere, bulk=True)
def reroll_lairs(game: Game, request: RerollLairs) -> Outcome:
    """Replace the lairs that a table serves, but for any that have been met, found or changed."""
    stale = [lair for lair in lairs_served(game, request.terrain, request.at) if lair.may_reroll]
    if not stale:
        raise Refusal("Every lair there has been met, found or changed by you. Nothing has changed.")
    for lair in stale:
        game.delete(atlas.LAIRS.key_of(lair))
        hex_ = atlas.hex_at(game, lair.at)
        game.save(atlas.LAIRS, finding.new_lair(game, hex_, *finding.roll_resident(game, hex_)))
    return Outcome(secret=LairsRerolled(len(stale), len({lair.at for lair in stale})))
