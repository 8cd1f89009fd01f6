"""A job: what a patron wants done at a real place, how dangerous that is, and what it pays."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from bot.rules import Coord, Creature
from bot.rules.colour.country import COLOUR_FIGURES
from bot.rules.dungeon.features import class_of
from bot.rules.dungeon.rooms import Depth
from bot.rules.limits import Count, Percent, Positive
from bot.rules.tables import Rulebook, TableSpec, figures, grouped, texts
from bot.rules.words import roughly

# To clear a place, to rescue someone from it, to fetch a thing from it, or to get down it.
Task = Literal["menace", "prisoners", "hoard", "dungeon"]


class JobFigures(Struct, frozen=True):
    jobs: Positive
    suitable: Count
    new_party: Positive
    days: Positive
    days_a_hex: Count
    gold_a_hex: Count
    least_reward: Count
    dungeon_hit_dice: Positive
    most_sites: Positive
    haven_percent: Percent
    haven_evasion: Percent
    bounty: Count


class PitchRow(Struct, frozen=True):
    about: Task
    hook: str
    whose: Literal["", "talkers", "animals", "undead"] = field(default="", name="for")


class FaredRow(Struct, frozen=True):
    danger: Literal["fair", "dangerous", "deadly"]
    line: str


JOB_FIGURES = TableSpec("job-figures", figures(JobFigures))
PITCHES = TableSpec("town-hooks", grouped(PitchRow, "about"))
JOB_THINGS = TableSpec("job-things", texts)
LAST_PARTY = TableSpec("job-last-party", grouped(FaredRow, "danger"))


class Lead(Struct, frozen=True, omit_defaults=True):
    """What is to be done, and the real lair or dungeon where."""

    about: Task
    at: Coord
    lair: int | None = None
    dungeon: str = ""
    level: Depth = 1  # to get down to

    @property
    def place(self) -> tuple[int | None, str]:
        """What is the same for any two leads to one place."""
        return self.lair, self.dungeon


class Job(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One job of one town."""

    id: int  # no other job of its town has had it
    lead: Lead
    pitch: str
    patron: str = ""
    who: str = ""  # the creatures, in the plural
    sought: str = ""  # the captive, or the thing to fetch
    reward: Count = 0
    last_day: Count = 0  # none until its terms are set
    fared: str = ""  # how the last party did
    firm: bool = False  # it is never withdrawn to make room for one that suits the party
    done_on: Count | None = None
    ruled: bool = False  # it was done by the referee's word or the captors', whatever the world says
    closed: bool = False  # it has been paid or dropped


def pitches_for(task: Task, creature: Creature | None, book: Rulebook) -> Sequence[PitchRow]:
    """The pitches that fit a task and its creatures. If none is for their class, any will do."""
    rows, own = book[PITCHES][task], class_of(creature, book) if creature else ""
    return [row for row in rows if row.whose in ("", "animals" if own == "mindless" else own)] or rows


def reward_for(hit_dice: float, hexes: int, book: Rulebook) -> int:
    """What a patron pays, by all the Hit Dice to be faced and the hexes to be crossed."""
    gold = hit_dice * book[COLOUR_FIGURES].reward_a_hit_die + hexes * book[JOB_FIGURES].gold_a_hex
    return max(roughly(int(round(gold, -1))), book[JOB_FIGURES].least_reward)


def last_day_for(today: int, hexes: int, book: Rulebook) -> int:
    """The day by which a job that is offered today must be done."""
    return today + book[JOB_FIGURES].days + hexes * book[JOB_FIGURES].days_a_hex
