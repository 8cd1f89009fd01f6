"""The referee's maps and the players', of the wilderness and of a dungeon's levels."""

from typing import Literal

from msgspec.structs import astuple

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.engine.referees import require_referee
from bot.engine.replies import MENU_CHOICES
from bot.play.atlas import dungeons
from bot.play.atlas.closeup import PlayersPlots, players_plots, referees_plots
from bot.play.atlas.documents import HEXES, KNOWN_HEXES, hex_miles
from bot.play.atlas.hex_names import require_hex
from bot.play.atlas.known_map import Knowledge, PlayersKnowledge, RefereesKnowledge
from bot.play.situation import Floor, situation_of
from bot.rules import Coord, fold, limits
from bot.rules.atlas.charts import Chart, Frame, frame_around, frame_known, tile_of
from bot.rules.dungeon.charts import NAMELESS, LevelChart, players_chart, referees_chart

_LARGE_RADIUS = 15

MapView = Literal["referee", "players"]


class ShowLevelMap(dungeons.OnFloor, frozen=True, kw_only=True):
    view: MapView | None = None


class PostLevelMap(dungeons.OnFloor, frozen=True, kw_only=True):
    """Post the players' map of a level."""


class PlayersLevel(Public, frozen=True):
    chart: LevelChart
    overland: bool  # they have a wilderness map too
    post: PostLevelMap | None = None  # while only the referee sees it


class RefereesLevel(Secret, frozen=True):
    chart: LevelChart
    overland: bool


@action(referee=True, when=anywhere, view=True, bulk=True)
def show_level_map(game: Game, request: ShowLevelMap) -> Outcome:
    """Show a level as the caller may know it, or offer to draw one that has only rooms."""
    floor = dungeons.find_floor(game, request.dungeon, request.level, of_party=bool(situation_of(game).visit))
    if outcome := _level_map(game, floor, request.view):
        return outcome
    name, rooms = f"Level {floor.level} of {floor.dungeon}", dungeons.rooms_on(game, floor)
    if not rooms:
        raise Refusal(f"{name} has no rooms yet.", hint=f"/dungeon generate level:{floor.level}")
    if any(room.space for room in rooms):
        raise Refusal(
            f"The party has seen nothing of level {floor.level} of {floor.dungeon}.", hint="/dungeon enter"
        )
    draw = dungeons.DrawLevel(level=floor.level, dungeon=floor.dungeon)
    raise Question(f"{name} has rooms, but no drawing.", {"Draw a map": draw})


@action(referee=False, when=anywhere, view=True, bulk=True)
def post_level_map(game: Game, request: PostLevelMap) -> Outcome:
    """Post the party's map of a level, or refuse if it has seen none of it."""
    if seen := _players_level(game, Floor(request.dungeon, request.level or 1)):
        return Outcome(public=seen)
    raise Refusal("The party has seen nothing of that level.")


def _mapped_levels(game: Game) -> dict[str, Request]:
    """The levels that the party has a drawing of, by the names that it knows them by."""
    drawn = {
        Floor(each.dungeon, each.level): each.called
        for each in game.all(dungeons.KNOWN_ROOMS.at())
        if each.space
    }
    levels: dict[str, Request] = {}
    for floor, called in sorted(drawn.items(), key=lambda each: astuple(each[0]))[:MENU_CHOICES]:
        name = f"Level {floor.level} of {called or NAMELESS}"
        levels[f"{name} ({len(levels) + 1})" if name in levels else name] = PostLevelMap(
            level=floor.level, dungeon=floor.dungeon
        )
    return levels


def _level_map(game: Game, floor: Floor, view: MapView | None) -> Outcome | None:
    if not game.sees_secrets or view == "players":
        post = PostLevelMap(level=floor.level, dungeon=floor.dungeon) if game.sees_secrets else None
        seen = _players_level(game, floor, post)
        return Outcome(public=seen, aside=game.sees_secrets) if seen else None
    chart = referees_chart(dungeons.rooms_on(game, floor), game.bestiary, dungeons.room_of_party(game, floor))
    return Outcome(secret=RefereesLevel(chart, bool(game.all(HEXES.at(), 1)))) if chart else None


def level_chart(game: Game, floor: Floor) -> LevelChart | None:
    """The players' chart of a level. None if nothing that they have seen of it is drawn."""
    known = game.all(dungeons.KNOWN_ROOMS.at(fold(floor.dungeon), floor.level))
    return players_chart(known, dungeons.room_of_party(game, floor))


