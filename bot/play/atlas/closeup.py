"""One hex up close."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action, anywhere
from bot.play.atlas import known_map
from bot.play.atlas.documents import HEXES, KNOWN_LAIRS, SETTLEMENTS, hex_miles, lairs_in
from bot.play.atlas.hex_names import require_hex
from bot.play.atlas.new_hexes import hex_at
from bot.play.atlas.people import UNINHABITED, Household, household_of, people_at, settle, with_bands_placed
from bot.play.situation import party_of
from bot.rules import Coord
from bot.rules.atlas.charts import BandMark, KnownSettlement, PlotChart, PlotMark, tile_of
from bot.rules.atlas.plots import Plots, roll_plots
from bot.rules.lairs.lair import Lair


class DetailHex(Request, frozen=True):
    hex: str = ""


class RevealPlots(Request, frozen=True):
    at: Coord


class PlayersPlots(Public, frozen=True):
    chart: PlotChart
    people: str  # plain text


class RefereesPlots(Secret, frozen=True):
    chart: PlotChart
    people: str
    plots: Plots
    household: Household | None
    lairs: tuple[known_map.ListedLair, ...]
    replaces: str = ""  # the terrain that its last plots were rolled for


@action(referee=True, when=anywhere, bulk=True)
def detail_hex(game: Game, request: DetailHex) -> Outcome:
    """Show the referee a hex's plots, rolled if it has none or its terrain has changed."""
    hex_ = hex_at(game, require_hex(game, request.hex), asking=request)
    plots = kept = game.get(known_map.PLOTS.at(hex_.at))
    if plots is None or plots.terrain != hex_.terrain:
        plots = roll_plots(hex_.at, hex_.terrain, game.book, game.dice)
        game.save(known_map.PLOTS, plots)
        if plots.peopled and not game.get(UNINHABITED.at(hex_.at)):
            settle(game, hex_)
    people_at(game, hex_)
    replaces = kept.terrain if kept and kept is not plots else ""
    return Outcome(secret=replace(referees_plots(game, plots), replaces=replaces), reroll=kept is not plots)


@action(referee=True, when=anywhere, bulk=True)
def reveal_plots(game: Game, request: RevealPlots) -> Outcome:
    """Put a hex's plots on the players' map and post them, unless the party is lost there."""
    hex_, plots = game.get(HEXES.at(request.at)), known_map.RefereesKnowledge(game).plots(request.at)
    if not (hex_ and plots):
        raise Refusal(
            f"Hex {request.at} has changed since it was drawn.", hint=f"/hex detail hex:{request.at}"
        )
    if (party := party_of(game)).believed and party.at == hex_.at:
        raise Refusal(
            "The party is lost, and revealing its hex would tell the players so. Press Find bearings first.",
            hint="/party",
        )
    known_map.reveal_hex(game, hex_, plots)
    return Outcome(public=players_plots(game, plots), final=True)


def players_plots(game: Game, plots: Plots) -> PlayersPlots:
    """A hex up close, with only the homes and lairs that the party knows of."""
    dens = [
        PlotMark(each.plot, known_map.known_symbol(each), each.label)
        for each in game.all(KNOWN_LAIRS.at(plots.at))
    ]
    return PlayersPlots(*_chart(game, known_map.PlayersKnowledge(game), plots, dens))


def referees_plots(game: Game, plots: Plots) -> RefereesPlots:
    """A hex up close, with its castle's household, every lair and where their bands are."""
    settlement, stored = game.get(SETTLEMENTS.at(plots.at)), lairs_in(game, plots.at)
    lairs = [with_bands_placed(game, lair, stored) for lair in stored]
    dens = [
        PlotMark(each.plot, known_map.lair_symbol(each), known_map.map_label(game, each), _bands(each))
        for each in lairs
        if each.plot
    ]
    return RefereesPlots(
        *_chart(game, known_map.RefereesKnowledge(game), plots, dens),
        plots,
        household_of(game, settlement),
        known_map.listed_lairs(game, lairs),
    )


def _chart(
    game: Game, known: known_map.Knowledge, plots: Plots, dens: list[PlotMark]
) -> tuple[PlotChart, str]:
    """The chart, and its people in words."""
    seen = known.seen(plots.at)
    assert seen
    chart = PlotChart(
        for_referee=known.referee,
        grid=known.grid,
        hex_miles=hex_miles(game),
        tile=tile_of(seen.hex, known.hex, known.grid),
        ground=plots.ground,
        marks=(*(_homes(seen.dwellings, plots) if seen.dwellings else ()), *dens),
    )
    return chart, seen.people


def _homes(homes: KnownSettlement, plots: Plots) -> list[PlotMark]:
    """The chief place, any castle, and as many of the others as there are sites for."""
    chief, castle_site, *others = plots.sites
    return [
        PlotMark(chief, homes.symbol, homes.name),
        *([PlotMark(castle_site, "castle")] if homes.castle else []),
        *(PlotMark(site, homes.symbol) for site in others[: max(0, homes.count - 1)]),
    ]


def _bands(lair: Lair) -> tuple[BandMark, ...]:
    return tuple(BandMark(band.size, band.miles, band.direction) for band in lair.bands or () if band.miles)
