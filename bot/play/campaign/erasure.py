"""Deleting a campaign, or all that it holds of one user. Both reach the journal, and are final."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from bot.engine import Confirmable, Game, Outcome, Public, Question, Request, Shelf, action, confirm
from bot.engine.documents import SHELVES, Person, shelf_of
from bot.engine.referees import require_referee
from bot.engine.replies import channel_mark, decode_record
from bot.rules.words import either
from bot.store.entries import Entry, Purge


class DeleteCampaign(Confirmable, frozen=True):
    """/campaign delete."""


class ForgetMe(Request, frozen=True):
    confirmed: bool = False


class CampaignDeleted(Public, frozen=True):
    by: int


class Forgotten(Public, frozen=True):
    entries: int
    still_referee: bool
    left_seat: int | None


@action(referee=False)
def delete_campaign(game: Game, request: DeleteCampaign) -> Outcome:
    if game.referees or not game.caller.manages_channel:
        require_referee(game, request)
    names = [f"“{name}”" for name in game.parties.values()]
    parties = f"the parties {either(names, 'and')}" if names[1:] else "its party"
    confirm(
        request,
        f"Delete the campaign of {channel_mark(game.campaign)}, with {parties} and all its map, dungeons, "
        "tables and log? That cannot be undone. /campaign export saves a copy first.",
        "Delete it for good",
    )
    game.purge = Purge(everything=True)
    return Outcome(public=CampaignDeleted(game.caller.user), final=True)


@action(referee=False, bulk=True)
def forget_me(game: Game, request: ForgetMe) -> Outcome:
    if not request.confirmed:
        raise Question(
            "Erase your characters, and every log entry by or about you here? That cannot be undone.",
            {"Forget me": ForgetMe(confirmed=True)},
        )
    person, was_referee = _caller_as_person(game), game.is_referee
    about = (each for each in game.reader.every_entry(game.campaign) if _is_about(game, each, person))
    # Counting the referee's entries would tell a player that there were some.
    traces = {each.id: was_referee or each.user == person.user or _was_public(each) for each in about}
    game.purge = Purge(entries=tuple(traces))
    for shelf in SHELVES.values():
        if shelf.owner == "user":
            game.delete(shelf.at(person.user))
        elif shelf.forget:
            for path, stored in game.read_shelf(shelf).items():
                game.write(path, msgspec.json.encode(shelf.forget(shelf.decode(stored), person)))
        for path in _callers_own(game, shelf):
            game.write(path, None)
    left_seat = person.user if was_referee and not game.is_referee else None
    report = Forgotten(sum(traces.values()), was_referee and game.caller.server is not None, left_seat)
    return Outcome(public=report, aside=not left_seat, final=True)


def _caller_as_person(game: Game) -> Person:
    names = {game.caller.name}
    for shelf in SHELVES.values():
        if shelf.owner == "user" and shelf.names and (own := game.get(shelf.at(game.caller.user))):
            names.update(shelf.names(own))
        for document in _callers_own(game, shelf).values():
            names.update(shelf.names(document) if shelf.names else ())
    return Person(game.caller.user, frozenset(names))


def _callers_own(game: Game, shelf: Shelf[Any]) -> dict[str, Struct]:
    """What the caller has on a party's shelf, in any party."""
    if shelf.player is None:
        return {}
    documents = {path: shelf.decode(stored) for path, stored in game.read_shelf(shelf).items()}
    return {path: each for path, each in documents.items() if shelf.player(each) == game.caller.user}


def _was_public(entry: Entry) -> bool:
    return decode_record(entry.outcome).seen_by_all


def _is_about(game: Game, entry: Entry, person: Person) -> bool:
    user = str(person.user)
    if entry.user == person.user or user.encode() in entry.outcome + entry.request:
        return True
    touched = [shelf_of(path) for path in msgspec.json.decode(entry.reads)]
    stored = []
    for change in game.reader.changes(entry):
        if (shelf := shelf_of(change.key)) and (shelf.owner == "user" or shelf.player or shelf.forget):
            touched.append(shelf)
            stored += [change.key, *(value.decode() for value in (change.before, change.after) if value)]
    if any(user in text for text in stored):
        return True
    # Another's entry can name them only by way of a document that holds names, or by quoting the log.
    # Looking no further keeps a character called "the" from erasing the referee's record.
    if entry.kind not in ("view", "undo") and not any(shelf and shelf.names for shelf in touched):
        return False
    named = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in person.names))
    return any(named.search(text) for text in (*stored, *_words_of(entry)))


def _words_of(entry: Entry) -> Iterator[str]:
    record = decode_record(entry.outcome)
    for reply in filter(None, (record.public, record.secret, record.reveal)):
        yield re.sub(r"\\(.)", r"\1", reply.text)
        yield from (bytes(button.request).decode() for button in reply.buttons)
