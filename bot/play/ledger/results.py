"""What the referee tells the ledger: the result of a fight on paper, loot, and where fugitives went."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine import Game, Outcome, Refusal, Request, Secret, action, anywhere
from bot.play.ledger import fights
from bot.play.ledger.captives import note_harm
from bot.play.ledger.holders import Spoils, holder_of
from bot.play.ledger.losses import (
    FLIGHTS,
    Flight,
    book,
    holding_of,
    losses_since,
    newly_overcome,
    redirect,
    still_there,
)
from bot.play.party import haul_of, note_overcome, save_haul
from bot.play.situation import Fighters, Move, Moves, all_fighters, party_of, way_on
from bot.play.treasure import TreasureFound, as_found, with_real_maps
from bot.rules import either, names
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.fight.groups import FightGroup, after_kills, after_leaving, roll_front_rank_hp
from bot.rules.foes import Foes, Losses, read_losses
from bot.rules.party.prizes import read_prize
from bot.rules.treasure.hoards import Hoard, roll_hoard

_FATES = ("killed", "captured", "fled")
_YES, _NO = ("y", "yes", "all", "true", "x", "looted"), ("", "n", "no", "none", "false", "0")


class RecordResult(Request, frozen=True):
    """Totals for the foes of one message, so whatever the books already have of them is not taken twice."""

    foes: tuple[Foes, ...]
    site: Foes | None = None  # whose treasure could be looted
    killed: str = ""
    captured: str = ""
    fled: str = ""
    looted: str = ""


class TakeLoot(Request, frozen=True):
    site: Foes


class TakeHoard(Request, frozen=True):
    """Loot a treasure that lies in no place of the campaign."""

    hoard: Hoard


class RedirectFlight(Request, frozen=True):
    flight: int
    chosen: int | None


class Loot(Secret, frozen=True):
    """Spoils that have been taken."""

    spoils: Spoils
    seen: TreasureFound
    haul: int  # its gold, with these
    moves: Moves


class ResultRecorded(Secret, frozen=True):
    """A result, and who is left."""

    totals: dict[str, list[str]]  # by fate, such as "3 trolls"
    already: int  # how many of those the books had
    flights: tuple[Flight, ...]
    loot: Loot | None
    looted_before: bool
    left: Secret
    moves: Moves


class FlightRedirected(Secret, frozen=True):
    flight: Flight
    moves: Moves


@action(referee=True, when=anywhere)
def record_result(game: Game, request: RecordResult) -> Outcome:
    """Book the dead, captives, fugitives and loot of a fight on paper, and say who is left."""
    typed = {
        fate: read_losses(getattr(request, fate), request.foes, game.bestiary) if request.foes else {}
        for fate in _FATES
    }
    groups, site, looted = request.foes, request.site, _is_yes(request.looted)
    holder = holder_of(game, groups[0] if groups else site or Foes("", 0))
    if holder is None or not holder.exists():
        raise Refusal("That place has gone or changed hands since this message, so nothing was recorded.")
    if not (looted or any(count != 0 for losses in typed.values() for count in losses.values())):
        raise Refusal(
            "That records nothing. Give a number killed, captured or fled, or say that it was looted."
        )
    # All are read before any is booked, since the first could change who holds a lair.
    changes = [
        _new_losses(game, foes, {fate: typed[fate][index] for fate in typed if index in typed[fate]})
        for index, foes in enumerate(groups)
    ]
    totals: dict[str, list[str]] = {fate: [] for fate in _FATES}
    already, flights = 0, []
    for index, (foes, change) in enumerate(zip(groups, changes, strict=True)):
        before = losses_since(game, foes)
        for fate in (fate for fate in typed if index in typed[fate]):
            already += getattr(before, fate)
            if total := getattr(before + change, fate):
                totals[fate].append(count_in_words(foes.creature, total, game.bestiary))
        flights += _book_result(game, foes, change)
    loot = take_loot(game, site) if site and looted and _spoils(game, site) else None
    report = ResultRecorded(
        totals,
        already,
        tuple(flights),
        loot,
        looted and not loot,
        holder.report(),
        (
            *([Move(TakeLoot(site))] if site and _spoils(game, site) else []),
            *way_on(game),
            *other_refuges(game, flights),
        ),
    )
    return Outcome(secret=report, reveal=loot_as_seen(loot))


def _is_yes(typed: str) -> bool:
    if names.fold(typed) not in (*_YES, *_NO):
        raise Refusal(f"Say yes or no to whether it was looted, not “{typed[:40]}”.")
    return names.fold(typed) in _YES


def _new_losses(game: Game, foes: Foes, typed: Mapping[str, int | None]) -> Losses:
    """What these totals add to the books. Numbers are taken first, and then "all" or "the rest"."""
    before, more = losses_since(game, foes), {}
    fighting = sum(each.group.standing or 0 for each in _own_fighters(game, foes))
    left = min(still_there(game, foes), fights.free_to_fight(game, foes) + fighting)
    if left < still_there(game, foes):
        fights.check_own_fight(game, fights.fighters_among(game, foes))
    for fate, total in sorted(typed.items(), key=lambda each: each[1] is None):
        most = getattr(before, fate) + left
        if total is not None and total > most:
            who = count_in_words(foes.creature, most, game.bestiary)
            raise Refusal(
                f"The number {fate} must be from 0 to {most:,}: only {who} could be, not {total:,}."
            )
        more[fate] = left if total is None else max(0, total - getattr(before, fate))
        left -= more[fate]
    return Losses(**more)


def _own_fighters(game: Game, foes: Foes) -> list[Fighters]:
    own = [each for each in all_fighters(game, foes.origin) if each.group.origin == foes.origin]
    fights.check_own_fight(game, own)
    return own


def _book_result(game: Game, foes: Foes, change: Losses) -> list[Flight]:
    """Book one kind's losses, and give their flights. Those in a fight are lost from it, which books them."""
    flights = []
    for fighters in _own_fighters(game, foes):
        left, taken = fighters.group.standing or 0, {}
        for fate in _FATES:
            taken[fate] = min(getattr(change, fate), left)
            left -= taken[fate]
        here, change = Losses(**taken), change - Losses(**taken)
        group = after_leaving(
            after_kills(fighters.group, here.killed), captured=here.captured, fled=here.fled
        )
        group = fights.change_group(game, fighters, roll_front_rank_hp(group, game.book, game.dice))
        flights.append(game.get(FLIGHTS.at(group.flight)) if here.fled else None)
    if change != Losses():
        # The wounded are the first to fall, and then the first to run.
        if creature := game.bestiary.get(foes.creature):
            note_overcome(
                game, creature, foes.hit_dice or creature.hit_dice[0], newly_overcome(game, foes, change)
            )
        note_harm(game, foes, change)
        hurt = fights.take_wounded(game, foes, change.net)
        flights.append(book(game, foes, change, None, hurt[change.killed + change.captured :]))
    return [flight for flight in flights if flight]


