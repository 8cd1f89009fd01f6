"""The realms whose famines, wars and treaties go on offstage."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules import Dice
from bot.rules.tables import Rulebook
from bot.rules.world.news import REALM_EVENTS, WORLD_FIGURES, RealmNews

MOST_REALMS = 25


class Affair(Struct, frozen=True, omit_defaults=True):
    """A famine, a war or the like, while it lasts."""

    event: str
    seasons: int  # still to run
    enemy: str = ""  # the other realm, in a war


class Realm(Struct, frozen=True, omit_defaults=True):
    """A land off the map."""

    name: str
    affair: Affair | None = None
    overlord: str = ""  # the realm that has conquered it


class RealmList(Struct, frozen=True):
    realms: Annotated[tuple[Realm, ...], Meta(max_length=MOST_REALMS)]


def without_realm(realms: Sequence[Realm], name: str) -> tuple[Realm, ...]:
    """The other realms, at peace with the one that has gone and free of it."""
    return tuple(
        Realm(
            realm.name,
            None if realm.affair and realm.affair.enemy == name else realm.affair,
            "" if realm.overlord == name else realm.overlord,
        )
        for realm in realms
        if realm.name != name
    )


class RealmSimulation:
    """Passes the seasons for the realms. Each has one affair at a time."""

    def __init__(self, realms: Sequence[Realm], book: Rulebook, dice: Dice) -> None:
        self.by_name = {realm.name: realm for realm in realms}
        self.news: list[RealmNews] = []
        self._book, self._dice = book, dice

    def pass_season(self, day: int) -> None:
        """Wear each affair on by a season, then roll an event for each realm that had none."""
        # A realm whose affair ends now has a season's quiet before the next.
        quiet = [name for name, realm in self.by_name.items() if not realm.affair]
        for name in self.by_name:
            self._wear_on(name, day)
        for name in quiet:
            if not self.by_name[name].affair:
                self._roll_event(name, quiet, day)

    def _wear_on(self, name: str, day: int) -> None:
        if not (affair := self.by_name[name].affair):
            return
        self._set(name, replace(affair, seasons=affair.seasons - 1) if affair.seasons > 1 else None)
        if affair.seasons > 1:
            return
        if affair.enemy in self.by_name:
            self._set(affair.enemy, None)
            self._end_war(name, affair.enemy, day)
        else:
            self.news.append(RealmNews(day, "ends", name, affair.event))

    def _end_war(self, one: str, other: str, day: int) -> None:
        if not self._dice.happens(self._book[WORLD_FIGURES].conquest):
            self.news.append(RealmNews(day, "treaty", one, other))
            return
        winner, loser = self._dice.pick([(one, other), (other, one)])
        self.by_name[loser] = replace(self.by_name[loser], overlord=winner)
        if self.by_name[winner].overlord == loser:
            self.by_name[winner] = replace(self.by_name[winner], overlord="")
        self.news.append(RealmNews(day, "conquest", winner, loser))

    def _roll_event(self, name: str, quiet: Sequence[str], day: int) -> None:
        row = self._book[REALM_EVENTS].roll(self._dice)
        enemies = [other for other in quiet if other != name and not self.by_name[other].affair]
        if not row.event or (row.war and not enemies):
            return
        seasons = max(1, self._dice.roll(row.seasons))
        enemy = self._dice.pick(enemies) if row.war else ""
        self._set(name, Affair(row.event, seasons, enemy))
        if enemy:
            self._set(enemy, Affair(row.event, seasons, name))
        self.news.append(RealmNews(day, "war" if enemy else "begins", name, enemy or row.event))

    def _set(self, name: str, affair: Affair | None) -> None:
        self.by_name[name] = replace(self.by_name[name], affair=affair)
