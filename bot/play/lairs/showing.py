"""Looking at lairs: one in full, its neighbours, or a list."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Request, Secret, action, anywhere
from bot.play import atlas
from bot.play.lairs.finding import AboutLair, find_lair
from bot.play.lairs.stories import lair_story
from bot.play.ledger import kept_attitude
from bot.play.situation import today
from bot.rules import Coord, Creature, limits
from bot.rules.colour.stories import Story
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.foes import Foes, Origin
from bot.rules.lairs.bands import with_survivors_home
from bot.rules.lairs.lair import Lair, with_population
from bot.rules.talk.attitudes import mood_now
from bot.rules.wounds import still_wounded


class ShowLair(AboutLair, frozen=True):
    """/lair show."""


class ShowLairNeighbours(AboutLair, frozen=True):
    """List the lairs whose ranges overlap this one's."""


class ListLairs(Request, frozen=True):
    hex: str = ""


class LairInFull(Secret, frozen=True):
    lair: Lair
    creature: Creature
    retinue: str  # such as "2 ogres"
    days_since: int | None
    neighbours: tuple[atlas.Neighbour, ...]  # in its own hex
    fighting: int
    wounded: int
    outdated: bool  # on the players' map
    story: Story
    change: str = ""  # what has just been done to it
    mood: str = ""  # towards this party, if it has met them


class LairNeighbours(Secret, frozen=True):
    of: atlas.ListedLair
    neighbours: tuple[atlas.Neighbour, ...]


class LairList(Secret, frozen=True):
    at: Coord | None
    lairs: tuple[atlas.ListedLair, ...]
    unrolled: int | None = 0  # None if the hex's number has not been rolled


@action(referee=True, when=anywhere, view=True)
def show_lair(game: Game, request: ShowLair) -> Outcome:
    """Show the referee all of one lair. Looking writes nothing."""
    return Outcome(secret=lair_in_full(game, find_lair(game, request)))


def lair_in_full(game: Game, lair: Lair, change: str = "") -> LairInFull:
    """A lair as the party would next find it, with its bands, neighbours, wounded and story."""
    hex_lairs, fighting = atlas.lairs_in(game, lair.at), atlas.fighting_from(game, lair)
    if not fighting:  # as the party would next find it
        lair = with_survivors_home(lair)
    lair = atlas.with_bands_placed(game, lair, hex_lairs)
    wounded = with_population(lair, lair.population).wounded + (lair.retinue.wounded if lair.retinue else ())
    story = lair_story(game, lair, hex_lairs)
    home = Foes(lair.creature, 0, Origin("lair", (str(lair.at), str(lair.id))))
    attitude = None if lair.cleared else kept_attitude(game, home)
    return LairInFull(
        atlas.as_party_knows(game, lair),
        atlas.kind_of(game, lair),
        retinue_in_words(game, lair),
        None if lair.last_met is None else today(game) - lair.last_met,
        atlas.neighbours_among(game, lair, hex_lairs),
        fighting,
        len(still_wounded(wounded, today(game), game.book)),
        atlas.is_mark_outdated(game, lair),
        replace(story, want=attitude.want) if attitude and attitude.want and story.want else story,
        change,
        mood_now(attitude, today(game), game.book).result if attitude else "",
    )


def retinue_in_words(game: Game, lair: Lair) -> str:
    """A lair's leaders or followers, such as "2 ogres", or nothing if none are left."""
    retinue = lair.retinue
    return count_in_words(retinue.creature, retinue.count, game.bestiary) if retinue and retinue.count else ""


@action(referee=True, when=anywhere, view=True, bulk=True)
def show_lair_neighbours(game: Game, request: ShowLairNeighbours) -> Outcome:
    """List the lairs whose ranges overlap this one's, the nearest first."""
    lair, grid = find_lair(game, request), atlas.grid_of(game)
    creature = atlas.kind_of(game, lair)
    miles = creature.speed + max(each.speed for each in game.bestiary.creatures)
    reached = grid.within(lair.at, min(miles // atlas.hex_miles(game), limits.RADIUS))
    nearest_first = sorted(reached, key=lambda at: grid.distance(lair.at, at))
    others = [other for at in nearest_first for other in atlas.lairs_in(game, at)]
    return Outcome(
        secret=LairNeighbours(atlas.ListedLair(lair, creature), atlas.neighbours_among(game, lair, others))
    )


@action(referee=True, when=anywhere, view=True)
def list_lairs(game: Game, request: ListLairs) -> Outcome:
    """List the campaign's lairs, or one hex's with how many it has yet to roll."""
    if not request.hex.strip():
        return Outcome(secret=LairList(None, atlas.listed_lairs(game, game.all(atlas.LAIRS.at()))))
    at = atlas.require_hex(game, request.hex)
    hex_, lairs = game.get(atlas.HEXES.at(at)), atlas.lairs_in(game, at)
    left = atlas.empty_lair_slots(hex_, lairs) if hex_ and hex_.lair_count is not None else None
    return Outcome(secret=LairList(at, atlas.listed_lairs(game, lairs), left))
