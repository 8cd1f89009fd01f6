"""Meeting the master of a castle, and what that costs the castle."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Secret, action
from bot.play.atlas.documents import SETTLEMENTS, grid_of
from bot.play.encounters.reports import CheckContext
from bot.play.origins import ORIGIN_HANDLERS, OriginHandler, Refuge, newly_lost, read_number
from bot.play.people import Company, Household, household_of, people_at
from bot.rules import limits
from bot.rules.encounters.approach import Approach, roll_approach
from bot.rules.foes import Foes, Origin
from bot.rules.hexes.ground import Hex
from bot.rules.reaction import Reaction, roll_reaction
from bot.rules.settlements import Settlement, Stance, roll_riding_distance, roll_stance


class MasterSeen(Public, frozen=True):
    followers: tuple[str, ...]  # such as "3 griffons"
    approach: Approach | None


class CastleEncounter(Secret, frozen=True):
    """The master of a castle is met."""

    context: CheckContext
    household: Household
    meeting: int  # tells this one's losses from another's
    stance: Stance
    hexes_off: int
    reaction: Reaction
    approach: Approach | None  # None if the master stays behind the walls

    @property
    def present(self) -> tuple[Company, ...]:
        """The master first. The men stay behind the walls."""
        return tuple(each for each in self.household.companies if each.role != "men" or not self.approach)

    @property
    def followers(self) -> tuple[Company, ...]:
        """Those who can be seen and counted."""
        return self.present[1:] if self.approach else ()

    @property
    def foes(self) -> tuple[Foes, ...]:
        path = (str(self.household.at), self.household.castle.master, str(self.meeting))
        return tuple(
            Foes(
                each.creature.name,
                each.count,
                Origin("castle", (*path, each.role)),
                led=True,
                shown=each in self.followers,
            )
            for each in self.present
        )

    @property
    def seen(self) -> MasterSeen:
        return MasterSeen(tuple(str(each) for each in self.followers), self.approach)


class RecordCastleResult(Request, frozen=True):
    """How many were killed, in a box for each role."""

    foes: tuple[Foes, ...]
    master: str = ""
    retainers: str = ""
    riders: str = ""
    men: str = ""


class CastleResultRecorded(Secret, frozen=True):
    household: Household
    killed: tuple[str, ...]  # such as "3 ogres"
    already: int  # the dead that a fight had taken off before


def master_about(game: Game, hex_: Hex) -> Household | None:
    """The hex's own master, or else the nearest who comes this far: never two, however many the castles."""
    if own := with_master(game, people_at(game, hex_)):
        return own
    if not game.all(SETTLEMENTS.at(), 1):
        return None
    grid = grid_of(game)
    near = grid.within(hex_.at, roll_riding_distance(game.book, game.dice))
    found = [each for at in near if (each := with_master(game, game.get(SETTLEMENTS.at(at))))]
    if not found:
        return None
    least = min(grid.distance(hex_.at, each.at) for each in found)
    return game.dice.pick([each for each in found if grid.distance(hex_.at, each.at) == least])


def with_master(game: Game, settlement: Settlement | None) -> Household | None:
    household = household_of(game, settlement) if settlement else None
    return household if household and any(each.role == "master" for each in household.companies) else None


def meet_master(game: Game, context: CheckContext, household: Household, *, night: bool = False) -> Outcome:
    hexes_off = grid_of(game).distance(context.hex.at, household.at) if context.hex else 0
    stance = "comes out" if hexes_off else roll_stance(game.book, game.dice, night=night)
    reaction = roll_reaction(game.book, game.dice)
    approach = None if stance == "within" else roll_approach(game.book, game.dice)
    met = CastleEncounter(
        context, household, game.new_id("castle-meeting"), stance, hexes_off, reaction, approach
    )
    return Outcome(secret=met, reveal=met.seen, reroll=True)


@action(referee=True)
def record_castle_result(game: Game, request: RecordCastleResult) -> Outcome:
    origins = [foes.origin for foes in request.foes if foes.origin]
    killed, already = [], 0
    for foes, origin in zip(request.foes, origins, strict=True):
        if dead := read_number(getattr(request, origin.path[-1]), foes.count, "killed"):
            more = newly_lost(game, origin, "killed", on_paper=dead)
            _take_off(game, origin, more)
            already += dead - more
            killed.append(game.bestiary[foes.creature].counted(dead))
    if not ((home := _home_of(game, origins[0])) and (household := household_of(game, home))):
        raise Refusal("That castle has gone or changed hands, so there is nothing to record.")
    if not killed:
        raise Refusal("That records nothing. Give a number killed.")
    return Outcome(secret=CastleResultRecorded(household, tuple(killed), already))


def _home_of(game: Game, origin: Origin) -> Settlement | None:
    """None once another master has the castle."""
    home = game.get(SETTLEMENTS.at(*origin.path[:1]))
    return home if home and home.castle and home.castle.master in origin.path else None


def _take_off(game: Game, origin: Origin, killed: int) -> None:
    if (home := _home_of(game, origin)) and home.castle:
        troops = tuple(
            replace(troop, count=min(max(0, troop.count - killed), limits.GROUP_SIZE))
            if troop.role == origin.path[-1]
            else troop
            for troop in home.castle.troops
        )
        game.save(SETTLEMENTS, replace(home, castle=replace(home.castle, troops=troops)))


def _lose(game: Game, origin: Origin, killed: int) -> None:
    _take_off(game, origin, newly_lost(game, origin, "killed", in_fight=killed))


def _refuges(game: Game, origin: Origin) -> Sequence[Refuge]:
    if not ((home := _home_of(game, origin)) and (household := household_of(game, home))):
        return []
    men = [str(each) for each in household.companies if each.role == "men"]
    return [Refuge(f"{household.castle.name}, in hex {home.at}", ", ".join(men) or "no garrison")]


# Those who run from a fight are home again by nightfall, so flight changes nothing.
ORIGIN_HANDLERS["castle"] = OriginHandler(_lose, lambda game, origin, fled: None, _refuges)
