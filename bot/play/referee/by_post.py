"""By post, a risk needs a second player's press, and a new round pings those whom it waits for."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Refusal, Request, Several, Shelf
from bot.engine.recording import encode_request
from bot.play import dungeon, fight, party, situation
from bot.play.encounters import EvadeEncounter
from bot.play.players import MakeMove, move_meant
from bot.play.referee.absent import time_in_words
from bot.play.referee.policy import fight_just_begun
from bot.rules import counted
from bot.rules.refereeing import REFEREEING

_MOVES_THE_PARTY = (MakeMove, party.Rest)
_STARTS_A_FIGHT = (dungeon.FightHere, fight.StartFight)
_GETS_AWAY = (fight.Flee, dungeon.FleeHere, EvadeEncounter)


class LastWord(Struct, frozen=True, omit_defaults=True):
    """Who last made or proposed one of a scene's moves, until another in the party presses something."""

    user: int = 0
    at: float = 0
    proposed: str = ""  # the press, encoded


class Proposed(Public, frozen=True):
    by: str
    move: situation.Move
    press: Request
    others: tuple[int, ...]
    wait: str


class Awaited(Public, frozen=True):
    users: tuple[int, ...]


LAST_WORD = Shelf(
    "last-word",
    LastWord,
    owner="scene",
    note=True,
    forget=lambda word, person: LastWord() if word.user == person.user else word,
)


def others_by_post(game: Game) -> list[int]:
    """The other players who have someone with the party, if it plays by post."""
    going = party.living(game) if game.is_on(fight.PLAY_BY_POST) else []
    return [each for each in party.players_of(going) if each != game.caller.user]


def proposal_of(game: Game, request: Request) -> Outcome | None:
    """Put a move or a rest to the others, if it would be the caller's second running or start a fight."""
    if not (isinstance(request, _MOVES_THE_PARTY) and (others := others_by_post(game))):
        return None
    if (
        move := move_meant(game, request) if isinstance(request, MakeMove) else _as_a_move(game, request)
    ) is None:
        return None
    party.check_is_in_party(game)
    word, wait = game.get(LAST_WORD.at(game.scene)) or LastWord(), game.book[REFEREEING].post_seconds
    is_own, left = word.user == game.caller.user, word.at + wait - game.caller.now
    is_proposed, starts_a_fight = (
        word.proposed == (proposed := encode_request(request).decode()),
        isinstance(move.request, _STARTS_A_FIGHT),
    )
    if starts_a_fight:
        is_agreed = is_proposed and not (is_own and left > 0)
    else:
        is_agreed = isinstance(move.request, _GETS_AWAY) or not is_own or left <= 0
    if is_agreed:
        return None
    if is_proposed:
        raise Refusal(f"That waits for another's press, or for yours in {time_in_words(left)}.")
    since = game.caller.now if starts_a_fight else word.at
    game.put(LAST_WORD.at(game.scene), LastWord(game.caller.user, since, proposed))
    until = time_in_words(since + wait - game.caller.now)
    told = Proposed(game.caller.name, move.as_known(), request, tuple(others), until)
    return Outcome(public=told, pings=tuple(others), stands=True)


def _as_a_move(game: Game, rest: party.Rest) -> situation.Move | None:
    is_open = rest.since == situation.today(game)
    return situation.Move(rest, counted(rest.until - rest.since, "day")) if is_open else None


def note_press(game: Game, request: Request) -> None:
    """Remember who has moved the party. Anything that another in it does counts as their press."""
    if not game.is_on(fight.PLAY_BY_POST):
        return
    word = game.get(key := LAST_WORD.at(game.scene)) or LastWord()
    if isinstance(request, _MOVES_THE_PARTY):
        game.put(key, LastWord(game.caller.user, game.caller.now))
    elif word.user != game.caller.user and game.caller.user in party.players_of(party.living(game)):
        game.put(key, word if word.proposed else LastWord())


def check_no_fight_begun(game: Game, request: Request) -> None:
    """Refuse a blow or a spell that has begun a fight, to which the others have not agreed."""
    if not isinstance(request, MakeMove) and others_by_post(game) and fight_just_begun(game):
        raise Refusal(
            "By post a fight needs a second player's word. Press Fight on the card first.", hint="/play"
        )


def with_pings(game: Game, outcome: Outcome) -> Outcome:
    """An outcome that has begun a round, with a call to the players whom that waits for."""
    now = situation.fight_in_sight(game) if game.is_on(fight.PLAY_BY_POST) else None
    waiting = fight.yet_to_act(game, now) if now and now.round_began == game.caller.now else []
    users = tuple(each for each in party.players_of(waiting) if each != game.caller.user)
    if not (users and outcome.public):
        return outcome
    return replace(outcome, public=Several((outcome.public, Awaited(users))), pings=users)
