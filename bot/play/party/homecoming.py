"""/haul, going home with it, and the rest that follows."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.play import situation
from bot.play.atlas import SETTLEMENTS, grid_of, party_title
from bot.play.party.fallen import check_nobody_down
from bot.play.party.haul import OUTING, OVERCOME, Outing, Overcome, haul_of, overcome_so_far, save_haul
from bot.play.party.roster import living, party_size, roster_of, save_character
from bot.play.party.supplies import LIGHTS
from bot.play.status import status_section
from bot.rules import counted, limits, read_whole_number
from bot.rules.calendar import CALENDAR, date_in_words
from bot.rules.party.characters import Character, after_gaining, level_or_first
from bot.rules.party.haul import HAUL_FIGURES, Haul, Thing, read_gold, shares_of
from bot.rules.treasure.hoards import Hoard, experience_for

_ADD_HINT = "/haul add:300 gp"


class ShowHaul(Request, frozen=True):
    """/haul. From the form, `sharing` has a line for each who was ticked."""

    sharing: str | None = None


class AddToHaul(Request, frozen=True):
    words: str


class DropFromHaul(Request, frozen=True):
    thing: Thing


class GoHome(Request, frozen=True):
    homecomings: int  # so far, so that an old button cannot bank a later haul
    sharing: tuple[str, ...] | None = None  # None for all the living
    from_afar: bool = False


class Rest(Request, frozen=True):
    """Wait until a day, and bring the world up to it."""

    since: int
    until: int
    quietly: bool = False  # to skip ahead, which the referee announces or not


class Share(Struct, frozen=True):
    """One character's part of a haul, and what it makes of them."""

    name: str
    gold: int
    experience: int  # their total afterwards
    wasted: int  # past the most that one trip can give
    new_level: int | None
    classless: bool


class HaulSeen(Public, frozen=True):
    """A haul as players know it."""

    party: str
    gold: int
    things: tuple[str, ...]


class HaulInFull(Secret, frozen=True):
    party: str
    haul: Haul
    overcome: Overcome
    shares: tuple[Share, ...]
    roster: tuple[str, ...]
    size: int | None
    moves: situation.Moves


class CameHome(Public, frozen=True, kw_only=True):
    """The shares of a haul, and the trip in brief."""

    haul: HaulSeen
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
    things: tuple[Thing, ...]


class Rested(Public, frozen=True):
    days: int
    date: str
    told: tuple[Public, ...]
    skipped: bool


class RestedInFull(Secret, frozen=True):
    rested: Rested
    world: Public | Secret | None


HOME = situation.MoveSet("home", lambda game: GoHome(haul_of(game).homecomings))


@HOME.source(10)
def _go_home_or_rest(game: Game, going: GoHome) -> Iterator[situation.Move]:
    if _has_been_out(game):
        yield situation.Move(going)
    elif situation.situation_of(game).home:
        day, month = situation.today(game), game.book[CALENDAR].days_a_month
        for days in (game.book[HAUL_FIGURES].short_rest, month):
            yield situation.Move(
                Rest(day, day + days), {7: "a week", month: "a month"}.get(days, counted(days, "day"))
            )


@action(referee=False, when=anywhere, view=True)
def show_haul(game: Game, request: ShowHaul) -> Outcome:
    """Show the haul: to a player as the party knows it, and to a referee in full with its shares."""
    if not game.sees_secrets:
        return Outcome(public=_as_seen(game, haul_of(game)), aside=True)
    return _panel(game, None if request.sharing is None else tuple(request.sharing.splitlines()))


@action(referee=True, when=anywhere)
def add_to_haul(game: Game, request: AddToHaul) -> Outcome:
    """Add typed gold or a thing to the haul. A bare number is gold, and less than none takes some out."""
    words, haul = limits.tidy_name(request.words, "What is added"), haul_of(game)
    words = f"{words} gp" if read_whole_number(words.removeprefix("-")) is not None else words
    if haul.gold + read_gold(words, game.book) < 0:
        raise Refusal(f"The haul has only {haul.gold:,} gp. Nothing has changed.")
    if (after := haul.with_prize(words, game.book, "itself")) == haul:
        raise Refusal(f"“{words}” is neither a thing nor as much as a gold piece.", hint=_ADD_HINT)
    save_haul(game, after)
    return _panel(game, None)


@action(referee=True, when=anywhere)
def drop_from_haul(game: Game, request: DropFromHaul) -> Outcome:
    """Take one thing out of the haul, if it is still there."""
    things = list(haul_of(game).things)
    if request.thing not in things:
        raise Refusal("That is not in the haul now. Nothing has changed.", hint="/haul")
    things.remove(request.thing)
    save_haul(game, replace(haul_of(game), things=tuple(things)))
    return _panel(game, None)


