"""Booking what becomes of creatures. Every loss, flight and correction goes through `book`."""

import hashlib
from collections import Counter

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Shelf
from bot.engine.documents import Key
from bot.play.ledger.holders import Holder, Holding, Refuge, holder_of, refuges_near
from bot.play.situation import where_now
from bot.rules import limits
from bot.rules.foes import Foes, Losses, Origin
from bot.rules.limits import Count
from bot.rules.wounds import Wounded


class Flight(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Creatures that ran together, and where they are now."""

    id: int
    foes: Foes  # with the origin that they ran from
    wounded: Wounded = ()
    refuges: tuple[Refuge, ...] = ()  # where they could have gone
    chosen: Count | None = 0  # which of those; None if they left the country or the dungeon
    joined: Origin | None = None

    @property
    def refuge(self) -> Refuge | None:
        """The place that took them in, if one did."""
        return self.destination if self.joined else None

    @property
    def destination(self) -> Refuge | None:
        """The place that they made for, whether or not it took them in."""
        return dict(enumerate(self.refuges)).get(-1 if self.chosen is None else self.chosen)


class Routed(Struct, frozen=True):
    """How many of a holding ran there from this party, and so are in a haul already."""

    count: Count = 0


ROUTED = Shelf("routed", Routed, owner="party", merge=lambda one, other: Routed(one.count + other.count))
LOSSES = Shelf("losses", Losses)  # by origin
FLIGHTS = Shelf("flight", Flight, key=lambda flight: [flight.id], ids=lambda flight: {"flight": flight.id})


def holding_of(game: Game, foes: Foes) -> Holding | None:
    """The foes' kind as their holder counts it now, if it still does."""
    return holder.holding() if (holder := holder_of(game, foes)) else None


def losses_of(game: Game, origin: Origin) -> Losses:
    """All that an origin has ever lost."""
    return game.get(LOSSES.at(origin.kind, *origin.path)) or Losses()


def losses_since(game: Game, foes: Foes) -> Losses:
    """What has become of the foes since the message that told of them."""
    return losses_of(game, foes.origin) - foes.earlier if foes.origin else Losses()


def still_there(game: Game, foes: Foes) -> int:
    """How many of the foes are where their message had them, in a fight or not."""
    if foes.origin is None:
        return foes.count
    holding = holding_of(game, foes)
    return max(0, min(foes.count - losses_since(game, foes).net, holding.count)) if holding else 0


def newly_overcome(game: Game, foes: Foes, change: Losses, uncounted: int = 0) -> int:
    """How many of these losses count for experience.

    Those who were routed before are the first to run again, and the last to fall. So losses that are taken
    back come first from the `uncounted`, which brought none.
    """
    count, holding = change.killed + change.captured + change.fled, holding_of(game, foes)
    again = -min(-count, uncounted) if count < 0 else 0
    if holding and count > 0:
        routed = (game.get(_routed_key(holding)) or Routed()).count
        untouched = (holding.kin or holding).count - count
        again = min(count, routed, max(change.fled, routed - untouched, 0))
    _note_routed(game, holding, -again)
    return count - again


def _routed_key(holding: Holding) -> Key[Routed]:
    return ROUTED.at(hashlib.sha256(msgspec.json.encode((holding.kin or holding).key)).hexdigest()[:16])


def _note_routed(game: Game, holding: Holding | None, more: int) -> None:
    if holding and more:
        key = _routed_key(holding)
        if (count := (game.get(key) or Routed()).count + more) > 0:
            game.put(key, Routed(count))
        else:
            game.delete(key)


def note_met(game: Game, foes: Foes) -> None:
    """Tell the foes' holder, if it still has them, that the party has met them."""
    if (holder := holder_of(game, foes)) and holder.holding():
        holder.note_met()


def refuges_for(game: Game, foes: Foes) -> list[Refuge]:
    """Where the foes would run, the likeliest first. Those with no holder start from the party's place."""
    if not game.bestiary.get(foes.creature):
        return []  # a fight has its own copy of a stat line, and nowhere else could keep them
    holder = holder_of(game, foes)
    return holder.refuges() if holder else refuges_near(game, foes.creature, where_now(game))


def book(game: Game, foes: Foes, change: Losses, flight_id: int | None, fleeing: Wounded) -> Flight | None:
    """Take a change off the foes' holder, and move those who flee or come back.

    `flight_id` is their earlier flight in the same fight, and `fleeing` the wounds of all who have fled.
    """
    holder = holder_of(game, foes)
    flight = game.get(FLIGHTS.at(flight_id)) if flight_id else None
    if flight and change.fled < 0:
        flight, back = _leave_refuge(game, flight, -change.fled, staying=flight.wounded[: len(fleeing)])
        add_to(holder, back)
    elif change.fled < 0:
        add_to(holder, -change.fled)
    add_to(holder, change.added - change.killed - change.captured)
    if holder and holder.holding():
        if max(change.killed, change.captured, change.fled) > 0:
            holder.note_met()
        if change.killed or change.captured:
            holder.note_losses(change)
    if change.fled > 0:
        flight = flight or Flight(
            id=game.new_id("flight"), foes=replace(foes, count=0), refuges=tuple(refuges_for(game, foes))
        )
        add_to(holder, -change.fled)
        flight = _reach_refuge(game, flight, change.fled, fleeing[len(flight.wounded) :])
    if foes.origin:
        game.put(LOSSES.at(foes.origin.kind, *foes.origin.path), losses_of(game, foes.origin) + change)
    return flight


def redirect(game: Game, flight: Flight, chosen: int | None) -> Flight:
    """Send those who are still in their refuge to another."""
    emptied, count = _leave_refuge(game, flight, flight.foes.count, staying=())
    return _reach_refuge(game, replace(emptied, chosen=chosen), count, flight.wounded)


def add_to(holder: Holder | None, count: int, wounded: Wounded = ()) -> None:
    """Add creatures and wounds to a holding, if it still exists. Less than none takes some off."""
    if holder and (count or wounded) and (holding := holder.holding()):
        total = min(max(holding.count + count, 0), limits.GROUP_SIZE)
        holder.keep(total, (*holding.wounded, *wounded)[:total])


def _reach_refuge(game: Game, flight: Flight, count: int, wounded: Wounded) -> Flight:
    joined = None
    if flight.destination and count:
        refuge = holder_of(game, replace(flight.foes, count=count, origin=flight.destination.origin))
        joined = refuge.admit(wounded[:count]) if refuge else None
        _note_routed(game, holding_of(game, replace(flight.foes, origin=joined)), count)
    if source := holder_of(game, flight.foes):
        source.note_flight(joined)
    foes = replace(flight.foes, count=flight.foes.count + count)
    return game.save(FLIGHTS, replace(flight, foes=foes, wounded=flight.wounded + wounded, joined=joined))


def _leave_refuge(game: Game, flight: Flight, count: int, staying: Wounded) -> tuple[Flight, int]:
    """Take fugitives back out of their refuge. Only those still in it can leave. Also gives how many did."""
    count = min(count, flight.foes.count)
    staying = staying[: flight.foes.count - count]
    if refuge := holder_of(game, replace(flight.foes, origin=flight.joined)):
        holding = refuge.holding()
        count = min(count, holding.count) if holding else 0
        _note_routed(game, holding, -count)
        if holding:
            wounded = Counter(holding.wounded) - Counter(flight.wounded[len(staying) :])
            refuge.keep(holding.count - count, tuple(wounded.elements())[: holding.count - count])
    foes = replace(flight.foes, count=flight.foes.count - count)
    return game.save(FLIGHTS, replace(flight, foes=foes, wounded=staying)), count
