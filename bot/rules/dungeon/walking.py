"""A party on foot in a dungeon: what is remembered from room to room, and the dice for doors and ears."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.rules.colour.stories import Story
from bot.rules.dungeon.rooms import Address
from bot.rules.encounters.approach import Surprise
from bot.rules.encounters.matrix import Ground
from bot.rules.encounters.reaction import Reaction
from bot.rules.foes import Foes
from bot.rules.limits import Count, Positive
from bot.rules.party.characters import Character
from bot.rules.tables import ChanceText, DiceText, Rulebook, TableSpec, figures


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


def chance_to_force(party: Sequence[Character], book: Rulebook) -> str:
    all_small = party and all(each.role == "halfling" for each in party)
    return book[WALKING_FIGURES].small_folk_force if all_small else book[WALKING_FIGURES].force


def chance_to_find_door(party: Sequence[Character], book: Rulebook) -> str:
    has_elf = any(each.role == "elf" for each in party)
    return book[WALKING_FIGURES].elves_secret_door if has_elf else book[WALKING_FIGURES].secret_door


def chance_to_hear(party: Sequence[Character], book: Rulebook) -> str:
    keen = any(each.role in ("dwarf", "elf", "halfling") for each in party)
    return book[WALKING_FIGURES].demihumans_listen if keen else book[WALKING_FIGURES].listen
