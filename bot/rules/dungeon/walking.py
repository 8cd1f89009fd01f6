"""A party on foot in a dungeon: what it remembers, how its time passes, and what it meets."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import BESTIARY, Creature, CreatureKind, Dice, Refusal, broad_kind, has_moods, steady_dice
from bot.rules.colour.stories import Story
from bot.rules.dice import read_chance
from bot.rules.dungeon.purchase import DieSides, RoomGroup
from bot.rules.dungeon.rooms import Address, Room
from bot.rules.encounters.approach import Reaction, Surprise, roll_reaction, roll_surprise
from bot.rules.encounters.matrix import Ground
from bot.rules.fight.attacks import Edition, read_harms
from bot.rules.foes import Foes
from bot.rules.limits import Count, Positive
from bot.rules.party.characters import Character
from bot.rules.party.thieves import best_thief, skills_of
from bot.rules.tables import ChanceText, DiceText, Rulebook, Table, TableSpec, figures, grouped, rows_as

Danger = Literal["1974", "unsafe", "risky", "deadly"]
LightKind = Literal["torch", "lantern"]
_Figure = Annotated[int, Meta(ge=1, le=100_000)]


class ExploringFigures(Struct, frozen=True):
    distance: DiceText
    torch_turns: _Figure
    torch_minutes: _Figure
    lantern_turns: _Figure = 24


class WanderingCheck(Struct, frozen=True):
    danger: str
    every: _Figure
    die: DieSides
    face: _Figure

    @property
    def chance(self) -> Fraction:
        """The chance that one check brings monsters."""
        return Fraction(1, self.die)


class Light(Struct, frozen=True, omit_defaults=True):
    """A torch or a lantern. It burns either for `turns` more turns, or `until` a real time."""

    id: int
    bearer: str = ""
    turns: int = 0
    until: Annotated[float, Meta(ge=0, le=1e11)] = 0
    kind: LightKind = "torch"
    magic: bool = False  # and so neither kind
    lasting: bool = False  # for good

    def burns(self, now: float) -> bool:
        """Whether it is still alight at a real time."""
        return self.lasting or self.turns > 0 or self.until > now

    def after(self, turns: int) -> "Light":
        """The light with so many turns burnt. One that goes by real time is unchanged."""
        return replace(self, turns=max(self.turns - turns, 0))


class TurnsChecked(Struct, frozen=True):
    """Turns that passed and their wandering checks, up to the one in which something came."""

    turns: int
    faces: tuple[int, ...]
    check: WanderingCheck | None  # the one in force at the end
    met: bool
    unchecked: int  # turns since the last check


def _read_checks(table: Table) -> dict[str, WanderingCheck]:
    checks = {row.danger: row for row in rows_as(WanderingCheck)(table)}
    for danger in (*get_args(Danger), "dark"):
        if danger not in checks:
            raise Refusal(f"In {table.name}, there is no row for {danger}.")
        if checks[danger].face > checks[danger].die:
            raise Refusal(f"In {table.name}, the die for {danger} has no such face.")
    return checks


EXPLORING_FIGURES = TableSpec("exploring-figures", figures(ExploringFigures))
WANDERING_CHECKS = TableSpec("wandering-checks", _read_checks)


def check_turns(
    turns: int, danger: Danger | None, book: Rulebook, dice: Dice, *, lit_for: int, unchecked: int = 0
) -> TurnsChecked:
    """Check one turn or more, the first `lit_for` of them by light, and stop if monsters come.

    With no `danger`, none can.
    """
    if danger is None:
        return TurnsChecked(turns, (), None, met=False, unchecked=0)
    faces = []
    for turn in range(1, turns + 1):
        check = book[WANDERING_CHECKS]["dark" if turn > lit_for and danger != "1974" else danger]
        unchecked += 1
        if unchecked >= check.every:
            unchecked = 0
            faces.append(dice.die(check.die))
            if faces[-1] == check.face:
                return TurnsChecked(turn, tuple(faces), check, met=True, unchecked=0)
    return TurnsChecked(turns, tuple(faces), check, met=False, unchecked=unchecked)


def turns_of_light(lights: Sequence[Light], turns: int, now: float) -> int:
    """How many of the next `turns` have light."""
    return sum(any(light.after(turn).burns(now) for light in lights) for turn in range(turns))


class WalkingFigures(Struct, frozen=True):
    force: ChanceText
    small_folk_force: ChanceText
    secret_door: ChanceText
    elves_secret_door: ChanceText
    listen: ChanceText
    demihumans_listen: ChanceText
    trap_springs: ChanceText
    rest_one_in: Positive
    surprised_feet: DiceText


class WalkingRulings(Struct, frozen=True):
    feet_a_turn: Positive
    stairs_feet: Positive
    door_sticks: ChanceText
    deadly_times: Positive


class Meeting(Struct, frozen=True, omit_defaults=True):
    """How the party came upon the monsters that it faces."""

    surprise: Surprise
    feet: int
    reaction: Reaction | None  # None for the mindless
    foes: tuple[Foes, ...] = ()  # with none, they are the room's own
    story: Story = Story()
    ground: Ground | None = None  # outdoors, if the party could slip away over it
    site: Foes | None = None  # whose treasure is within reach


class Walk(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a visit keeps while the party goes from door to door."""

    entrance: Address | None = None  # if it came in by one
    came_from: Address | None = None
    feet: int = 0  # walked since the last turn passed. Below 0, a move was paid for and then cut short
    since_rest: Count = 0  # turns
    fought: bool = False  # a fight's turn has yet to pass
    in_the_dark: bool = False  # the referee was asked, and goes on with no torch
    blocked: Address | None = None  # where a door that has just held leads
    onward: Address | Literal["out"] | Count = 0  # where a move that was cut short led, or its turns


