"""Lairs, and the bands that roam from them."""

from msgspec import Struct

from bot.rules.grid import Coord, Direction


class Band(Struct, frozen=True, omit_defaults=True):
    size: int
    miles: int | None  # from the lair; None if it is over a day away
    direction: Direction


class Lair(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Once it is `found`, players may know its place, name and creature."""

    id: int
    at: Coord
    creature: str
    population: int  # now: those at home and in its bands. With none, it is cleared
    strength: int  # the population that it recovers to
    plot: int | None = None  # 1 to 88; None for creatures that keep no lair
    bands: tuple[Band, ...] | None = None  # None until they are next needed
    name: str = ""
    note: str = ""
    found: bool = False
    locked: bool = False
    last_met: int | None = None  # the day; None if never

    @property
    def cleared(self) -> bool:
        return self.population == 0
