"""/undo: which change is meant, and when to ask first."""

from collections.abc import Sequence

from bot.engine.actions import Outcome, Public, Question, Request, Secret, action, anywhere
from bot.engine.cards import has_made_card_false
from bot.engine.documents import is_note, shelf_of
from bot.engine.game import Game
from bot.engine.hooks import UNDO_HANDLERS
from bot.engine.journal import check_same_party
from bot.engine.recording import Reveal, encode_request
from bot.engine.replies import decode_record, headline
from bot.engine.settings import OFF, ON, Setting
from bot.engine.taking_back import take_back
from bot.rules import Refusal, either, limits
from bot.store.entries import Entry, Kind

_REVEALS_NAMED = 3
PLAYER_UNDO = Setting(
    "player-undo",
    subject="Table",
    values={ON: "players may undo their own latest action", OFF: "only a referee may undo"},
)


class Undo(Request, frozen=True):
    """Take back the latest change, or in answer to a question the entry that it named."""

    entry: int | None = None
    seen: tuple[int, ...] = ()  # the Reveals that the question told of


class ShowUndone(Request, frozen=True):
    """The referee's side of an undo that was public."""

    verdict: str
    with_view: bool  # of an undo handler's


class Undone(Public, frozen=True):
    """A change has been taken back."""

    verdict: str


class Corrected(Public, frozen=True):
    """A private change that showed on the players' card has been taken back."""


class UndoneInFull(Secret, frozen=True):
    """The same for a referee, with the scene as it now is."""

    undone: Undone
    view: Secret


@action(referee=False, when=anywhere, bulk=True, queues=False)
def undo(game: Game, request: Undo) -> Outcome:
    """Take back the latest change here, asking first if in doubt. What players saw is undone in public."""
    if game.is_player and not game.is_on(PLAYER_UNDO):
        raise Refusal("In this campaign only a referee can undo.")
    entry = _find_meant(game, request)
    reveals = _reveals_since(game, entry) if game.sees_secrets else []
    shelves = {shelf_of(path) for path in take_back(game, entry, "undone", past=reveals)}
    if request.entry is None or not {each.id for each in reveals} <= set(request.seen):
        _ask_if_in_doubt(game, entry, reveals)
    record = decode_record(entry.outcome)
    was_on_card = has_made_card_false(game)
    show = ShowUndone(
        _verdict(entry), was_on_card or any(each and each.name in UNDO_HANDLERS for each in shelves)
    )
    if record.public and entry.kind != "final":
        has_view = game.sees_secrets and isinstance(show_undone(game, show).secret, UndoneInFull)
        return Outcome(public=Undone(show.verdict), aside=record.aside, then=show if has_view else None)
    revealed = [each for each in reveals if each.pressed_on == entry.id]
    if revealed and (was_on_card or any(each and each.player for each in shelves)):
        return Outcome(public=Undone(_verdict(revealed[-1])), then=show)
    return Outcome(public=Corrected(), then=show) if was_on_card else show_undone(game, show)


@action(referee=True, when=anywhere, view=True)
def show_undone(game: Game, request: ShowUndone) -> Outcome:
    """Tell a referee what was undone, with its undo handler's view of things now if there is one."""
    views = (each.view(game) for each in UNDO_HANDLERS.values() if request.with_view)
    view = next(filter(None, views), None)
    return Outcome(secret=UndoneInFull(Undone(request.verdict), view) if view else Undone(request.verdict))


def _find_meant(game: Game, request: Undo) -> Entry:
    """The entry to undo, or a refusal.

    A Reveal button only shows another entry, so it is passed over if there is one to undo.
    """
    user = None if game.is_referee else game.caller.user
    standing = [each for each in _latest(game, ("change", "final", "settled"), user) if _may_undo(game, each)]
    if request.entry is None:
        meant = next((each for each in standing if not _is_reveal_button(each)), None)
        meant = standing[0] if standing and (meant is None or _is_for_good(game, meant)) else meant
    elif not (meant := next((each for each in standing if each.id == request.entry), None)):
        raise Refusal("That has been undone already. Nothing has changed.")
    if meant is None:
        whose = "" if game.is_referee else " of yours"
        raise Refusal(
            f"There is nothing{whose} to undo here. Undo goes back up to {limits.UNDO_DEPTH} changes."
        )
    if meant.outdated:
        raise Refusal("The latest change here is from before the bot was upgraded, and undo stops there.")
    if _is_for_good(game, meant):
        raise Refusal("The latest change here is final. Changes of seat and deletions cannot be undone.")
    if game.is_player:
        check_same_party(game, decode_record(meant.outcome).party)
    if game.bot_referees and (meant.dice != b"[]" or decode_record(meant.outcome).referees_undo):
        raise Refusal("That rolled dice or showed something new, so it stands while I referee.")
    if game.is_player and decode_record(meant.outcome).referees_undo:
        raise Refusal(
            "Only a referee can undo that, since it has told you something that you could not have known."
        )
    return meant


def _ask_if_in_doubt(game: Game, entry: Entry, reveals: Sequence[Entry]) -> None:
    what, answer = f"“{headline(_verdict(entry))}”", Undo(entry.id, tuple(each.id for each in reveals))
    if reveals:
        seen = either([f"“{headline(_verdict(each))}”" for each in reveals[-_REVEALS_NAMED:]], "and")
        answers = {"Undo it": answer}
        if reveals[-1].channel == game.caller.channel:
            answers["Only the Reveal"] = Undo(reveals[-1].id)
        raise Question(f"Undo {what}? Players have since seen {seen}, and that message stays.", answers)
    if entry.kind == "final":
        raise Question(f"Undo {what}? Players have seen it, and its message stays.", {"Undo it": answer})
    own = _latest(game, ("result", "change", "final", "settled"), game.caller.user)
    if entry.user != game.caller.user:
        raise Question(f"The latest change here is not yours: {what}. Undo it?", {"Undo it": answer})
    if own and own[0].id != entry.id:
        raise Question(
            f"“{headline(_verdict(own[0]))}” changed nothing, so there is nothing in it to undo. "
            f"The change before it was {what}. Undo that?",
            {"Undo it": answer},
        )


def _latest(game: Game, kinds: Sequence[Kind], user: int | None) -> list[Entry]:
    found = game.reader.latest(
        game.campaign, kinds, limits.UNDO_DEPTH, channel=game.caller.channel, user=user
    )
    return [entry for entry in found if not entry.undone]


def _reveals_since(game: Game, entry: Entry) -> list[Entry]:
    """What players have been shown since, here or of this entry."""
    return [
        each
        for each in game.reader.changes_since(entry)
        if each.kind == "final"
        and (each.channel == game.caller.channel or each.pressed_on == entry.id)
        and not _is_for_good(game, each)
    ]


def _may_undo(game: Game, entry: Entry) -> bool:
    return game.sees_secrets or decode_record(entry.outcome).public is not None


def _is_reveal_button(entry: Entry) -> bool:
    return entry.pressed_on is not None and entry.request == encode_request(Reveal(entry.pressed_on))


def _is_for_good(game: Game, entry: Entry) -> bool:
    """Whether it changed the seat or a link. Any other final change only showed players something."""
    if entry.kind != "final":
        return False
    shelves = (shelf_of(change.key) for change in game.reader.changes(entry) if not is_note(change.key))
    return not game.is_referee or any(shelf and not shelf.portable for shelf in shelves)


def _verdict(entry: Entry) -> str:
    record = decode_record(entry.outcome)
    return reply.verdict if (reply := record.part(record.first_part)) else ""
