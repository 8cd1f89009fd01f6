"""/log and /help, which only look things up."""

from collections.abc import Iterator
from itertools import chain, islice

from msgspec import Struct, json
from msgspec.structs import astuple

from bot.engine import Game, Outcome, Public, Reply, Request, Secret, action, anywhere
from bot.engine.journal import Recall, may_see
from bot.engine.replies import Part, decode_record
from bot.rules import fold, limits
from bot.rules.names import holds_words
from bot.rules.tables import Table

_LOG_PAGE = 8


class ShowLog(Request, frozen=True):
    search: str = ""
    before: int | None = None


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


@action(referee=False, when=anywhere, view=True, bulk=True, queues=False)
def show_log(game: Game, request: ShowLog) -> Outcome:
    """Show a page of the results that the caller may see, the newest first, narrowed by any search."""
    search = limits.tidy_name(request.search, "A search") if request.search.strip() else ""
    found = _search_log(game, fold(search).split(), request.before)
    lines = tuple(islice(found, _LOG_PAGE))
    older = ShowLog(search, lines[-1].recall.entry) if next(found, None) else None
    log = Log(search, lines, older)
    return (
        Outcome(secret=RefereesLog(log)) if game.sees_secrets else Outcome(public=PlayersLog(log), aside=True)
    )


class _Text(Struct):
    text: str = ""


class _Texts(Struct):
    """A record without its buttons, which are most of it."""

    public: _Text | None = None
    secret: _Text | None = None


_decode_texts = json.Decoder(_Texts).decode


def _search_log(game: Game, words: list[str], before: int | None) -> Iterator[LogLine]:
    channel = None if game.sees_secrets else game.caller.channel
    for batch in game.reader.logged(game.campaign, channel, before):
        records = {entry: astuple(_decode_texts(outcome)) for entry, outcome in batch}
        if _say(words, *chain.from_iterable(records.values())):  # most batches are ruled out at one go
            likely = (entry for entry, replies in records.items() if _say(words, *replies))
            yield from filter(None, (_line_of(game, entry, words) for entry in likely))


def _say(words: list[str], *replies: _Text | Reply | None) -> bool:
    return holds_words("\n".join([each.text for each in replies if each]).replace("\\", ""), words)


def _line_of(game: Game, entry_id: int, words: list[str]) -> LogLine | None:
    """An entry's line, if the words are in as much of it as the caller may see."""
    if (entry := game.reader.entry(entry_id)) is None:
        return None
    record = decode_record(entry.outcome)
    parts: tuple[Part, ...] = ("public", "secret")
    seen = {
        part: reply for part in parts if may_see(game, entry, record, part) and (reply := record.part(part))
    }
    if not (seen and _say(words, *seen.values())):
        return None
    part, reply = next(iter(seen.items()))
    return LogLine(Recall(entry.id, part), entry.at, reply.verdict, not record.seen_by_all, entry.undone)


class ShowHelp(Request, frozen=True):
    topic: str = ""


class Help(Public, frozen=True):
    topic: str
    tables: tuple[Table, ...]


@action(referee=False, when=anywhere, view=True)
def show_help(game: Game, request: ShowHelp) -> Outcome:
    """Show the caller a topic of /help. The cog finds the topic, and is handed the shipped tables."""
    return Outcome(public=Help(request.topic, tuple(game.book.shipped.values())), aside=True)
