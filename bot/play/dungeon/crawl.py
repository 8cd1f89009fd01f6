"""One step of a crawl: the time that it takes, what befalls the party, and the report of it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Request, Secret, run_within
from bot.play.atlas import KNOWN_ROOMS, ROOMS, floor_of, known_room, level_of
from bot.play.dungeon import scene as scenes
from bot.play.dungeon.entering import mark_entered, room_as_seen
from bot.play.dungeon.events import CrawlNews, TrapSprung
from bot.play.dungeon.hearsay import as_was_told
from bot.play.dungeon.meetings import meet_in_room, meet_wanderers
from bot.play.dungeon.stocker import Purchase, Stocker
from bot.play.dungeon.workings import sensed_in
from bot.play.fight import RevealFoes
from bot.play.ledger import Loot, loot_as_seen
from bot.play.magic import WORKINGS, Aim, Invocation, Worked, bring_on_character, work
from bot.play.material import row_for_players
from bot.play.party import (
    DUNGEON_TIME,
    LightsOut,
    LightTorch,
    burning_lights,
    handlers_of,
    light_to_hand,
    put_out_flames,
    standing,
)
from bot.play.situation import Floor, change_situation, change_visit, go_down, pass_time, situation_of
from bot.rules import read_chance
from bot.rules.calendar import CALENDAR
from bot.rules.dungeon import walking
from bot.rules.dungeon.charts import KnownRoom
from bot.rules.dungeon.features import effect_of_trap
from bot.rules.dungeon.plan import Heading
from bot.rules.dungeon.purchase import OccupancyRoll
from bot.rules.dungeon.rooms import Room, Trap
from bot.rules.encounters.approach import Surprise
from bot.rules.magic.effects import Dose, Effect, roll_dose
from bot.rules.party.characters import Character
from bot.rules.tables import filled_in


class TakesTime(scenes.InScene, frozen=True, kw_only=True):
    """A move that needs light. With none burning, the referee is asked."""

    light: Literal["torch", "none"] | None = None


class CrawlStep(Secret, frozen=True, kw_only=True):
    """What a step came to, and where it leaves the party."""

    scene: scenes.CrawlScene
    events: tuple[Public, ...]
    whole: bool  # the room is told of in full
    wanderers_came: bool
    happening: str  # a row of the referee's own table of wanderers
    turns: int
    working: tuple[str, ...]
    loot: Loot | None
    bought: Purchase | None  # the wanderers
    checked: walking.TurnsChecked | None  # by /explore
    occupancy: OccupancyRoll | None
    stocked: bool  # the room, just now


class StepSeen(Public, frozen=True):
    events: tuple[Public, ...]
    scene: scenes.SceneSeen | None
    happening: str


class Crawl:
    """The party's place and its walk while one action changes them. `outcome` saves them."""

    def __init__(self, game: Game, request: scenes.InScene | None = None) -> None:
        situation = situation_of(game)
        assert situation.visit
        self.game, self.room = game, scenes.room_here(game, request)
        self.walk, self.meeting = situation.visit.walk, situation.meeting
        self.events: list[Public] = []
        self.whole = False
        self.loot: Loot | None = None
        self._turns, self._wanderers_came = 0, False
        self._bought: Purchase | None = None
        self._faces: dict[str, list[int]] = {}

    @classmethod
    def arriving(cls, game: Game, room: Room) -> "Crawl":
        """Set the party down in a room, from where it walks."""
        go_down(game, floor_of(room))
        change_visit(game, walking=True)
        crawl = cls(game)
        crawl.arrive(room)
        crawl.walk = replace(crawl.walk, came_from=None, blocked=None, onward=0)
        return crawl

    @property
    def known(self) -> KnownRoom:
        """The party's copy of its room, with all that can be seen there now."""
        return room_as_seen(self.game, self.room)

    @property
    def a_turn(self) -> int:
        """The feet that the party covers in one turn."""
        return self.game.book[walking.WALKING_RULINGS].feet_a_turn

    def learn(self, known: KnownRoom) -> None:
        """Save a room to the party's map."""
        self.game.save(KNOWN_ROOMS, known)

    def tries(self, what: str, chance: str) -> bool:
        """Roll a chance, and keep the die for the small print."""
        at_most, sides = read_chance(chance)
        face = self.game.dice.die(sides)
        self._faces.setdefault(f"{what} {chance}", []).append(face)
        return face <= at_most

    def require_light(self, request: TakesTime) -> None:
        """See to the light before a move. With none, ask, unless the party has chosen a torch or the dark."""
        if burning_lights(self.game):
            self.walk = replace(self.walk, in_the_dark=False)
        elif request.light == "torch" or (request.light is None and self._keeps_light_going):
            self.light_torch()
        elif request.light == "none" or (self.game.bot_referees and not light_to_hand(self.game)):
            self.walk = replace(self.walk, in_the_dark=True)
        elif not self.walk.in_the_dark:
            dark: dict[str, Request] = {"Go on in the dark": replace(request, light="none")}
            if light_to_hand(self.game):
                raise Question(
                    "No light is burning.", {"Light a torch": replace(request, light="torch"), **dark}
                )
            raise Question("No light is burning, and nobody has a torch.", dark)

    @property
    def _keeps_light_going(self) -> bool:
        """Whether the next torch is lit unasked, as it is for players, to whom that is no choice."""
        return self.game.reveals_at_once and not self.walk.in_the_dark and bool(light_to_hand(self.game))

    def light_torch(self) -> None:
        """Light a torch, or else a lantern, and tell of it in this step. With neither, tell of that."""
        if (kind := light_to_hand(self.game)) is None:
            put_out_flames(self.game)
            self.events.append(CrawlNews("dark"))
            return
        run_within(self.game, LightTorch(kind=kind))
        self.events.append(CrawlNews("lit" if kind == "torch" else "lantern"))
        self.walk = replace(self.walk, in_the_dark=False)

    def spend(self, feet: int) -> bool:
        """Let the time pass that this distance takes. False if monsters come, or the light goes out."""
        if self.walk.fought:
            self.meeting = self.meeting and replace(self.meeting, surprise=Surprise())
            feet += self.a_turn
        self.walk = replace(self.walk, fought=False, feet=self.walk.feet + feet)
        if (turns := self.walk.feet // self.a_turn) <= 0:
            return True
        lit_for = walking.turns_of_light(burning_lights(self.game), turns, self.game.caller.now)
        checked = self.pass_turns(lit_for or turns)
        if checked.check:
            self._faces.setdefault(f"wanderers on a {checked.check.face}", []).extend(checked.faces)
        self.walk = replace(self.walk, feet=self.walk.feet - checked.turns * self.a_turn)
        has_gone_out = bool(lit_for and not burning_lights(self.game))
        if has_gone_out and self._keeps_light_going:
            self.events = [each for each in self.events if not isinstance(each, LightsOut)]
            self.light_torch()
            return not checked.met and self.spend(0)
        return not (checked.met or has_gone_out)

    def rest(self) -> bool:
        """Spend a turn at rest, and start the count to the next again. False if it is cut short."""
        is_quiet = self.spend(self.a_turn)
        self.walk = replace(self.walk, since_rest=0)
        return is_quiet

    def pass_turns(self, turns: int) -> walking.TurnsChecked:
        """Pass whole turns, until they are spent or monsters come."""
        game, floor = self.game, floor_of(self.room)
        visit = go_down(game, floor)
        lit_for = walking.turns_of_light(burning_lights(game), turns, game.caller.now)
        danger = _danger_of(game, floor)
        checked = walking.check_turns(
            turns, danger, game.book, game.dice, lit_for=lit_for, unchecked=visit.unchecked
        )
        change_visit(game, turns=visit.turns + checked.turns, unchecked=checked.unchecked)
        self.events += pass_time(game, checked.turns / game.book[CALENDAR].turns_a_day, "explore").told
        self._turns += checked.turns
        self.walk = replace(self.walk, since_rest=self.walk.since_rest + checked.turns)
        if checked.met:
            self._meet_wanderers()
        return checked

    def make_noise(self) -> bool:
        """Check once more for wanderers. False if they come."""
        if (danger := _danger_of(self.game, floor_of(self.room))) is None:
            return True
        check = self.game.book[walking.WANDERING_CHECKS][danger]
        face = self.game.dice.die(check.die)
        self._faces.setdefault(f"wanderers on a {check.face}", []).append(face)
        if face == check.face:
            self._meet_wanderers(heard=True)
        return face != check.face

    def gets_past(self, trap: Trap | None, *, by_hand: bool = False) -> bool:
        """Whether the party passes a trap unharmed.

        A known one is avoided, and one that springs becomes known. One on treasure is met `by_hand`.
        """
        game, known = self.game, self.known
        if trap is None or trap.name in known.traps:
            return True
        if not self.tries("trap springs", game.book[walking.WALKING_FIGURES].trap_springs):
            return True
        self.learn(replace(known, traps=(*known.traps, trap.name)))
        self.spring(trap, handlers_of(game) if by_hand else ())
        return False

    def bring_about(self, effect: Effect, who: str, headline: str) -> None:
        """Work an oddity's effect on someone, or on the room."""
        if effect.does == "noise":
            self.events.append(Worked(headline=headline))
            self.make_noise()
            return
        aim = Aim() if effect.reach in ("party", "place") else Aim(who)
        self.events.append(work(self.game, who, effect, Invocation(headline, "", 1, is_spell=False), aim))
        self.room = self.game.get(ROOMS.key_of(self.room)) or self.room

    def spring(self, trap: Trap, handlers: Sequence[Character] = ()) -> None:
        """Spring a trap on one who handles it, or of the front rank.

        With no roster, it only says what it does.
        """
        game, words = self.game, trap.effect or "A trap springs on {who}"
        party, effect = handlers or standing(game), effect_of_trap(trap, game.book)
        dose = roll_dose(effect, 1, game.book, game.dice) if effect else Dose()
        victim = game.dice.pick([each for each in party if each.rank == "front"] or party) if party else None
        against, told = (
            effect.peril if effect else trap.save,
            filled_in(words, who=victim.name if victim else "the first in line"),
        )
        if victim and effect:
            hurt = bring_on_character(game, victim, effect, dose, 1, by="a trap")
            condition = effect.condition if hurt.took_hold else ""
            self.events.append(
                TrapSprung(told, hurt.character, max(0, hurt.damage), against, hurt.save, condition)
            )
        else:
            self.events.append(TrapSprung(told, None, dose.damage, against, None))
        if dose.does == "noise":
            self.make_noise()
        elif dose.does in ("light", "darkness") and (news := WORKINGS[dose.does](game, dose)):
            self.events.append(news)

    def arrive(self, room: Room, heading: Heading | None = None, *, heard: bool = False) -> None:
        """Put the party in a room, spend any points that wait there, and roll for meeting its monsters."""
        game, came_from = self.game, self.room.address
        if came_from != room.address:
            scenes.note_dangers(game, self.room)
        if room.budget and room.on_entry is not None:
            room = Stocker(game, floor_of(room)).spend(room, room.on_entry)
        is_new = known_room(game, room.dungeon, room.address) is None
        self.room, self.whole = mark_entered(game, room), True
        self.events += sensed_in(game, self.room)
        self.events += as_was_told(game, self.room) if is_new else ()
        self.meeting = meet_in_room(game, room, heading, heard=heard) if room.living else None
        self.walk = replace(self.walk, came_from=None if came_from == room.address else came_from)

    def save_room(self, room: Room) -> None:
        """Store a change to the party's room, and go on with the room as changed."""
        self.room = self.game.save(ROOMS, room)

    def outcome(
        self,
        *,
        checked: walking.TurnsChecked | None = None,
        occupancy: OccupancyRoll | None = None,
        stocked: bool = False,
    ) -> Outcome:
        """Save the step, and report it."""
        game, room, row = self.game, self.room, self._bought.row if self._bought else None
        change_visit(game, walk=self.walk, last_at=game.caller.now)
        change_situation(game, meeting=self.meeting)
        scene = scenes.scene_of(game)
        assert scene
        step = CrawlStep(
            scene=scene,
            events=tuple(self.events),
            whole=self.whole,
            wanderers_came=self._wanderers_came,
            happening=row.text if row else "",
            turns=self._turns,
            working=tuple(
                f"{what} ({', '.join(map(str, faces))})" for what, faces in self._faces.items() if faces
            ),
            loot=self.loot,
            bought=self._bought,
            checked=checked,
            occupancy=occupancy,
            stocked=stocked,
        )
        seen = scenes.as_seen(scene, whole=self.whole) if self.whole or self._wanderers_came else None
        told = tuple(filter(None, (*self.events, loot_as_seen(self.loot))))
        on_reveal: Request | None = None if seen is None else RevealFoes(scenes.wanderers_left(game))
        if seen and self.whole:
            on_reveal = scenes.RevealScene(dungeon=room.dungeon, at=room.address, creatures=seen.creatures)
        happening = row_for_players(game, row) if row else ""
        reveal = StepSeen(told, seen, happening) if told or seen or happening else None
        return Outcome(secret=step, reveal=reveal, on_reveal=on_reveal, witnessed=True)

    def _meet_wanderers(self, *, heard: bool = False) -> None:
        self._bought, meeting = meet_wanderers(self.game, floor_of(self.room), heard=heard)
        self.meeting, self._wanderers_came = meeting or self.meeting, meeting is not None


def _danger_of(game: Game, floor: Floor) -> walking.Danger | None:
    """The danger that the referee last gave a level, or else the usual one.

    Nothing wanders in a small site.
    """
    level = level_of(game, floor)
    if level.danger or level.quiet:
        return level.danger
    return "unsafe" if game.setting(DUNGEON_TIME) == "shadowdark" else "1974"
