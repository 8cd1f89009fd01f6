"""What is kept of a town, and of the jobs that a party has taken there."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.play import atlas
from bot.rules import Coord
from bot.rules.colour.towns import TownLife
from bot.rules.world.jobs import Job


class Town(Struct, frozen=True, omit_defaults=True):
    """A settlement's life and jobs. They are kept from the first visit, to be the same at the next."""

    at: Coord
    life: TownLife
    jobs: tuple[Job, ...] = ()  # with any that are over, until each party that took them has heard
    offered: int = 0  # the last job's id
    told: bool = False  # players have been shown it
    shadow: str = ""  # the dungeon whose master troubles it
    relief: str = ""  # how it has changed since the last such master fell

    def job(self, number: int) -> Job | None:
        """The job with this id, if it still has it."""
        return next((each for each in self.jobs if each.id == number), None)

    def with_job(self, job: Job) -> "Town":
        """The town with a job, in place of any with its id."""
        jobs = tuple({each.id: each for each in (*self.jobs, job)}.values())
        return replace(self, jobs=jobs, offered=max(self.offered, job.id))


class JobMark(NamedTuple):
    """Which job of which town."""

    town: Coord
    number: int


class Undertaken(Struct, frozen=True, omit_defaults=True):
    """The jobs that a party has taken, and those that it has done, taken or not."""

    taken: tuple[JobMark, ...] = ()
    done: tuple[JobMark, ...] = ()

    def merged(self, other: "Undertaken") -> "Undertaken":
        """The jobs of two parties that rejoin."""
        return Undertaken(
            tuple(dict.fromkeys(self.taken + other.taken)), tuple(dict.fromkeys(self.done + other.done))
        )

    def without(self, mark: JobMark) -> "Undertaken":
        """The jobs, less one that is over."""
        return Undertaken(
            *(tuple(each for each in marks if each != mark) for marks in (self.taken, self.done))
        )


TOWNS = Shelf("town", Town, key=lambda town: [town.at], refers=lambda town: [atlas.HEXES.at(town.at)])
UNDERTAKEN = Shelf("undertaken", Undertaken, owner="party", merge=Undertaken.merged)


def undertaken_by(game: Game) -> Undertaken:
    """The party's jobs."""
    return game.get(UNDERTAKEN.at()) or Undertaken()


def keep_undertaken(game: Game, jobs: Undertaken) -> None:
    """Store the party's jobs, or with none their absence."""
    if jobs == Undertaken():
        game.delete(UNDERTAKEN.at())
    else:
        game.save(UNDERTAKEN, jobs)
