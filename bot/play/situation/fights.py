"""Where fights are kept: one to a scene."""

from typing import NamedTuple

from bot.engine import Game, Shelf
from bot.rules import limits
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight
from bot.rules.foes import Origin
from bot.store.reader import Where

FIGHTS = Shelf(
    "fight",
    Fight,
    owner="scene",
    most_bytes=16 * limits.DOCUMENT_BYTES,  # a ward tells apart every creature that it faces
    names=lambda fight: [each.who for each in (*fight.attempts, *fight.earlier)],
    forget=lambda fight, person: fight.without_names(person.names),
)


class Fighters(NamedTuple):
    """A group that has an origin, and whose fight it is in."""

    scene: int
    group: FightGroup
    party: int


def all_fighters(game: Game, near: Origin | None = None) -> list[Fighters]:
    """From every channel's and thread's fight, or with `near` those that draw on its hex or dungeon."""
    wanted = Where("groups[].origin.kind", "", starts=True)
    if near and near.path:
        wanted = Where("groups[].origin.path[0]", near.path[0])
    return [
        Fighters(int(path.partition("/")[2]), group, fight.party)
        for path, fight in game.search(FIGHTS.at(), wanted).items()
        for group in fight.present
        if group.origin
    ]
