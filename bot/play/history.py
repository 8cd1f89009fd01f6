"""Actions on the journal itself: undo, Reroll, Reveal and the log."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from bot.play.actions import Outcome, Public, Request, Secret, action, action_for, decode_request
from bot.play.game import COUNTERS, Game
from bot.play.replies import Part, Record, Reply, decode_record
from bot.play.settings import OFF, ON, Setting
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.names import fold
from bot.store.entries import Entry, Kind

PLAYER_UNDO = Setting(
    "player-undo",
    subject="Table",
    values={ON: "players may undo their own latest action", OFF: "only a referee may undo"},
)

_LOG_PAGE = 8
_LOG_BATCH = 200


class Undo(Request, frozen=True):
    pass


class Reroll(Request, frozen=True):
    entry: int


class Reveal(Request, frozen=True):
    entry: int


class Recall(Request, frozen=True):
    """Bring back a stored message, privately. The engine answers this itself, under the old entry's id."""

    entry: int
    part: Part
    page: int = 0


class ShowLog(Request, frozen=True):
    search: str = ""
    before: int | None = None


class Undone(Public, frozen=True):
    verdict: str


class UndoneInSecret(Secret, frozen=True):
    verdict: str


class Revealed(Public, frozen=True):
    reply: Reply


class LogLine(Struct, frozen=True):
    recall: Recall
    at: float
    verdict: str
    private: bool
    undone: bool


class Log(Struct, frozen=True):
    search: str
    lines: tuple[LogLine, ...]
    older: ShowLog | None


class PlayersLog(Public, frozen=True):
    log: Log


class RefereesLog(Secret, frozen=True):
    log: Log


def find_entry(game: Game, entry_id: int) -> Entry:
    entry = game.reader.entry(entry_id)
    if entry is None or entry.campaign not in (game.campaign, game.asker.channel):
        raise Refusal("What that button belongs to has gone. Nothing has changed.")
    return entry


def may_see(game: Game, entry: Entry, record: Record, part: Part) -> bool:
    if record.part(part) is None:
        return False
    if part == "secret":
        return game.is_referee
    if record.aside:
        return entry.user == game.asker.user
    return entry.place == game.asker.channel or game.is_referee


@action(referee=False, bulk=True)
def undo(game: Game, request: Undo) -> Outcome:
    if game.referees and not game.is_referee and not game.is_on(PLAYER_UNDO):
        raise Refusal("In this campaign only a referee can undo.")
    recent = game.reader.latest(
        game.campaign, ("change", "final"), limits.UNDO_DEPTH, place=game.asker.channel
    )
    entry = next((entry for entry in recent if not entry.undone and _may_undo(game, entry)), None)
    if entry is None:
        whose = "" if game.is_referee else " of yours"
        raise Refusal(
            f"There is nothing{whose} to undo here. Undo goes back up to {limits.UNDO_DEPTH} changes."
        )
    if entry.kind == "final":
        raise Refusal(
            "The latest change here is final. Reveals, changes of seat and deletions cannot be undone."
        )
    _take_back(game, entry, "undone")
    record = decode_record(entry.outcome)
    if record.public:
        return Outcome(public=Undone(record.public.verdict), aside=record.aside)
    return Outcome(secret=UndoneInSecret(record.secret.verdict if record.secret else ""))


def _may_undo(game: Game, entry: Entry) -> bool:
    return game.is_referee or (
        entry.user == game.asker.user and decode_record(entry.outcome).public is not None
    )


@action(referee=True, bulk=True)
def reroll(game: Game, request: Reroll) -> Outcome:
    entry = find_entry(game, request.entry)
    _take_back(game, entry, "rerolled")
    again = decode_request(entry.request)
    return action_for(again).run(game, again)


def _take_back(game: Game, entry: Entry, verb: str) -> None:
    # A counter stays where it is, so that no id is used twice.
    changes = [
        change for change in game.reader.changes(entry) if not change.key.startswith(f"{COUNTERS.name}/")
    ]
    made = {change.key for change in changes if change.before is None}
    later = game.reader.changes_since(entry)
    if any(each.pressed_on == entry.id and each.kind == "final" for each in later):
        raise Refusal(f"That has been revealed, so it cannot be {verb}.")
    if any(game.read(change.key) != change.after for change in changes) or any(
        each.pressed_on == entry.id or not made.isdisjoint(msgspec.json.decode(each.reads)) for each in later
    ):
        raise Refusal(
            f"That cannot be {verb}, because a later change depends on it. Undo the later one first."
        )
    for change in changes:
        game.rewind(change.key, change.before)
    game.undoes = entry.id


@action(referee=True, bulk=True)
def reveal(game: Game, request: Reveal) -> Outcome:
    record = decode_record(find_entry(game, request.entry).outcome)
    assert record.reveal
    if bytes(record.on_reveal) != b"null":
        effect = decode_request(bytes(record.on_reveal))
        action_for(effect).run(game, effect)
    return Outcome(public=Revealed(record.reveal), final=True)


@action(referee=False, view=True, bulk=True)
def show_log(game: Game, request: ShowLog) -> Outcome:
    search = limits.tidy_name(request.search, "A search") if request.search.strip() else ""
    found = _search_log(game, fold(search).split(), request.before)
    lines = tuple(line for _, line in zip(range(_LOG_PAGE), found, strict=False))
    older = ShowLog(search, lines[-1].recall.entry) if next(found, None) else None
    log = Log(search, lines, older)
    return (
        Outcome(secret=RefereesLog(log)) if game.is_referee else Outcome(public=PlayersLog(log), aside=True)
    )


def _search_log(game: Game, words: list[str], before: int | None) -> Iterator[LogLine]:
    place = None if game.is_referee else game.asker.channel
    kinds: tuple[Kind, ...] = ("result", "change", "final", "undo")
    while batch := game.reader.latest(game.campaign, kinds, _LOG_BATCH, place=place, before=before):
        for entry in batch:
            record = decode_record(entry.outcome)
            parts: tuple[Part, ...] = ("public", "secret")
            seen = {
                part: reply
                for part in parts
                if may_see(game, entry, record, part) and (reply := record.part(part))
            }
            text = fold(" ".join(reply.text for reply in seen.values()).replace("\\", "")) if words else ""
            if seen and all(word in text for word in words):
                part, reply = next(iter(seen.items()))
                yield LogLine(
                    Recall(entry.id, part), entry.at, reply.verdict, not record.seen_by_all, entry.undone
                )
        before = batch[-1].id
