"""/encounter, and the buttons that seek one out."""

from msgspec.structs import replace

from bot.engine.actions import Outcome, Question, Request, action
from bot.engine.game import Game
from bot.play.atlas.hex_names import find_hex
from bot.play.atlas.new_hexes import hex_at
from bot.play.encounters.castles import with_master
from bot.play.encounters.check import check_for_encounter, meet_at_castle, meet_at_home, meet_creature
from bot.play.encounters.reports import Checked
from bot.play.lairs.finding import AboutLair, find_lair, reference
from bot.play.people import people_at
from bot.rules.encounters.tables import Ground
from bot.rules.errors import Refusal
from bot.rules.grid import Coord
from bot.rules.hexes.ground import TERRAINS, Terrain, read_terrain
from bot.rules.names import fold


class CheckForEncounter(Request, frozen=True):
    hex: str = ""
    terrain: str = ""
    roll: int | None = None
    force: bool = False
    monster: str = ""


class ApproachLair(AboutLair, frozen=True):
    pass


class ApproachCastle(Request, frozen=True):
    at: Coord


@action(referee=True)
def encounter(game: Game, request: CheckForEncounter) -> Outcome:
    if request.roll is not None and (request.force or request.monster):
        raise Refusal(
            "With force or monster there is no check to roll, so leave out roll.",
            hint="/encounter force:True",
        )
    creature = request.monster and game.bestiary.find(request.monster, hint="/encounter monster:troll")
    ground, terrain = _read_ground(request.terrain)
    at = find_hex(game, request.hex)
    place = hex_at(game, at, terrain=terrain, asking=request) if at else None
    ground = ground or (place.terrain if place else "open" if creature else None)
    if ground is None:
        raise Question(
            "What is the ground? With a hex, or the party placed by /party, what is met keeps a lair.",
            {each.capitalize(): replace(request, terrain=each) for each in TERRAINS},
        )
    if creature:
        checked = meet_creature(game, place, ground, creature)
    else:
        checked = check_for_encounter(game, place, ground, entered=request.roll, force=request.force)
    return _outcome(checked)


@action(referee=True, bulk=True)
def approach_lair(game: Game, request: ApproachLair) -> Outcome:
    lair = find_lair(game, request)
    if lair.cleared:
        raise Refusal(f"Lair {reference(lair)} is cleared, so nobody is at home.")
    return _outcome(meet_at_home(game, hex_at(game, lair.at), lair))


@action(referee=True)
def approach_castle(game: Game, request: ApproachCastle) -> Outcome:
    place = hex_at(game, request.at)
    if not (household := with_master(game, people_at(game, place))):
        raise Refusal(f"Hex {place.at} has no castle with a master now.")
    return _outcome(meet_at_castle(game, place, household))


def _outcome(checked: Checked) -> Outcome:
    return Outcome(secret=checked.report, reveal=checked.reveal, on_reveal=checked.on_reveal, reroll=True)


def _read_ground(typed: str) -> tuple[Ground | None, Terrain | None]:
    """What to check on, and what that makes a hex that is not yet known."""
    match fold(typed):
        case "":
            return None, None
        case "river" | "boat":
            return "river", None
        case "city" | "town":
            return "city", None
    terrain = read_terrain(typed, hint="/encounter terrain:woods")
    return terrain, terrain
