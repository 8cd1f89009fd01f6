"""Meeting the master of a castle, and what that costs the castle."""

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Secret
from bot.play.atlas import SETTLEMENTS, Company, Household, grid_of, household_of, people_at
from bot.play.encounters.reports import CheckContext, note_meeting
from bot.play.fight import RevealFoes
from bot.play.ledger import HOLDERS, Holder, Holding, Refuge, Spoils, first_reaction, regard_party
from bot.play.situation import Moves, party_of
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Settlement, Stance, roll_riding_distance, roll_stance
from bot.rules.colour.stories import Story
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import Approach, Reaction, Surprise, roll_approach, roll_reaction
from bot.rules.foes import Foes, Origin
from bot.rules.party.haul import HAUL_FIGURES
from bot.rules.wounds import Wounded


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
    moves: Moves = ()

    @property
    def can_loot(self) -> bool:
        """Whether the castle is in this hex, and has not been looted yet."""
        return not (self.hexes_off or self.household.castle.looted)

    @property
    def present(self) -> tuple[Company, ...]:
        """Those met, the master first. The men stay behind the walls when the master comes out."""
        return tuple(each for each in self.household.companies if each.role != "men" or not self.approach)

    @property
    def followers(self) -> tuple[Company, ...]:
        """Those who can be seen and counted."""
        return self.present[1:] if self.approach else ()

    @property
    def foes(self) -> tuple[Foes, ...]:
        """Those present as the ledger knows them. Only the followers are shown to players."""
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
        """What players see: the followers and how they come, but not who the master is."""
        return MasterSeen(tuple(str(each) for each in self.followers), self.approach)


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
    """A settlement's household, if it has a castle whose master is still there."""
    household = household_of(game, settlement)
    return household if household and any(each.role == "master" for each in household.companies) else None


def meet_master(game: Game, context: CheckContext, household: Household, *, night: bool = False) -> Outcome:
    """Meet a castle's master, rolling whether they come out and how they take to the party."""
    hexes_off = grid_of(game).distance(context.hex.at, household.at) if context.hex else 0
    stance = "comes out" if hexes_off else roll_stance(game.book, game.dice, night=night)
    at_home = Foes("", 0, Origin("castle", (str(household.at), household.castle.master)))
    at_home = replace(at_home, creature=household.companies[0].creature.name)
    rolled = first_reaction(game, at_home) or roll_reaction(game.book, game.dice)
    reaction = regard_party(game, at_home, rolled, Story(), has_home=True)[0] or rolled
    approach = None if stance == "within" else roll_approach(game.book, game.dice)
    met = CastleEncounter(
        context, household, game.new_id("castle-meeting"), stance, hexes_off, reaction, approach
    )
    meeting = Meeting(Surprise(), 0, reaction, met.foes, site=met.foes[0] if met.can_loot else None)
    if approach:
        meeting = replace(meeting, surprise=approach.surprise, feet=approach.yards * 3, ground=context.ground)
    met = replace(met, moves=note_meeting(game, context, meeting))
    return Outcome(secret=met, reveal=met.seen, on_reveal=RevealFoes(met.foes), reroll=True)


class CastleLeft(Secret, frozen=True):
    """A castle after a result."""

    household: Household


class CastleHolder(Holder):
    """A castle in the ledger. Its origins are the hex, the master's name, the meeting and a role."""

    shelf = SETTLEMENTS
    by_hex = True

    def holding(self) -> Holding | None:
        """The number and wounds of the troop in this role, or None if it or its castle has gone."""
        home = self._home()
        troops = home.castle.troops if home and home.castle else ()
        troop = next((each for each in troops if each.role == self.origin.path[-1]), None)
        return Holding((self.origin.path[0], troop.role), troop.count, troop.wounded) if troop else None

    def keep(self, count: int, wounded: Wounded) -> None:
        """Set the number and wounds of the troop in this role."""
        if (home := self._home()) and home.castle:
            troops = tuple(
                replace(troop, count=count, wounded=wounded) if troop.role == self.origin.path[-1] else troop
                for troop in home.castle.troops
            )
            self.game.save(SETTLEMENTS, replace(home, castle=replace(home.castle, troops=troops)))

    def refuges(self) -> list[Refuge]:
        """The castle itself, with whatever garrison it has left."""
        if not (household := household_of(self.game, self._home())):
            return []
        men = ", ".join(str(each) for each in household.companies if each.role == "men")
        return [Refuge(f"{household.castle.name}, in hex {household.at}", men or "no garrison", self.origin)]

    def report(self) -> CastleLeft:
        """Who is left in the castle."""
        household = household_of(self.game, self._home())
        assert household
        return CastleLeft(household)

    def spoils(self) -> Spoils | None:
        """The strongroom. It is not to be had by beating a master on the road, until the master is gone."""
        home = self._home()
        if not (home and home.castle) or home.castle.looted:
            return None
        within_reach = not home.castle.has_master or party_of(self.game).at in (None, home.at)
        return Spoils(None, unrolled=self.game.book[HAUL_FIGURES].castle_treasure) if within_reach else None

    def remove_spoils(self) -> None:
        """Mark the castle as looted."""
        if (home := self._home()) and home.castle:
            self.game.save(SETTLEMENTS, replace(home, castle=replace(home.castle, looted=True)))

    def _home(self) -> Settlement | None:
        """The castle's settlement, or None once another master has it."""
        home = self.game.get(SETTLEMENTS.at(*self.origin.path[:1]))
        return home if home and home.castle and home.castle.master in self.origin.path else None


HOLDERS["castle"] = CastleHolder