def _players_level(game: Game, floor: Floor, post: PostLevelMap | None = None) -> PlayersLevel | None:
    chart = level_chart(game, floor)
    return PlayersLevel(chart, bool(game.all(KNOWN_HEXES.at(), 1)), post) if chart else None


class ShowMap(Request, frozen=True):
    hex: str = ""
    radius: int | None = None
    view: MapView | None = None
    overland: bool = False  # even if the party is underground


class PostMap(Request, frozen=True):
    hex: str = ""
    radius: int | None = None


class PlayersMap(Public, frozen=True):
    chart: Chart
    levels: dict[str, Request]  # that the party has mapped


class MapPreview(Public, frozen=True):
    """The players' map, for a referee to look over before posting it."""

    seen: PlayersMap | PlayersPlots
    post: PostMap


class RefereesMap(Secret, frozen=True):
    chart: Chart
    players: ShowMap


def _is_large(request: ShowMap | PostMap) -> bool:
    return (request.radius or 0) > _LARGE_RADIUS


@action(referee=False, when=anywhere, view=True, bulk=True, alone=_is_large)
def show_map(game: Game, request: ShowMap) -> Outcome:
    """Show the wilderness, or the party's level underground. A player's is posted, and a referee's is not."""
    radius = request.radius
    if radius is not None:
        limits.within(radius, 0, limits.RADIUS, "The radius", hint="/map radius:6")
    if request.view == "referee":
        require_referee(game, request)
    wants_wilderness = request.hex.strip() or request.overland or radius is not None
    visit = None if wants_wilderness else situation_of(game).visit
    if visit and (level := _level_map(game, visit.floor, request.view)):
        return level
    # A hex's name may be a secret, so buttons hold its number.
    hex_ = str(require_hex(game, request.hex)) if request.hex.strip() else ""
    if not game.sees_secrets:
        return post_map(game, PostMap(hex_, radius))
    if request.view == "players":
        return Outcome(public=MapPreview(_players_map(game, hex_, radius), PostMap(hex_, radius)), aside=True)
    known = RefereesKnowledge(game)
    frame = _frame(game, known, hex_, radius)
    if radius == 0 and (plots := known.plots(frame.centre)):
        return Outcome(secret=referees_plots(game, plots))
    return Outcome(
        secret=RefereesMap(_chart(game, known, frame), ShowMap(hex_, radius, "players", overland=True))
    )


@action(referee=False, when=anywhere, view=True, bulk=True, alone=_is_large)
def post_map(game: Game, request: PostMap) -> Outcome:
    """Post the players' map of the wilderness, whoever asks."""
    return Outcome(public=_players_map(game, request.hex, request.radius))


def overland_chart(game: Game, centre: Coord, radius: int) -> Chart:
    """The players' chart of the hexes around one."""
    known = PlayersKnowledge(game)
    return _chart(game, known, frame_around(known.grid, centre, radius))


def _players_map(game: Game, hex_: str, radius: int | None) -> PlayersMap | PlayersPlots:
    known = PlayersKnowledge(game)
    frame = _frame(game, known, hex_, radius)
    if radius == 0 and (plots := known.plots(frame.centre)):
        return players_plots(game, plots)
    return PlayersMap(_chart(game, known, frame), _mapped_levels(game))


def _frame(game: Game, known: Knowledge, hex_: str, radius: int | None) -> Frame:
    if hex_:
        return frame_around(known.grid, require_hex(game, hex_), radius)
    if known.party and radius is not None:
        return frame_around(known.grid, known.party, radius)
    if coords := known.coords():
        # Players want the numbers of the hexes that they might enter next.
        return frame_known(known.grid, coords, known.party, radius, border=0 if known.referee else 1)
    if known.referee:
        raise Refusal("The map has no hexes yet.", hint="/hex generate hex:1010 radius:4")
    if levels := _mapped_levels(game):
        raise Question("The party has no map of the wilderness, but it has mapped these.", levels)
    raise Refusal(
        "The players' map is blank. It fills in as the party travels and the referee reveals hexes."
    )


def _chart(game: Game, known: Knowledge, frame: Frame) -> Chart:
    framed = set(frame.hexes)
    hexes = [hex_ for at in frame.hexes if (hex_ := known.hex(at))]
    return Chart(
        for_referee=known.referee,
        grid=known.grid,
        hex_miles=hex_miles(game),
        frame=frame,
        tiles=tuple(tile_of(hex_, known.hex, known.grid) for hex_ in hexes),
        marks=tuple(mark for at in frame.hexes for mark in known.marks(at)),
        trail=tuple(step for step in known.trail if framed & set(step) and known.grid.distance(*step) == 1),
    )
