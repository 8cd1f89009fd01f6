"""Deleting a campaign, or all that it holds of a user or a channel. This reaches the log, and is final."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from bot.engine import Confirmable, Game, Outcome, Public, Question, Request, Shelf, action, anywhere, confirm
from bot.engine.callers import PARTY_CHANNELS, SEAT
from bot.engine.documents import SHELVES, Person, shelf_of
from bot.engine.referees import require_referee
from bot.engine.replies import channel_mark, decode_record
from bot.rules import either
from bot.store.entries import Entry, Purge


class DeleteCampaign(Confirmable, frozen=True):
    """/campaign delete."""


class ForgetMe(Request, frozen=True):
    confirmed: bool = False


class ForgetEverywhere(Request, frozen=True):
    """Forget the caller in every campaign of this bot."""


class ForgetChannel(Request, frozen=True):
    """For the host: erase a channel's campaign, or what a campaign holds of one of its threads or links."""

    channel: int


class ForgottenEverywhere(Public, frozen=True):
    """No campaign holds anything of the caller."""


class CampaignDeleted(Public, frozen=True):
    by: int


class Forgotten(Public, frozen=True):
    entries: int
    still_referee: bool
    left_seat: int | None


@action(referee=False, seat=True, when=anywhere)
def delete_campaign(game: Game, request: DeleteCampaign) -> Outcome:
    """Erase the campaign and its log, after asking. With no referee, Manage Channels is enough."""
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


@action(referee=False, when=anywhere, bulk=True)
def forget_me(game: Game, request: ForgetMe) -> Outcome:
    """Erase the caller's characters and the log entries by or about them, after asking."""
    if not request.confirmed:
        erase, here = "Erase your characters, and every log entry by or about you", ForgetMe(confirmed=True)
        if game.caller.server:
            raise Question(f"{erase} here? That cannot be undone.", {"Forget me": here})
        raise Question(
            f"{erase}? That cannot be undone. Everywhere means in every server, even one that you have left: "
            "you give up any referee's seat, and the campaign in this direct message is deleted.",
            {"Forget me": here, "Forget me everywhere": ForgetEverywhere()},
        )
    was_referee, saw_secrets = game.holds_seat, game.sees_secrets
    erased = _forget(game, everywhere=False)
    # Counting the referee's entries would tell a player that there were some.
    count = sum(saw_secrets or known for known in erased.values())
    left_seat = game.caller.user if was_referee and not game.holds_seat else None
    report = Forgotten(count, was_referee and game.caller.server is not None, left_seat)
    return Outcome(public=report, aside=not left_seat, final=True)


@action(referee=False, when=anywhere, bulk=True, everywhere=True)
def forget_everywhere(game: Game, request: ForgetEverywhere) -> Outcome:
    """Forget the caller in one campaign, seat and all, or delete it if it is their direct message.

    The engine runs this in each campaign that holds their id.
    """
    if _is_callers_own(game):
        game.purge = Purge(everything=True)
    else:
        _forget(game, everywhere=True)
    return Outcome(public=ForgottenEverywhere(), aside=True, final=True)


@action(referee=False, when=anywhere, bulk=True)
def forget_channel(game: Game, request: ForgetChannel) -> Outcome:
    """Erase the campaign if it is the channel's own, or else the channel's entries and documents in it."""
    if game.campaign == request.channel:
        game.purge = Purge(everything=True)
    else:
        entries, mark = game.reader.every_entry(game.campaign), str(request.channel).encode()
        about = (each for each in entries if each.channel == request.channel or mark in each.outcome)
        game.purge = Purge(entries=tuple(each.id for each in about))
        for shelf in SHELVES.values():
            if shelf.owner == "scene" or shelf is PARTY_CHANNELS:
                game.delete(shelf.at(request.channel))
    return Outcome(public=CampaignDeleted(game.caller.user), final=True)


def _is_callers_own(game: Game) -> bool:
    """Whether it is their direct message: only there is anyone told a secret without holding a seat."""
    own = (each for each in game.reader.every_entry(game.campaign) if each.user == game.caller.user)
    return not game.get(SEAT.at()) and any(decode_record(each.outcome).secret for each in own)


def _forget(game: Game, *, everywhere: bool) -> dict[int, bool]:
    """Take the caller out of the campaign. Gives each erased entry, and whether they could know of it."""
    person = Person(game.caller.user, _names_of_caller(game), everywhere)
    about = (each for each in game.reader.every_entry(game.campaign) if _is_about(game, each, person))
    erased = {each.id: each.user == person.user or decode_record(each.outcome).seen_by_all for each in about}
    game.purge = Purge(entries=tuple(erased))
    for shelf in SHELVES.values():
        if shelf.owner == "user":
            game.delete(shelf.at(person.user))
        elif shelf.forget:
            for path, stored in game.read_shelf(shelf).items():
                game.write(path, msgspec.json.encode(shelf.forget(shelf.decode(stored), person)))
        for path in _callers_own(game, shelf):
            game.write(path, None)
    return erased


def _names_of_caller(game: Game) -> frozenset[str]:
    """All that they have been called here, and their characters' names."""
    own_entries = (each for each in game.reader.every_entry(game.campaign) if each.user == game.caller.user)
    names = {game.caller.name, *(decode_record(each.outcome).by for each in own_entries)}
    for shelf in SHELVES.values():
        if shelf.owner == "user" and shelf.names and (own := game.get(shelf.at(game.caller.user))):
            names.update(shelf.names(own))
        for document in _callers_own(game, shelf).values():
            names.update(shelf.names(document) if shelf.names else ())
    return frozenset(names - {""})


def _callers_own(game: Game, shelf: Shelf[Any]) -> dict[str, Struct]:
    """What the caller has on a party's shelf, in any party."""
    if shelf.player is None:
        return {}
    documents = {path: shelf.decode(stored) for path, stored in game.read_shelf(shelf).items()}
    return {path: each for path, each in documents.items() if shelf.player(each) == game.caller.user}


def _is_about(game: Game, entry: Entry, person: Person) -> bool:
    user = str(person.user)
    if entry.user == person.user or user.encode() in entry.outcome + entry.request:
        return True
    touched, stored = [shelf_of(path) for path in msgspec.json.decode(entry.reads)], []
    for change in game.reader.changes(entry):
        shelf = shelf_of(change.key)  # None for a kind from an earlier format, which could hold anything
        if shelf is None or shelf.owner == "user" or shelf.player or shelf.forget:
            touched.append(shelf)
            stored += [change.key, *(value.decode() for value in (change.before, change.after) if value)]
    if any(user in text for text in stored):
        return True
    # Another's entry can name them only by way of a document that holds names, or by quoting the log.
    # Looking no further keeps a character called "the" from erasing the referee's record.
    if entry.kind not in ("view", "undo") and not any(not shelf or shelf.names for shelf in touched):
        return False
    if not person.names:
        return False
    named = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in person.names))
    return any(named.search(text) for text in (*stored, *_words_of(entry)))


def _words_of(entry: Entry) -> Iterator[str]:
    record = decode_record(entry.outcome)
    for reply in filter(None, (record.public, record.secret, record.reveal)):
        yield re.sub(r"\\(.)", r"\1", reply.text)
        yield from (bytes(button.request).decode() for button in reply.buttons)
