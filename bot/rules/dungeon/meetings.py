"""Monsters met underground: surprise and distance, how dangerous they are, and what gives them away."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from bot.rules.bestiary import BESTIARY, Creature
from bot.rules.creature_kinds import CreatureKind, broad_kind, has_moods
from bot.rules.dice import Dice, steady_dice
from bot.rules.dungeon.exploring import EXPLORING_FIGURES
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Room
from bot.rules.dungeon.walking import WALKING_FIGURES, WALKING_RULINGS, Meeting
from bot.rules.encounters.approach import Surprise, roll_surprise
from bot.rules.encounters.reaction import roll_reaction
from bot.rules.fight.attacks import Edition, read_harms
from bot.rules.party.characters import Character
from bot.rules.tables import Rulebook, TableSpec, grouped

Threat = Literal["", "dangerous", "deadly"]  # nothing is ever called safe


class SignRow(Struct, frozen=True):
    kind: CreatureKind
    warning: str
    sound: str = ""


SIGNS = TableSpec("monster-signs", grouped(SignRow, "kind"))


def roll_meeting(
    groups: Iterable[RoomGroup], book: Rulebook, dice: Dice, *, width: int | None = None, heard: bool = False
) -> Meeting:
    """In a room `width` feet across, or in a corridor. Monsters that have `heard` cannot be surprised."""
    rolled = roll_surprise(book, dice)
    surprise = Surprise(rolled.party, rolled.monsters and not heard)
    is_close = surprise.party or surprise.monsters
    feet = dice.roll(book[WALKING_FIGURES].surprised_feet if is_close else book[EXPLORING_FIGURES].distance)
    has_mood = any(has_moods(each, book) for each in _creatures(groups, book))
    return Meeting(surprise, min(feet, width or feet), roll_reaction(book, dice) if has_mood else None)


def threat_of(
    groups: Sequence[RoomGroup], party: Iterable[Character], edition: Edition, book: Rulebook
) -> Threat:
    levels = sum(each.level or bool(each.role) for each in party)
    if not levels:
        return ""
    hit_dice = sum(each.count * each.hit_dice.count / (2 if each.hit_dice.half else 1) for each in groups)
    if hit_dice >= levels * book[WALKING_RULINGS].deadly_times:
        return "deadly"
    if any(_is_dire(each, edition) for each in _creatures(groups, book)):
        return "deadly"
    return "dangerous" if hit_dice > levels else ""


def warning_from(room: Room, book: Rulebook) -> str:
    """The same for as long as its monsters are."""
    return next((row.warning for row in _signs(room, book)), "")


def sound_from(room: Room, book: Rulebook) -> str:
    return next((row.sound for row in _signs(room, book) if row.sound), "")


def _signs(room: Room, book: Rulebook) -> list[SignRow]:
    dice = steady_dice(room.dungeon, room.level, room.label, room.stocking)
    return [dice.pick(book[SIGNS][broad_kind(each, book)]) for each in _creatures(room.groups, book)]


def _creatures(groups: Iterable[RoomGroup], book: Rulebook) -> list[Creature]:
    return [creature for each in groups if each.count and (creature := book[BESTIARY].get(each.creature))]


def _is_dire(creature: Creature, edition: Edition) -> bool:
    """It drains, petrifies, or needs silver or magic."""
    effects = " ".join(attack.effect for attack in creature.attacks_in(edition))
    needs = read_harms(creature.hurt_by, edition).keys()
    return "drain" in effects or "stone" in effects or not needs.isdisjoint({"silver", "magic"})
