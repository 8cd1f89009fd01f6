"""Taking a lair's hoard, and freeing its prisoners."""

from msgspec.structs import replace

from bot.engine.actions import Outcome, Secret, action
from bot.engine.game import Game
from bot.play.atlas.documents import LAIRS
from bot.play.lairs.finding import AboutLair, find_lair, reference
from bot.play.treasure import TreasureFound, as_found
from bot.rules.errors import Refusal
from bot.rules.lairs.lair import Lair
from bot.rules.treasure.hoards import Hoard


class LootLair(AboutLair, frozen=True):
    pass


class Loot(Secret, frozen=True):
    hoard: Hoard
    freed: int
    seen: TreasureFound


def take_loot(game: Game, lair: Lair) -> Loot:
    game.save(LAIRS, replace(lair, prisoners=0, looted=True))
    hoard = lair.treasure or Hoard()
    return Loot(hoard, lair.prisoners, as_found(game, hoard))


@action(referee=True, bulk=True)
def loot_lair(game: Game, request: LootLair) -> Outcome:
    lair = find_lair(game, request)
    if not (lair.treasure or lair.prisoners):
        raise Refusal(f"Lair {reference(lair)} has nothing left to take.")
    loot = take_loot(game, lair)
    return Outcome(secret=loot, reveal=loot.seen)
