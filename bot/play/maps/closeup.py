"""One hex up close."""

from msgspec import Struct
from msgspec.structs import replace

from bot.play.actions import Outcome, Public, Request, Secret, action
from bot.play.atlas import HEXES, SETTLEMENTS, hex_miles
from bot.play.game import Game
from bot.play.hexes.finding import require_hex
from bot.play.hexes.ground import hex_at
from bot.play.lairs.founding import keep_lair, kind_of, lairs_in
from bot.play.lairs.relations import with_bands_placed
from bot.play.maps.knowledge import PLOTS, Knowledge, homes_of
from bot.play.people import NOBODY, Household, household_of, people_at, settle
from bot.rules.errors import Refusal
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Lair
from bot.rules.maps import BandMark, PlotChart, PlotMark, tile_of
from bot.rules.people.settlements import Settlement
from bot.rules.plots.ground import Plots, roll_plots


class DetailHex(Request, frozen=True):
    hex: str = ""


class RevealPlots(Request, frozen=True):
    at: Coord


class PlayersPlots(Public, frozen=True):
    chart: PlotChart
    people: str  # plain text


class Dweller(Struct, frozen=True):
    lair: Lair
    who: str  # such as "6 trolls"


class RefereesPlots(Secret, frozen=True):
    chart: PlotChart
    people: str
    plots: Plots
    household: Household | None
    dwellers: tuple[Dweller, ...]
    replaces: str = ""  # the terrain that its last plots were rolled for


@action(referee=True, bulk=True)
def detail_hex(game: Game, request: DetailHex) -> Outcome:
    hex_ = hex_at(game, require_hex(game, request.hex), asking=request)
    plots = kept = game.get(PLOTS.at(hex_.at))
    if plots is None or plots.terrain != hex_.terrain:
        plots = roll_plots(hex_.at, hex_.terrain, game.book, game.dice)
        game.put(PLOTS.at(hex_.at), plots)
        if plots.peopled and not game.get(NOBODY.at(hex_.at)):
            settle(game, hex_)
    people_at(game, hex_)
    lairs = lairs_in(game, hex_.at)
    for lair in lairs:
        keep_lair(game, with_bands_placed(game, lair, lairs))
    replaces = kept.terrain if kept and kept is not plots else ""
    return Outcome(secret=replace(referees_plots(game, plots), replaces=replaces), reroll=kept is not plots)


@action(referee=True, bulk=True)
def reveal_plots(game: Game, request: RevealPlots) -> Outcome:
    hex_, plots = game.get(HEXES.at(request.at)), Knowledge(game, referee=True).plots(request.at)
    if not (hex_ and plots):
        raise Refusal(
            f"Hex {request.at} has changed since it was drawn.", hint=f"/hex detail hex:{request.at}"
        )
    game.put(HEXES.at(hex_.at), replace(hex_, revealed=True))
    game.put(PLOTS.at(hex_.at), replace(plots, revealed=True))
    return Outcome(public=players_plots(game, plots), final=True)


def players_plots(game: Game, plots: Plots) -> PlayersPlots:
    known = Knowledge(game, referee=False)
    settlement = known.settlement(plots.at)
    return PlayersPlots(_chart(game, known, plots), settlement.in_words if settlement else "")


def referees_plots(game: Game, plots: Plots) -> RefereesPlots:
    known, settlement = Knowledge(game, referee=True), game.get(SETTLEMENTS.at(plots.at))
    return RefereesPlots(
        _chart(game, known, plots),
        settlement.in_words if settlement else "",
        plots,
        household_of(game, settlement) if settlement else None,
        tuple(Dweller(lair, kind_of(game, lair).counted(lair.population)) for lair in known.lairs(plots.at)),
    )


def _chart(game: Game, known: Knowledge, plots: Plots) -> PlotChart:
    hex_, settlement = known.hex(plots.at), known.settlement(plots.at)
    assert hex_
    dens = [
        PlotMark(lair.plot, known.den_of(lair), known.label_of(lair), _bands(lair) if known.referee else ())
        for lair in known.lairs(plots.at)
        if lair.plot
    ]
    return PlotChart(
        for_referee=known.referee,
        grid=known.grid,
        hex_miles=hex_miles(game),
        tile=tile_of(hex_, known.hex, known.grid),
        ground=plots.ground,
        marks=(*(_homes(settlement, plots) if settlement else ()), *dens),
    )


def _homes(settlement: Settlement, plots: Plots) -> list[PlotMark]:
    """The chief place, as many of the others as there are sites for, and any castle."""
    (home, *castle), (chief, castle_site, *others) = homes_of(settlement), plots.sites
    return [
        PlotMark(chief, home, settlement.name),
        *(PlotMark(castle_site, symbol) for symbol in castle),
        *(PlotMark(site, home) for site in others[: max(0, settlement.count - 1)]),
    ]


def _bands(lair: Lair) -> tuple[BandMark, ...]:
    return tuple(BandMark(band.size, band.miles, band.direction) for band in lair.bands or () if band.miles)
