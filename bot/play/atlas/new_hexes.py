"""How any action comes by a hex, known or new."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.actions import Outcome, Question, Request, action, load_request, run_within, store_request
from bot.engine.documents import Shelf
from bot.engine.game import COUNTERS, Counter, Game
from bot.engine.settings import OFF, ON, Setting
from bot.play.atlas.documents import HEXES, grid_of
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.grid import Coord
from bot.rules.hexes.ground import TERRAINS, Hex, Terrain
from bot.rules.hexes.survey import Survey

REGIONS = Setting(
    "regions",
    subject="Wilderness",
    values={OFF: "each new hex is rolled by itself", ON: "new hexes form forests and ranges"},
)


class Imported(Struct, frozen=True):
    """Marks a map as the referee's own, whose unknown hexes are asked about and not rolled."""


IMPORTED = Shelf("imported-map", Imported)


class ChartHex(Request, frozen=True):
    """The answer to what an unknown hex is: a terrain, or None to roll it. Then `asked` is run."""

    at: Coord
    terrain: Terrain | None
    asked: str  # a stored request, which release 1 kept as text


def hex_at(game: Game, at: Coord, *, terrain: Terrain | None = None, asking: Request | None = None) -> Hex:
    """The hex as it is known. An unknown one is stored as `terrain`, or else rolled.

    On an imported map the referee is asked instead, and the answer runs `asking` again.
    """
    if known := game.get(HEXES.at(at)):
        return known
    if terrain is None and game.get(IMPORTED.at()):
        if asking is None:
            raise Refusal(f"Hex {at} is not on your map yet.", hint=f"/hex set hex:{at} terrain:woods")
        raise ask_about(at, asking)
    return _add_hex(game, at, terrain)


def ask_about(at: Coord, asking: Request) -> Question:
    asked = bytes(store_request(asking)).decode()
    answers = {each.capitalize(): ChartHex(at, each, asked) for each in TERRAINS}
    return Question(
        f"Hex {at} is not on your map yet. What is there?", {"Roll it": ChartHex(at, None, asked)} | answers
    )


@action(referee=True, bulk=True)
def chart_hex(game: Game, request: ChartHex) -> Outcome:
    if not game.get(HEXES.at(request.at)):
        _add_hex(game, request.at, request.terrain)
    return run_within(game, load_request(request.asked))


def roll_hexes(game: Game, places: Iterable[Coord]) -> list[Hex]:
    """Roll those of these hexes that are unknown, all at once, and return them."""
    unknown = [at for at in places if not game.get(HEXES.at(at))]
    make_room(game, len(unknown))
    survey = survey_of(game)
    survey.roll(unknown, regions=game.is_on(REGIONS))
    keep(game, survey)
    return [survey.changed[at] for at in unknown]


def survey_of(game: Game) -> Survey:
    return Survey(lambda at: game.get(HEXES.at(at)), grid_of(game), game.book, game.dice)


def keep(game: Game, survey: Survey) -> None:
    for hex_ in survey.changed.values():
        game.save(HEXES, hex_)


def make_room(game: Game, adding: int) -> None:
    """Refuse to take the map past its limit."""
    # Counting hexes costs more as the map grows. Undo leaves a counter alone, so this one is never too low.
    tally = game.get(COUNTERS.at("hexes"))
    fits = tally and tally.last + adding <= limits.HEXES
    total = (tally.last if tally and fits else game.count(HEXES.at())) + adding
    if total > limits.HEXES:
        raise Refusal(f"A campaign can have at most {limits.HEXES:,} hexes, and that would make {total:,}.")
    game.put(COUNTERS.at("hexes"), Counter(total))


def _add_hex(game: Game, at: Coord, terrain: Terrain | None) -> Hex:
    if terrain is None:
        return roll_hexes(game, [at])[0]
    make_room(game, 1)
    survey = survey_of(game)
    survey.place(at, terrain)
    keep(game, survey)
    return survey.changed[at]