@action(referee=True, when=situation.AT_PEACE)
def go_home(game: Game, request: GoHome) -> Outcome:
    """Share out the haul and its experience, and end the outing. It asks about the fallen, or a far home."""
    haul, day = haul_of(game), situation.today(game)
    if request.homecomings != haul.homecomings or not _has_been_out(game):
        raise Refusal("The party has come home since then. Nothing has changed.", hint="/haul")
    check_nobody_down(game, request)
    _check_can_go_home(game, request)
    sharers = _sharers(game, request.sharing)
    overcome = overcome_so_far(game)
    if (haul.gold or overcome.experience) and not sharers and roster_of(game):
        raise Refusal("Nobody is ticked to share it. Press Who shares first.")
    shared = _share_out(game, haul, sharers)
    outing = game.get(OUTING.at()) or Outing(day)
    for character, _ in shared:
        save_character(game, character)
    for path in (game.path_of(OUTING.at()), *game.search(OVERCOME.at())):
        game.write(path, None)
    save_haul(game, Haul(homecomings=haul.homecomings + 1))
    situation.come_up(game)
    situation.change_situation(game, home=True)
    situation.forget_heading(game)
    game.delete(LIGHTS.at())
    home = CameHome(
        haul=_as_seen(game, haul),
        experience=experience_for(Hoard(value=haul.gold), game.book) + overcome.experience,
        for_monsters=overcome.experience,
        shares=tuple(share for _, share in shared),
        size=party_size(game),
        outing=outing,
        overcome=tuple(overcome.in_words()),
        days=max(0, day - outing.since),
        date=date_in_words(day, game.book),
        moves=HOME.now(game),
    )
    unknown = tuple(each for each in haul.things if each.seen_as != "itself")
    return Outcome(public=home, secret=ThingsBroughtHome(unknown) if unknown else None)


@action(referee=True, when=situation.AT_PEACE, bulk=True)
def rest(game: Game, request: Rest) -> Outcome:
    """Pass the days until a date, unless the date has moved since that was offered."""
    if situation.today(game) != request.since:
        raise Refusal("The date has moved since then. Nothing has changed.", hint="/world advance days:7")
    passing = situation.pass_time(game, request.until - situation.days_passed(game), "wait")
    rested = Rested(
        passing.days, date_in_words(request.until, game.book), tuple(passing.told), request.quietly
    )
    world = passing.world.secret if passing.world else None
    if request.quietly:
        return Outcome(secret=RestedInFull(rested, world), reveal=rested)
    return Outcome(public=rested, secret=world)


@status_section(37)
def _carried(game: Game) -> HaulSeen | None:
    haul = haul_of(game)
    return _as_seen(game, haul) if haul.gold or haul.things else None


def _panel(game: Game, sharing: tuple[str, ...] | None) -> Outcome:
    haul = haul_of(game)
    shares = tuple(share for _, share in _share_out(game, haul, _sharers(game, sharing)))
    roster = tuple(each.name for each in roster_of(game))
    go = tuple(_go_home_or_rest(game, GoHome(haul.homecomings, sharing)))  # in a fight, it offers to end that
    return Outcome(
        secret=HaulInFull(
            party_title(game), haul, overcome_so_far(game), shares, roster, party_size(game), go
        )
    )


def _as_seen(game: Game, haul: Haul) -> HaulSeen:
    known = Counter(each.name for each in haul.things if each.seen_as == "itself")
    unknown = Counter(each.seen_as for each in haul.things if each.seen_as != "itself")
    things = (
        *(f"{name} ×{count}" if count > 1 else name for name, count in known.items()),
        *(counted(count, what) for what, count in unknown.items()),
    )
    return HaulSeen(party_title(game), haul.gold, things)


def _has_been_out(game: Game) -> bool:
    haul = haul_of(game)
    return bool(haul.gold or haul.things or overcome_so_far(game).counts or game.get(OUTING.at()))


def _sharers(game: Game, sharing: tuple[str, ...] | None) -> list[Character]:
    return living(game) if sharing is None else [each for each in roster_of(game) if each.name in sharing]


def _share_out(game: Game, haul: Haul, sharers: list[Character]) -> list[tuple[Character, Share]]:
    shared = []
    parts = (shares_of(total, sharers, game.book) for total in (haul.gold, overcome_so_far(game).experience))
    for before, gold, for_monsters in zip(sharers, *parts, strict=True):
        earned = experience_for(Hoard(value=gold), game.book) + for_monsters
        after = after_gaining(before, earned, game.book)
        wasted = before.experience + earned - after.experience
        new_level = after.level if level_or_first(after) > level_or_first(before) else None
        shared.append(
            (after, Share(after.name, gold, after.experience, wasted, new_level, after.role is None))
        )
    return shared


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
