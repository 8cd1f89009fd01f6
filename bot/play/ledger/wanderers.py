"""Creatures with no home: met on the road or in a corridor, or rolled on a table."""

from contextlib import suppress

from msgspec import Struct

from bot.engine import Game, Refusal, Secret, Shelf
from bot.engine.documents import Key
from bot.play.atlas.documents import party_of
from bot.play.atlas.dungeons import Floor, note_in_visit, ongoing_visit, party_floor
from bot.play.ledger.holders import HOLDERS, Holder, Holding, Refuge, Whereabouts
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.foes import Losses, Origin
from bot.rules.grid import Coord, read_coord
from bot.rules.limits import GroupSize
from bot.rules.wounds import Wounded

_KIND = "wanderers"


class WanderingBand(Struct, frozen=True):
    """Kept from the first time that anything happens to them."""

    count: GroupSize
    wounded: Wounded = ()


class WanderersLeft(Secret, frozen=True):
    who: str  # such as "3 orcs", or empty


WANDERING_BANDS = Shelf("wandering-band", WanderingBand)  # by origin


def wanderers_origin(game: Game, index: int = 0) -> Origin:
    """For creatures met by this action wherever the party is."""
    return Origin(_KIND, (str(game.caller.id), str(index)))


def outdoor_origin(game: Game, index: int, at: Coord | None) -> Origin:
    return Origin(_KIND, (*wanderers_origin(game, index).path, str(at or "")))


def party_whereabouts(game: Game) -> Whereabouts:
    if visit := ongoing_visit(game):
        floor = party_floor(game)
        return floor, visit.room if floor == Floor(visit.dungeon, visit.level) else ""
    return party_of(game).at


def refuges_near(game: Game, creature: str, where: Whereabouts) -> list[Refuge]:
    return [each for holder in HOLDERS.values() for each in holder.refuges_near(game, creature, where)]


class WanderersHolder(Holder):
    """A band is its own holder."""

    shelf = WANDERING_BANDS

    def holding(self) -> Holding:
        band = self.game.get(self._key) or WanderingBand(self.foes.count)
        return Holding((self.origin,), band.count, band.wounded)

    def keep(self, count: int, wounded: Wounded) -> None:
        self.game.put(self._key, WanderingBand(count, wounded))

    def refuges(self) -> list[Refuge]:
        where = party_whereabouts(self.game)
        if len(self.origin.path) == 3:
            where = None
            with suppress(Refusal):
                where = read_coord(self.origin.path[2])
        return refuges_near(self.game, self.foes.creature, where)

    def report(self) -> WanderersLeft:
        count = self.holding().count
        return WanderersLeft(count_in_words(self.foes.creature, count, self.game.bestiary) if count else "")

    def note_losses(self, losses: Losses) -> None:
        note_in_visit(self.game, self.foes.creature, losses)

    @property
    def _key(self) -> Key[WanderingBand]:
        return WANDERING_BANDS.at(*self.origin.path)


HOLDERS[_KIND] = WanderersHolder
