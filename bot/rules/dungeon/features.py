"""What a room holds besides monsters: treasure, traps, oddities, keys and dressing.

Also the special rooms, and how much floor a crowd takes.
"""

from collections.abc import Sequence
from math import ceil, pi
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.rules import BESTIARY, Creature, CreatureKind, Dice, broad_kind, limits, sentence
from bot.rules.dungeon.purchase import RULINGS, STOCKING_FIGURES, DieSides, StockingMethod, roll_group
from bot.rules.dungeon.rooms import Cache, Oddity, Room, Trap
from bot.rules.fight.numbers import Peril
from bot.rules.limits import Positive
from bot.rules.magic.effects import Effect, can_be_ruled_on, can_be_worked, effect_called
from bot.rules.notation import read_formula
from bot.rules.tables import (
    ChanceText,
    DiceText,
    Rulebook,
    TableSpec,
    figures,
    filled_in,
    grouped,
    rolled_text,
    rows_as,
)
from bot.rules.treasure.hoards import lair_hoard, room_hoard

FEWEST_ROOMS, MOST_ROOMS = 5, 200

_CLASSES = ("talkers", "animals", "undead", "mindless")
_CLASS_OF: dict[CreatureKind, str] = {
    "beasts": "animals",
    "flyers": "animals",
    "swimmers": "animals",
    "undead": "undead",
    "mindless": "mindless",
}


class RoomRulings(Struct, frozen=True):
    rooms: Annotated[int, Meta(ge=FEWEST_ROOMS, le=MOST_ROOMS)]
    small: DiceText
    medium: DiceText
    large: DiceText
    men_a_square: Positive
    large_from: Positive
    feature_die: DieSides
    refill: ChanceText = "1-in-6"

    def sizes_holding(self, squares: int) -> list[str]:
        """The sizes of room that could have so many squares, the smallest first."""
        smaller = (("small", self.small), ("medium", self.medium))
        return [*(size for size, dice in smaller if squares <= read_formula(dice).bounds()[1]), "large"]


class TrapRow(Struct, frozen=True):
    level: Positive  # the shallowest that it is found on
    name: str
    sign: str = ""
    effect: str = ""
    damage: DiceText = ""
    save: Peril | None = None


class CacheRow(Struct, frozen=True):
    kept: Literal["hidden", "locked", "trapped"]
    where: str


class KeyRow(Struct, frozen=True):
    key: str
    where: str


class SharingRow(Struct, frozen=True):
    kinds: str
    reason: str


class RefillRow(Struct, frozen=True):
    whose: Literal["talkers", "animals", "undead", "mindless"] = field(name="class")
    sign: str


ROOM_RULINGS = TableSpec("room-rulings", figures(RoomRulings))
ROOM_TRAPS = TableSpec("room-traps", rows_as(TrapRow))
TREASURE_TRAPS = TableSpec("treasure-traps", rows_as(TrapRow))
ODDITIES = TableSpec("room-oddities", rows_as(Oddity))
CACHES = TableSpec("treasure-caches", rows_as(CacheRow))
KEYS = TableSpec("dungeon-keys", rows_as(KeyRow))
SHARING = TableSpec("shared-rooms", grouped(SharingRow, "kinds"))
ROOM_DRESSING = TableSpec("dungeon-dressing", rolled_text)
REFILL_SIGNS = TableSpec("refill-signs", grouped(RefillRow, "whose"))
TRIBES = TableSpec("orc-tribes", rolled_text)


def class_of(creature: Creature, book: Rulebook) -> str:
    """Whether a creature counts among talkers, animals, the undead or the mindless."""
    return _CLASS_OF.get(broad_kind(creature, book), "talkers")


def effect_of_trap(trap: Trap, book: Rulebook) -> Effect | None:
    """What a trap does: its own damage and save, and whatever a row of effects adds."""
    row, damage = effect_called(trap.name, book), "".join(trap.damage.split())
    if row is None or not damage:
        return Effect(trap.name[: limits.NAME_LENGTH], damage=damage, save=trap.save or "") if damage else row
    return replace(row, reach="self", damage=damage, heals="", save=trap.save or row.save)


def effect_of_oddity(oddity: Oddity, book: Rulebook) -> Effect | None:
    """What comes of meddling, if a row of effects has it.

    A house rule's other words overrule a shipped row.
    """
    return effect_called(oddity.thing, book, reworded=oddity not in Rulebook(book.shipped)[ODDITIES])


def oddities_given_out(book: Rulebook) -> list[Oddity]:
    """The oddities that a new room may have."""
    return [
        each
        for each in book[ODDITIES]
        if can_be_ruled_on(book) or can_be_worked(effect_of_oddity(each, book))
    ]


def squares_filled(room: Room, book: Rulebook) -> int:
    """How many squares a room's monsters take up. A large one counts as a man for each Hit Die."""
    rulings, men = book[ROOM_RULINGS], 0
    for group in room.living.values():
        creature = book[BESTIARY].get(group.creature)
        is_large = group.hit_dice.count >= rulings.large_from and not group.age
        is_manlike = creature is None or broad_kind(creature, book) in ("men", "undead")
        men += group.count * (group.hit_dice.count if is_large and not is_manlike else 1)
    return ceil(men / rulings.men_a_square)