@action(referee=True, party=True, when=anywhere)
def loot_site(game: Game, request: TakeLoot) -> Outcome:
    """Take a place's treasure into the haul, unless it has been looted already."""
    if not _spoils(game, request.site):
        raise Refusal("That is already looted. Nothing has changed.")
    taken = take_loot(game, request.site)
    return Outcome(secret=taken, reveal=loot_as_seen(taken), witnessed=True)


def take_loot(game: Game, site: Foes) -> Loot:
    """Move a place's spoils into the haul, rolling any that wait to be rolled. It must have some."""
    holder, spoils = holder_of(game, site), _spoils(game, site)
    assert holder
    assert spoils
    holder.note_met()
    holder.remove_spoils()
    if spoils.unrolled:
        hoard = with_real_maps(game, roll_hoard(spoils.unrolled, game.book, game.dice), party_of(game).at)
        spoils = replace(spoils, hoard=hoard)
    return _into_haul(game, spoils)


@action(referee=True, when=anywhere)
def loot_hoard(game: Game, request: TakeHoard) -> Outcome:
    """Add a treasure that lies in no place to the haul."""
    taken = _into_haul(game, Spoils(request.hoard))
    return Outcome(secret=taken, reveal=taken.seen)


def _into_haul(game: Game, spoils: Spoils) -> Loot:
    hoard = spoils.hoard or Hoard()
    haul = haul_of(game).with_hoard(hoard).with_prize(read_prize(spoils.prize, game.book, "other find"))
    return Loot(spoils, as_found(game, hoard), save_haul(game, haul).gold, way_on(game))


def unlooted_sites(game: Game, groups: Iterable[FightGroup]) -> tuple[Foes, ...]:
    """One group for each place that these came from which has something left to take."""
    beaten = (fights.foes_of(group) for group in groups if not group.shaken_off)
    sites = {spoils: foes for foes in beaten if (spoils := _spoils(game, foes))}
    return tuple(sites.values())


def _spoils(game: Game, site: Foes) -> Spoils | None:
    return holder.spoils() if (holder := holder_of(game, site)) else None


def loot_as_seen(loot: Loot | None) -> TreasureFound | None:
    """What Reveal shows of some loot. Treasure in the referee's own words is theirs to read out."""
    return loot.seen if loot and (loot.spoils.hoard or not loot.spoils.prize) else None


@action(referee=True, when=anywhere)
def redirect_flight(game: Game, request: RedirectFlight) -> Outcome:
    """Send fugitives to another refuge than was guessed, or clean away."""
    flight = game.get(FLIGHTS.at(request.flight))
    if flight is None or not _can_redirect(game, flight):
        raise Refusal("None of them is in flight now, or left where they ran to. Nothing has changed.")
    flight = redirect(game, flight, request.chosen)
    return Outcome(secret=FlightRedirected(flight, tuple(other_refuges(game, [flight]))))


def other_refuges(game: Game, flights: Iterable[Flight | None]) -> Iterator[Move]:
    """The other ways that fugitives could have gone, where theirs was a guess."""
    guessed = [each for each in flights if each and each.refuges and not each.refuges[0].way_known]
    for flight in filter(partial(_can_redirect, game), guessed):
        who = flight.foes.creature if len(guessed) > 1 else ""
        for chosen, refuge in (*enumerate(flight.refuges), (None, None)):
            if chosen != flight.chosen:
                yield Move(RedirectFlight(flight.id, chosen), (who, refuge))


def _can_redirect(game: Game, flight: Flight) -> bool:
    there = holding_of(game, replace(flight.foes, origin=flight.joined))
    return bool(flight.foes.count and (not flight.joined or (there and there.count)))


def record_move(game: Game, foes: Sequence[Foes], site: Foes | None = None) -> Move:
    """The move that books a fight on paper. Give `site` if there is anything there to loot."""
    who = either([count_in_words(each.creature, each.count, game.bestiary) for each in foes], "and")
    return Move(RecordResult(tuple(foes), site), who)