WALKING_FIGURES = TableSpec("walking-figures", figures(WalkingFigures))
WALKING_RULINGS = TableSpec("walking-rulings", figures(WalkingRulings))


def is_rest_due(walk: Walk, book: Rulebook) -> bool:
    """Whether the party's next turn should be one of rest."""
    return walk.since_rest >= book[WALKING_FIGURES].rest_one_in - 1


def chance_to_force(party: Sequence[Character], book: Rulebook) -> str:
    """The party's chance to force a door, which is the small folk's if all are halflings."""
    all_small = party and all(each.role == "halfling" for each in party)
    return book[WALKING_FIGURES].small_folk_force if all_small else book[WALKING_FIGURES].force


def chance_to_find_door(party: Sequence[Character], book: Rulebook) -> str:
    """The party's chance to find a secret door, which is the elves' if it has one."""
    has_elf = any(each.role == "elf" for each in party)
    return book[WALKING_FIGURES].elves_secret_door if has_elf else book[WALKING_FIGURES].secret_door


def chance_to_hear(party: Sequence[Character], book: Rulebook) -> str:
    """The party's chance to hear through a door: the best of a man's, a demihuman's and a thief's."""
    keen = any(each.role in ("dwarf", "elf", "halfling") for each in party)
    chances = [book[WALKING_FIGURES].demihumans_listen if keen else book[WALKING_FIGURES].listen]
    if thief := best_thief(party, book):
        chances.append(skills_of(thief, book).hear)
    return max(chances, key=lambda each: Fraction(*read_chance(each)))


Threat = Literal["", "dangerous", "deadly"]  # nothing is ever called safe


class SignRow(Struct, frozen=True):
    kind: CreatureKind
    warning: str
    sound: str = ""


SIGNS = TableSpec("monster-signs", grouped(SignRow, "kind"))


def roll_meeting(
    groups: Iterable[RoomGroup],
    book: Rulebook,
    dice: Dice,
    *,
    width: int | None = None,
    heard: bool = False,
    kept: Reaction | None = None,
) -> Meeting:
    """Roll surprise, distance and reaction, in a room `width` feet across or else in a corridor.

    Monsters that have `heard` cannot be surprised. A reaction that they have `kept` is not rolled again.
    """
    rolled = roll_surprise(book, dice)
    surprise = Surprise(rolled.party, rolled.monsters and not heard)
    is_close = surprise.party or surprise.monsters
    feet = dice.roll(book[WALKING_FIGURES].surprised_feet if is_close else book[EXPLORING_FIGURES].distance)
    has_mood = any(has_moods(each, book) for each in _creatures(groups, book))
    reaction = (kept or roll_reaction(book, dice)) if has_mood else None
    return Meeting(surprise, min(feet, width or feet), reaction)


def levels_in(party: Iterable[Character]) -> int:
    """A party's levels added up. One with a class and no level counts as the first."""
    return sum(each.level or bool(each.role) for each in party)


def hit_dice_in(groups: Iterable[RoomGroup]) -> float:
    """Some monsters' Hit Dice added up."""
    return sum(each.count * each.hit_dice.count / (2 if each.hit_dice.half else 1) for each in groups)


def threat_by_numbers(hit_dice: float, levels: int, book: Rulebook) -> Threat:
    """How dangerous so many Hit Dice are to so many levels."""
    if hit_dice >= levels * book[WALKING_RULINGS].deadly_times:
        return "deadly"
    return "dangerous" if hit_dice > levels else ""


def threat_of(groups: Sequence[RoomGroup], levels: int, edition: Edition, book: Rulebook) -> Threat:
    """How dangerous monsters are to a party, by Hit Dice against its levels and by any dire power."""
    if not levels:
        return ""
    is_dire = any(_is_dire(each, edition) for each in _creatures(groups, book))
    return "deadly" if is_dire else threat_by_numbers(hit_dice_in(groups), levels, book)


def weapons_needed(groups: Iterable[RoomGroup], edition: Edition, book: Rulebook) -> str:
    """What it takes to hurt all of some monsters: "magic", "silver", or nothing special."""
    needs = [read_harms(each.hurt_by, edition).keys() for each in _creatures(groups, book)]
    if any("magic" in each and "silver" not in each for each in needs):
        return "magic"
    return "silver" if any("silver" in each for each in needs) else ""


def warning_from(room: Room, book: Rulebook) -> str:
    """A sign that warns of a room's monsters, or nothing. It is the same for as long as they are."""
    return next((row.warning for row in _signs(room, book)), "")


def sound_from(room: Room, book: Rulebook) -> str:
    """What a listener could hear of a room's monsters. Empty if there are none, or all are silent."""
    return next((row.sound for row in _signs(room, book) if row.sound), "")


def _signs(room: Room, book: Rulebook) -> list[SignRow]:
    dice = steady_dice(room.dungeon, room.level, room.label, room.stocking)
    return [dice.pick(book[SIGNS][broad_kind(each, book)]) for each in _creatures(room.groups, book)]


def _creatures(groups: Iterable[RoomGroup], book: Rulebook) -> list[Creature]:
    return [creature for each in groups if each.count and (creature := book[BESTIARY].get(each.creature))]


def _is_dire(creature: Creature, edition: Edition) -> bool:
    """Whether a creature drains, petrifies, breathes, or needs silver or magic."""
    effects = " ".join(f"{attack.effect} {attack.manner}" for attack in creature.attacks_in(edition))
    needs = read_harms(creature.hurt_by, edition).keys()
    return any(each in effects for each in ("drain", "stone", "breath")) or not needs.isdisjoint(
        {"silver", "magic"}
    )