def spills_out(room: Room, book: Rulebook) -> bool:
    """Whether a room's monsters, if there are several, need more floor than it has."""
    if room.space is None or room.head_count < 2:
        return False
    return squares_filled(room, book) > ceil(room.space.area * (pi / 4 if room.space.walls == "round" else 1))


def with_features(rooms: Sequence[Room], book: Rulebook, dice: Dice) -> list[Room]:
    """The rooms with a trap or an oddity in some of the unoccupied, no two alike while the tables last."""
    furnished, used, oddities = [], set[object](), oddities_given_out(book)
    for room in rooms:
        may_roll = not (room.occupied or room.written or room.locked or room.trap or room.oddity)
        face = dice.die(book[ROOM_RULINGS].feature_die) if may_roll else 0
        if face == 1:
            room = replace(room, trap=_trap(book[ROOM_TRAPS], room.level, dice, used))
        elif face == 2 and oddities:
            used.add(oddity := dice.pick([each for each in oddities if each not in used] or oddities))
            room = replace(room, oddity=oddity)
        furnished.append(room)
    return furnished


def explained(room: Room, book: Rulebook, dice: Dice) -> Room:
    """The room with how its treasure is kept if unguarded, or why its kinds of monster are together."""
    if room.hoard and not (room.occupied or room.cache or room.authored):
        row = dice.pick(book[CACHES])
        trap = _trap(book[TREASURE_TRAPS], room.level, dice, set()) if row.kept == "trapped" else None
        return replace(room, cache=Cache(row.kept, row.where, trap))
    kinds = {group.creature: book[BESTIARY].get(group.creature) for group in room.living.values()}
    creatures = [each for each in kinds.values() if each]
    if len(creatures) < 2 or room.sharing or room.authored:
        return room
    first, *others = creatures
    reasons = (sentence(_why(first, each, book, dice)) for each in others)
    return replace(room, sharing=". ".join(filter(None, reasons)))


def with_signs_of_newcomers(room: Room, book: Rulebook, dice: Dice) -> Room:
    """A room that has filled again, with a line that shows it."""
    creature = next((book[BESTIARY].get(each.creature) for each in room.living.values()), None)
    rows = book[REFILL_SIGNS].get(class_of(creature, book)) if creature else None
    return replace(room, dressing=dice.pick(rows).sign) if rows else room


def roll_key(book: Rulebook, dice: Dice) -> str:
    """Roll what a key looks like and where it lies, as one phrase."""
    return f"{dice.pick(book[KEYS]).key}, {dice.pick(book[KEYS]).where}"


def _trap(rows: Sequence[TrapRow], level: int, dice: Dice, used: set[object]) -> Trap:
    shallow_enough = [row for row in rows if row.level <= level] or rows
    used.add(row := dice.pick([each for each in shallow_enough if each not in used] or shallow_enough))
    return Trap(row.name, row.sign, row.effect, row.damage, row.save)


def _why(first: Creature, second: Creature, book: Rulebook, dice: Dice) -> str:
    classed = [(class_of(each, book), each) for each in (first, second)]
    (one_class, one), (other_class, other) = sorted(classed, key=lambda each: _CLASSES.index(each[0]))
    rows = book[SHARING].get(f"{one_class} {other_class}")
    return filled_in(dice.pick(rows).reason, one=f"the {one.many}", other=f"the {other.many}") if rows else ""


def furnish(room: Room, method: StockingMethod, book: Rulebook, dice: Dice, *, dressing: bool) -> Room:
    """Roll for treasure, unless some is still lying there. A room left with nothing is dressed."""
    chance = method.treasure if room.occupied else book[STOCKING_FIGURES].unguarded_treasure
    if not room.has_treasure and dice.happens(chance):
        return replace(room, hoard=room_hoard(room.level, book, dice))
    if dressing and not (room.occupied or room.has_treasure or room.feature or room.dressing):
        return replace(room, dressing=book[ROOM_DRESSING].roll(dice))
    return room


def orc_base(room: Room, tribe: str, book: Rulebook, dice: Dice) -> Room:
    """The room as the home of a whole tribe, with the hoard of a lair. With no `tribe`, one is rolled."""
    tribe = tribe or book[TRIBES].roll(dice)
    creature = book[BESTIARY][book[RULINGS].base_creature]
    count = limits.group_size(dice.roll(creature.number))
    return replace(
        room,
        groups=(replace(roll_group(creature, count, book, dice), led=True),),
        hoard=lair_hoard(creature, count, book, dice) or None,
        feature=f"Home base of the {tribe} {creature.many}",
    )


def trove(room: Room, book: Rulebook, dice: Dice) -> Room:
    """The room with a special trove: the richest of several hoards rolled as for a deeper level."""
    rulings = book[RULINGS]
    hoards = [room_hoard(room.level + rulings.trove_depth, book, dice) for _ in range(rulings.trove_rolls)]
    return replace(room, hoard=max(hoards, key=lambda hoard: hoard.value), feature="A special trove")
