"""/campaign party: giving a channel a party, naming parties and listing them."""

from msgspec import Struct

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.engine.callers import PARTY_CHANNELS, PARTY_NAMES, PartyChannel, PartyName
from bot.engine.documents import FIRST_PARTY
from bot.play.atlas import party_title
from bot.play.fight import current_fight
from bot.play.party import haul_of, party_size
from bot.play.situation import CLOCK, Clock, Floor, party_of, situation_of, today
from bot.play.status import status_section
from bot.play.travel import starting_town
from bot.play.world import world_day
from bot.rules import Coord, fold, limits, names
from bot.rules.calendar import date_in_words


class ChooseParty(Request, frozen=True):
    """/campaign party, with a name."""

    name: str
    new: bool = False  # asked, the referee has said that it is another party


class ListParties(Request, frozen=True):
    """/campaign party."""


class RenameParty(Request, frozen=True):
    name: str = ""


class PartyChosen(Public, frozen=True):
    name: str
    date: str
    new: bool
    starting_town: Coord | None


class PartyRenamed(Public, frozen=True):
    was: str
    name: str


class PartyPlayed(Public, frozen=True):
    """Which party a channel plays."""

    name: str


class ListedParty(Struct, frozen=True):
    """One party, for the referee."""

    id: int
    name: str
    at: Coord | None
    floor: Floor | None
    date: str
    strong: int
    gold: int
    channels: tuple[int, ...]


class PartiesListed(Secret, frozen=True):
    parties: tuple[ListedParty, ...]
    here: int


@action(referee=True, when=anywhere)
def choose_party(game: Game, request: ChooseParty) -> Outcome:
    """Have this thread or linked channel play the party of a name, founding it if there is none."""
    name, parties = _valid_name(request.name), game.parties
    by_name = {fold(each): party for party, each in parties.items()}
    party = by_name.get(fold(name))
    awaited, game.awaits_party = game.awaits_party, False
    if party == game.party and not awaited and (game.scene == party or name != parties[party]):
        raise Refusal(
            f"This channel plays “{parties[party]}” already. Nothing has changed.", hint="/campaign party"
        )
    if game.caller.channel == game.campaign:
        raise _only_the_first_party(game, name, taken=party is not None)
    if party is None and not request.new:
        _ask_if_another_is_meant(game, name, by_name)
    if game.scene == game.caller.channel and current_fight(game):
        raise Refusal("This thread has a fight of its own. End that first.", hint="/fight end")
    new = party is None
    game.party = game.scene = _found_party(game, name) if party is None else party
    game.save(PARTY_CHANNELS, PartyChannel(game.caller.channel, game.party))
    date = date_in_words(today(game), game.book)
    return Outcome(public=PartyChosen(game.parties[game.party], date, new, starting_town(game)))


@action(referee=True, when=anywhere)
def rename_party(game: Game, request: RenameParty) -> Outcome:
    """Give this channel's party a name that no other has."""
    name, parties = _valid_name(request.name), game.parties
    if name == parties[game.party] or any(
        fold(each) == fold(name) for party, each in parties.items() if party != game.party
    ):
        raise Refusal(f"The name “{name}” is taken. Nothing has changed.")
    game.save(PARTY_NAMES, PartyName(game.party, name))
    return Outcome(public=PartyRenamed(parties[game.party], name))


@action(referee=True, when=anywhere, view=True)
def list_parties(game: Game, request: ListParties) -> Outcome:
    """Show the referee every party, and which one this channel plays."""
    return Outcome(secret=PartiesListed(listed_parties(game), game.party))


def listed_parties(game: Game) -> tuple[ListedParty, ...]:
    """Each party's place, date, strength, gold and channels, the oldest first."""
    given, listed = game.all(PARTY_CHANNELS.at()), []
    for party, name in game.parties.items():
        channels = [each.channel for each in given if each.party == party]
        if party == FIRST_PARTY:
            channels.insert(0, game.campaign)
        with game.as_party(party):
            floor = visit.floor if (visit := situation_of(game).visit) else None
            date, strong = date_in_words(today(game), game.book), party_size(game) or 0
            listed.append(
                ListedParty(
                    party, name, party_of(game).at, floor, date, strong, haul_of(game).gold, tuple(channels)
                )
            )
    return tuple(listed)


@status_section(5)
def _party_played(game: Game) -> PartyPlayed | None:
    return PartyPlayed(name) if (name := party_title(game)) else None


def _valid_name(typed: str) -> str:
    name = limits.tidy_name(typed, "A party's name")
    if not fold(name):
        raise Refusal("A party's name needs a letter or a number in it.")
    return name


def _only_the_first_party(game: Game, name: str, *, taken: bool) -> Refusal:
    cause = f"The campaign's own channel always plays “{game.parties[FIRST_PARTY]}”."
    elsewhere = "For another party, type this in a thread or a linked channel."
    if taken:
        return Refusal(f"{cause} {elsewhere}")
    return Question(
        f"{cause} {elsewhere} Or should that one be called “{name}”?", {"Rename": RenameParty(name)}
    )


def _ask_if_another_is_meant(game: Game, name: str, by_name: dict[str, int]) -> None:
    parties = game.parties
    near = [parties[party] for party in names.candidates(name, by_name) if party != game.party]
    answers: dict[str, Request] = {f"Join {each}": ChooseParty(each) for each in near[:3]}
    has_its_own = game.party != FIRST_PARTY and game.scene == game.party
    if has_its_own:
        answers["Rename"] = RenameParty(name)
    if answers:
        here = f" This channel plays “{parties[game.party]}”." if has_its_own else ""
        raise Question(
            f"No party is called “{name}”.{here}", answers | {"New party": ChooseParty(name, new=True)}
        )


def _found_party(game: Game, name: str) -> int:
    """Make a party, and give its id. It starts on the latest date that anyone has reached."""
    if len(game.parties) >= limits.PARTIES:
        raise Refusal(
            f"A campaign can have at most {limits.PARTIES} parties. Rejoin or disband one first.",
            hint="/campaign party",
        )
    latest = max(world_day(game), *(clock.days for clock in game.of_every_party(CLOCK.at()).values()), 0)
    party = game.save(PARTY_NAMES, PartyName(game.new_id("party"), name)).id
    with game.as_party(party):
        game.save(CLOCK, Clock(float(latest)))
    return party
