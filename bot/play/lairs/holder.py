"""A lair as the holder of those at home, of its bands, and of its leaders or followers."""

from msgspec.structs import replace

from bot.engine import Confirmable, Game, Outcome, Secret, action, anywhere, confirm, run_within
from bot.play.atlas import LAIRS, grid_of, is_mark_outdated, kind_of, lairs_in, note_party_at
from bot.play.lairs.finding import AboutLair, find_lair, reference
from bot.play.lairs.showing import retinue_in_words
from bot.play.lairs.stories import lair_story
from bot.play.ledger import HOLDERS, Holder, Holding, Refuge, Spoils, TakeLoot
from bot.play.situation import Whereabouts, party_of
from bot.rules import DIRECTIONS, Coord, Creature, counted, fold, opposite
from bot.rules.foes import Foes, Losses, Origin
from bot.rules.lairs.bands import LairMeeting, with_band
from bot.rules.lairs.lair import Band, Lair, Retinue, held_by_survivors
from bot.rules.world.news import NEARBY
from bot.rules.wounds import Wounded

_HOME, _RETINUE, _AT_LAIR = "home", "retinue", "at lair"
_ROUTED = 0  # the id of the band that has been driven from the lair itself
_MOST_REFUGES = 5


class LootLair(Confirmable, frozen=True):
    """Take a lair's hoard and free its prisoners."""

    lair: str


class LairLeft(Secret, frozen=True):
    """A lair after a result."""

    lair: Lair
    creature: Creature
    retinue: str  # such as "2 ogres"
    outdated: bool  # on the players' map


def lair_origin(lair: Lair, met: LairMeeting | None = None, *, retinue: bool = False) -> Origin:
    """The origin of those of a lair's latest meeting, or with none of those who are at home."""
    part = _RETINUE if retinue else met.band.id if met and met.band else _HOME
    path = tuple(map(str, (lair.at, lair.id, lair.meetings, part)))
    return Origin("lair", (*path, _AT_LAIR) if met and met.how == "at home" else path)


def lair_site(lair: Lair) -> Foes:
    """Foes that stand for the lair itself and number none, so that it can be looted."""
    return Foes(lair.creature, 0, lair_origin(lair, LairMeeting("at home", 0)))


