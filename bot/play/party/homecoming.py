"""/haul, going home with it, and the rest that follows."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.play import situation
from bot.play.atlas import SETTLEMENTS, grid_of, party_title
from bot.play.party.belongings import left_to_the_party
from bot.play.party.fallen import check_nobody_down
from bot.play.party.giving import NameThing, things_to_take, truths_of
from bot.play.party.haul import OUTING, Outing, Overcome, end_outing, haul_of, overcome_so_far, save_haul
from bot.play.party.lights import leave_lights_at_home
from bot.play.party.players import RollCharacter
from bot.play.party.resting import Rest
from bot.play.party.roster import living, party_size, roster_of, save_character
from bot.play.party.shares import Share, share_out, sharers_of
from bot.play.status import status_section
from bot.rules import Coord, counted, limits, read_whole_number, tallied
from bot.rules.calendar import CALENDAR, WEEK, date_in_words
from bot.rules.party.haul import HAUL_FIGURES, Haul
from bot.rules.party.prizes import Prize, read_prize
from bot.rules.party.things import Thing, thing_in_words, with_things
from bot.rules.treasure.hoards import Hoard, experience_for

_ADD_HINT = "/haul add:300 gp"


class ShowHaul(Request, frozen=True):
    """/haul."""


class ChooseSharers(Request, frozen=True):
    """From a form: a line for each who was ticked."""

    sharing: str = ""


class AddToHaul(Request, frozen=True):
    words: str


class DropFromHaul(Request, frozen=True):
    thing: Thing


class GoHome(Request, frozen=True):
    homecomings: int  # so far, so that an old button cannot bank a later haul
    from_afar: bool = False


class HaulSeen(Public, frozen=True):
    """A haul as players know it."""

    party: str
    gold: int
    things: tuple[str, ...]
    stored: tuple[str, ...]
    awarded: int
    has_overcome: bool  # what that is worth would tell what they were
    moves: situation.Moves = ()


class HaulInFull(Secret, frozen=True):
    party: str
    haul: Haul
    overcome: Overcome
    shares: tuple[Share, ...]
    roster: tuple[str, ...]
    size: int | None
    moves: situation.Moves
    truths: tuple[tuple[str, NameThing], ...]
    added: Prize | None  # just now


class CameHome(Public, frozen=True, kw_only=True):
    """The shares of a haul, and the trip in brief."""

    haul: HaulSeen
    welcome: tuple[Public, ...]
    experience: int
    for_monsters: int  # how much of that
    shares: tuple[Share, ...]
    size: int | None  # for a party with no roster
    outing: Outing
    overcome: tuple[str, ...]
    days: int
    date: str
    moves: situation.Moves


class ThingsBroughtHome(Secret, frozen=True):
    truths: tuple[tuple[str, NameThing], ...]


HOME = situation.MoveSet("home", lambda game: GoHome(haul_of(game).homecomings))


@HOME.source(10)
def _go_home_or_rest(game: Game, going: GoHome) -> Iterator[situation.Move]:
    if _has_been_out(game):
        yield situation.Move(
            going, urgent=True, ruling=situation.situation_of(game).place in ("road", "underground")
        )
    elif situation.situation_of(game).home:
        day, month = situation.today(game), game.book[CALENDAR].days_a_month
        for days in (game.book[HAUL_FIGURES].short_rest, month):
            yield situation.Move(
                Rest(day, day + days), {WEEK: "a week", month: "a month"}.get(days, counted(days, "day"))
            )


@HOME.source(20)
def _take_things(game: Game, going: GoHome) -> situation.Moves:
    return things_to_take(game)


@action(referee=False, when=anywhere, view=True)
def show_haul(game: Game, request: ShowHaul) -> Outcome:
    """Show the haul: to a player as the party knows it, and to a referee in full with its shares."""
    if not game.sees_secrets:
        return Outcome(public=replace(_as_seen(game, haul_of(game)), moves=things_to_take(game)), aside=True)
    return _panel(game)


@action(referee=True, when=anywhere)
def choose_sharers(game: Game, request: ChooseSharers) -> Outcome:
    """Note who is to share this haul, where that differs from the living."""
    ticked = request.sharing.splitlines()
    sharing = {each.id: each.dead for each in roster_of(game) if (each.name in ticked) == each.dead}
    save_haul(game, replace(haul_of(game), sharing=sharing))
    return _panel(game)


@action(referee=True, when=anywhere)
def add_to_haul(game: Game, request: AddToHaul) -> Outcome:
    """Add typed gold, experience or things to the haul.

    A bare number is gold, and less than none takes some out.
    """
    words, haul = limits.tidy_note(request.words, "What is added"), haul_of(game)
    words = f"{words} gp" if read_whole_number(words.removeprefix("-")) is not None else words
    prize = read_prize(words, game.book)
    if prize.unread:
        raise Refusal(f"I cannot read “{prize.unread[:80]}” as a sum. Nothing has changed.", hint=_ADD_HINT)
    if prize.things and re.match(r"- ?[0-9]+ ", words) and not (prize.gold or prize.experience):
        raise Refusal("To take a thing out, pick it under Drop something.", hint="/haul")
    if haul.gold + prize.gold < 0 or haul.experience + prize.experience < 0:
        has = (
            f"{haul.gold:,} gp" if haul.gold + prize.gold < 0 else f"{haul.experience:,} XP that was typed in"
        )
        raise Refusal(f"The haul has only {has}. Nothing has changed.")
    if (after := haul.with_prize(prize)) == haul:
        raise Refusal(f"“{words}” is neither a thing nor as much as a gold piece.", hint=_ADD_HINT)
    save_haul(game, after)
    return _panel(game, prize)


@action(referee=True, when=anywhere)
def drop_from_haul(game: Game, request: DropFromHaul) -> Outcome:
    """Take one thing out of the haul, if it is still there."""
    if request.thing not in haul_of(game).all_things:
        raise Refusal("That is not in the haul now. Nothing has changed.", hint="/haul")
    save_haul(game, haul_of(game).without(request.thing, 1))
    return _panel(game)


@action(referee=True, party=True, when=situation.AT_PEACE)
def go_home(game: Game, request: GoHome) -> Outcome:
    """Share out the haul and its experience, and end the outing. It asks about the fallen, or a far home."""
    haul, day = haul_of(game), situation.today(game)
    if request.homecomings != haul.homecomings or not _has_been_out(game):
        raise Refusal("The party has come home since then. Nothing has changed.", hint="/haul")
    check_nobody_down(game, request)
    _check_can_go_home(game, request)
    welcome = situation.welcome_in(game, home_town(game))
    haul = haul_of(game)
    sharers, overcome, seen = sharers_of(game), overcome_so_far(game), _as_seen(game, haul)
    if (haul.gold or haul.experience or overcome.experience) and not sharers and roster_of(game):
        if not living(game):
            raise Question(
                "Nobody is left alive to share it. It waits for the next who join the party.",
                {"Roll a new character": RollCharacter()},
            )
        raise Question("Nobody is ticked to share it. Press Who shares first.", {"The haul": ShowHaul()})
    shared, odd = share_out(game, haul, sharers)
    outing = game.get(OUTING.at()) or Outing(day)
    for character, _ in shared:
        save_character(game, character)
    end_outing(game)
    stored = with_things(haul.things, *haul.stored)
    save_haul(game, Haul(homecomings=haul.homecomings + 1, stored=stored, odd_pieces=haul.odd_pieces + odd))
    _unpack(game)
    situation.come_up(game)
    situation.change_situation(game, home=True)
    situation.forget_heading(game)
    leave_lights_at_home(game)
    home = CameHome(
        haul=seen,
        welcome=welcome,
        experience=experience_for(Hoard(value=haul.gold), game.book) + overcome.experience + haul.experience,
        for_monsters=overcome.experience,
        shares=tuple(share for _, share in shared),
        size=party_size(game),
        outing=outing,
        overcome=tuple(overcome.in_words()),
        days=max(0, day - outing.since),
        date=date_in_words(day, game.book),
        moves=(*situation.ERRANDS.now(game), *HOME.now(game)),
    )
    truths = truths_of(game, haul_of(game).all_things)
    return Outcome(public=home, secret=ThingsBroughtHome(truths) if truths else None)


def home_town(game: Game) -> Coord | None:
    """The settlement that the party is in, or else the last that it knew, which it would go home to."""
    party, journey = situation.party_of(game), situation.journey_of(game)
    places = (None if party.believed else party.at, journey.last_stop, journey.home)
    return next((at for at in places if at and game.get(SETTLEMENTS.at(at))), None)


def _unpack(game: Game) -> None:
    """Make starting gold and kit the characters' own, and leave the things of the dead with the party.

    Under the bot, a trip that has earned a character nothing is not yet their first.
    """
    for each in roster_of(game):
        if each.dead:
            save_character(game, left_to_the_party(game, each))
        elif each.kept and not each.hireling and (each.experience or not game.bot_referees):
            save_character(
                game, replace(each, stake=0, things=tuple(replace(thing, kit=0) for thing in each.things))
            )


@status_section(37)
def _carried(game: Game) -> HaulSeen | None:
    haul = haul_of(game)
    return _as_seen(game, haul) if haul.gold or haul.things or haul.experience else None


def _panel(game: Game, added: Prize | None = None) -> Outcome:
    haul, roster = haul_of(game), tuple(each.name for each in roster_of(game))
    shares = tuple(share for _, share in share_out(game, haul, sharers_of(game))[0])
    go = _go_home_or_rest(game, GoHome(haul.homecomings))  # in a fight, it offers to end that
    moves, truths = (*go, *things_to_take(game)), truths_of(game, haul.all_things)
    return Outcome(
        secret=HaulInFull(
            party_title(game),
            haul,
            overcome_so_far(game),
            shares,
            roster,
            party_size(game),
            moves,
            truths,
            added,
        )
    )


def _as_seen(game: Game, haul: Haul) -> HaulSeen:
    things, kept = (
        tuple(tallied(thing_in_words(each, game.book) for each in held))
        for held in (haul.things, haul.stored)
    )
    overcome = overcome_so_far(game)
    return HaulSeen(
        party_title(game),
        haul.gold,
        things,
        kept,
        haul.experience,
        sum(overcome.counts.values()) > overcome.unseen,
    )


def _has_been_out(game: Game) -> bool:
    haul = haul_of(game)
    return bool(
        haul.gold or haul.things or haul.experience or overcome_so_far(game).counts or game.get(OUTING.at())
    )


def _check_can_go_home(game: Game, request: GoHome) -> None:
    if request.from_afar:
        return
    answers: dict[str, Request] = {"Go home": replace(request, from_afar=True)}
    if situation.situation_of(game).walking:
        raise Question(
            "The party is still underground, and has yet to walk out. Go home all the same?", answers
        )
    at, reach = situation.party_of(game).at, game.book[HAUL_FIGURES].home_within
    if at and not game.get_many(SETTLEMENTS, grid_of(game).within(at, reach)):
        raise Question(
            f"The party is in hex {at}, with no settlement known within {counted(reach, 'hex', 'hexes')}. "
            "Go home all the same?",
            answers,
        )
