"""Who can be talked to, the roll for it, what gifts and tolls cost, and what is said."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules import BESTIARY, Creature, Dice, broad_kind, fold, has_moods
from bot.rules.colour.stories import can_talk, listed
from bot.rules.encounters.approach import Reaction, roll_reaction
from bot.rules.foes import Foes
from bot.rules.limits import Count
from bot.rules.tables import Rulebook, TableSpec, grouped, rows_as
from bot.rules.talk.attitudes import TALK_FIGURES, Attitude, middle_row, moved_to, row_now, row_of
from bot.rules.words import roughly

Occasion = Literal["attacks", "hostile", "uncertain", "friendly", "paid", "questioned", "released"]
Matter = Literal[
    "trap",
    "hoard",
    "door",
    "friends",
    "monsters",
    "stairs",
    "lair",
    "riches",
    "home",
    "dungeon",
    "bearings",
    "nothing",
]


class Gift(Struct, frozen=True):
    gift: Literal["gold", "food"]
    gold: Count = 0  # for each of their Hit Dice
    talkers: int | None = None  # what it adds to the roll. With none, they have no use for it
    beasts: int | None = None


class SpeechRow(Struct, frozen=True):
    when: Occasion
    whose: str = field(name="for")
    speech: str


class TellingRow(Struct, frozen=True):
    about: Matter
    telling: str


GIFTS = TableSpec("talk-gifts", rows_as(Gift))
SPEECH = TableSpec("talk-speech", grouped(SpeechRow, "when"))
TELLINGS = TableSpec("talk-tellings", grouped(TellingRow, "about"))


def spokesman(foes: Sequence[Foes], book: Rulebook) -> Creature | None:
    """The kind that answers for a group: the first that talks, or else that has moods.

    The mindless have none.
    """
    kinds = [kind for each in foes if (kind := book[BESTIARY].get(each.creature)) and has_moods(kind, book)]
    return next((kind for kind in kinds if can_talk(kind, book)), next(iter(kinds), None))


def price_for(foes: Sequence[Foes], a_hit_die: int, book: Rulebook) -> int:
    """A toll or a gift in gold, by a group's Hit Dice and in round figures."""
    kinds = ((each, book[BESTIARY].get(each.creature)) for each in foes)
    hit_dice = sum(each.count * (each.hit_dice or kind.hit_dice[0]).count for each, kind in kinds if kind)
    return max(roughly(hit_dice * a_hit_die), book[TALK_FIGURES].least_price)


def bonus_of(gift: Gift, creature: Creature, book: Rulebook) -> int | None:
    """What a gift adds to the roll with this kind. None if they have no use for it."""
    return gift.talkers if can_talk(creature, book) else gift.beasts


def roll_talk(
    attitude: Attitude, modifier: int, day: int, book: Rulebook, dice: Dice, *, with_gift: bool = False
) -> tuple[Attitude, Reaction]:
    """Roll reaction again, adding one for each row that they stand above the middle, or less one below.

    The result is their attitude from now on, but a gift never makes it worse.
    """
    before = row_now(attitude, day, book)
    rolled = roll_reaction(book, dice, modifier + before - middle_row(book))
    row = max(row_of(rolled, book), before) if with_gift else row_of(rolled, book)
    return replace(moved_to(attitude, row, day, book), spoken=True), rolled


def speeches(creature: Creature, when: Occasion, book: Rulebook) -> list[str]:
    """What a creature might say: the lines for its own name, with those for its kind. A beast only acts."""
    names = {fold(creature.name), broad_kind(creature, book)}
    if not can_talk(creature, book):
        names = {fold(creature.name), "animals"}
    return [row.speech for row in book[SPEECH].get(when, ()) if names & listed(row.whose)]