class LairHolder(Holder):
    """A lair in the ledger.

    Its origins are the hex, the lair's id, the meeting, the part met, and whether that was at the lair.
    """

    shelf = LAIRS
    by_hex = True

    def holding(self) -> Holding | None:
        """The number and wounds of the part met. None if the lair has gone or has other occupants."""
        if (lair := self._lair()) is None:
            return None
        part = self._part(lair)
        kind = (lair.id, fold(self.foes.creature))
        if isinstance(part, Retinue):
            return Holding((lair.id, _RETINUE), part.count, part.wounded, Holding(kind, part.count, ()))
        if fold(lair.creature) != fold(self.foes.creature):
            return None
        kin = Holding(kind, lair.population, ())
        if isinstance(part, Band):
            return Holding((lair.id, part.id), part.size, part.wounded, kin)
        return Holding((lair.id, _HOME), lair.at_home, lair.wounded, kin)

    def exists(self) -> bool:
        """Whether the lair is still stored, whoever is left in it."""
        return self._lair() is not None

    def keep(self, count: int, wounded: Wounded) -> None:
        """Set the number and wounds of the part met. The lair's strength rises to match, if it must."""
        if (lair := self._lair()) is None:
            return
        match self._part(lair):
            case Retinue() as retinue:
                lair = replace(lair, retinue=replace(retinue, count=count, wounded=wounded))
            case Band() as band:
                lair = with_band(lair, band, count, wounded)
            case _:
                lair = replace(lair, population=lair.population + count - lair.at_home, wounded=wounded)
        self.game.save(LAIRS, replace(lair, strength=max(lair.strength, lair.population)))

    def admit(self, wounded: Wounded) -> Origin | None:
        """Take in fugitives. Those driven from the lair itself become a band nearby."""
        lair = self._lair()
        if lair and self.origin.path[3] == str(_ROUTED) and self._part(lair) is None:
            routed = Band(1, 0, DIRECTIONS[0], _ROUTED)
            self.game.save(LAIRS, with_band(lair, routed, self.foes.count, wounded))
            return self.origin
        return super().admit(wounded)

    def refuges(self) -> list[Refuge]:
        """Where they would run: home, or to cover nearby if it is from home that they are driven."""
        if (lair := self._lair()) is None:
            return []
        part = self._part(lair)
        home = lair_origin(lair, retinue=isinstance(part, Retinue))
        if lair.plot is None:
            return [Refuge(f"their own ground, in hex {lair.at}", "", home)]
        if self._is_at_lair and part is None:
            return [Refuge("cover near their lair", "", Origin("lair", (*home.path[:3], str(_ROUTED))))]
        way = f"in hex {lair.at}"
        if isinstance(part, Band) and part.miles:
            way = f"{counted(part.miles, 'mile')} {opposite(part.direction)}"
        place = "the depths of their lair" if self._is_at_lair else f"their lair, {lair.site}, {way}"
        others = lair.at_home - (self.foes.count if part is None else 0)
        return [Refuge(place, _headcount(self.game, lair, others), home)]

    @classmethod
    def refuges_near(cls, game: Game, creature: str, where: Whereabouts) -> list[Refuge]:
        """The nearest lairs of their own kind."""
        if not isinstance(where, Coord):
            return []
        grid = grid_of(game)
        near = sorted(grid.within(where, NEARBY), key=lambda at: grid.distance(where, at))
        lairs = [lair for at in near for lair in lairs_in(game, at) if lair.creature == creature]
        return [
            Refuge(
                f"lair {reference(lair)}, {lair.site}",
                _headcount(game, lair, lair.at_home),
                lair_origin(lair),
                way_known=False,
            )
            for lair in lairs
            if lair.plot and not (lair.cleared or lair.locked)
        ][:_MOST_REFUGES]

    def report(self) -> LairLeft:
        """Who is left in the lair, and whether the players' map is behind."""
        lair = self._lair()
        assert lair
        game = self.game
        return LairLeft(lair, kind_of(game, lair), retinue_in_words(game, lair), is_mark_outdated(game, lair))

    def note_met(self) -> None:
        """Put the lair on the party's map, if that is where they met."""
        if self._is_at_lair and (lair := self._lair()):
            note_party_at(self.game, lair)

    def note_losses(self, losses: Losses) -> None:
        """Count the dead and the captives against the lair, which passes to whoever survives."""
        if lair := self._lair():
            lost = max(0, lair.lost + losses.killed + losses.captured)
            self.game.save(LAIRS, held_by_survivors(replace(lair, lost=lost)))
            self.note_met()

    def spoils(self) -> Spoils | None:
        """The hoard and the prisoners, which can be had only at the lair."""
        lair = self._lair() if self._is_at_lair else None
        if not (lair and (lair.treasure or lair.prisoners)):
            return None
        freed = lair_story(self.game, lair, lairs_in(self.game, lair.at)).prisoners if lair.prisoners else ""
        return Spoils(lair.treasure, "", lair.prisoners, freed=freed)

    def remove_spoils(self) -> None:
        """Mark the lair as looted, and free its prisoners."""
        if lair := self._lair():
            self.game.save(LAIRS, replace(lair, prisoners=0, looted=True))

    @property
    def _is_at_lair(self) -> bool:
        return self.origin.path[-1] == _AT_LAIR

    def _lair(self) -> Lair | None:
        return self.game.get(LAIRS.at(*self.origin.path[:2])) if len(self.origin.path) >= 4 else None

    def _part(self, lair: Lair) -> Retinue | Band | None:
        """The retinue or band that was met, or None for those at home.

        A band that has gone home is among them, as is a retinue left in charge.
        """
        if self.origin.path[3] == _RETINUE:
            return lair.retinue
        return next((band for band in lair.bands or () if str(band.id) == self.origin.path[3]), None)


def _headcount(game: Game, lair: Lair, count: int) -> str:
    return kind_of(game, lair).counted(count) if count > 0 else "nobody"


@action(referee=True, when=anywhere)
def loot_lair(game: Game, request: LootLair) -> Outcome:
    """Take a lair's hoard and prisoners, asking first if the party is in another hex."""
    lair, at = find_lair(game, AboutLair(request.lair)), party_of(game).at
    if at not in (None, lair.at) and (lair.treasure or lair.prisoners):
        held = "" if lair.cleared else f", and is held by {kind_of(game, lair).counted(lair.population)}"
        confirm(request, f"The party is in {at}. That lair is in {lair.at}{held}.", "Loot it all the same")
    return run_within(game, TakeLoot(lair_site(lair)))


HOLDERS["lair"] = LairHolder
