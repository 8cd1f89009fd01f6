"""Deleting a campaign, or all that it holds of one user. Both reach the journal, and are final."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from bot.engine.actions import Outcome, Public, Question, Request, action
from bot.engine.callers import SEAT, Seat
from bot.engine.documents import shelf_of
from bot.engine.game import Game
from bot.engine.referees import require_referee
from bot.engine.replies import decode_record
from bot.play.fight.scene import FIGHTS
from bot.play.turning.characters import CHARACTERS, characters_of, name_of
from bot.store.entries import Entry, Purge

_NAMELESS = "Someone"


class DeleteCampaign(Request, frozen=True):
    confirmed: bool = False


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
    if game.referees or not game.asker.manages_channel:
        require_referee(game, request)
    if not request.confirmed:
        raise Question(
            "Delete this campaign, with its map, dungeons, tables and log? That cannot be undone. "
            "/campaign export saves a copy first.",
            {"Delete it for good": DeleteCampaign(confirmed=True)},
        )
    game.purge = Purge(everything=True)
    return Outcome(public=CampaignDeleted(game.asker.user), final=True)


@action(referee=False, bulk=True)
def forget_me(game: Game, request: ForgetMe) -> Outcome:
    if not request.confirmed:
        raise Question(
            "Erase your characters, and every log entry by or about you here? That cannot be undone.",
            {"Forget me": ForgetMe(confirmed=True)},
        )
    user = game.asker.user
    names = {game.asker.name, *(name_of(game, character) for character in characters_of(game))}
    traces = tuple(
        entry.id for entry in game.reader.every_entry(game.campaign) if _is_about(game, entry, names)
    )
    game.purge = Purge(entries=traces)
    game.delete(CHARACTERS.at(user))
    _leave_fights(game, names)
    others = tuple(referee for referee in game.referees if referee != user)
    # The only referee stays, since an empty seat would let any player take it and read every secret.
    leaves_seat = game.is_referee and bool(others)
    if leaves_seat:
        game.put(SEAT.at(), Seat(others))
    report = Forgotten(
        len(traces), game.is_referee and game.asker.server is not None, user if leaves_seat else None
    )
    return Outcome(public=report, aside=not leaves_seat, final=True)


def _leave_fights(game: Game, names: set[str]) -> None:
    for path, stored in game.read_folder(FIGHTS.name).items():
        fight = FIGHTS.decode(stored)
        tries = tuple(replace(each, who=_NAMELESS) if each.who in names else each for each in fight.tries)
        game.write(path, msgspec.json.encode(replace(fight, tries=tries)))


def _is_about(game: Game, entry: Entry, names: Iterable[str]) -> bool:
    user = str(game.asker.user)
    if entry.user == game.asker.user or user.encode() in entry.outcome + entry.request:
        return True
    paths = msgspec.json.decode(entry.reads)
    stored = []
    for change in game.reader.changes(entry):
        if shelf_of(change.key) in (FIGHTS, CHARACTERS, SEAT):
            paths.append(change.key)
            stored += [change.key, *(value.decode() for value in (change.before, change.after) if value)]
    if any(user in text for text in stored):
        return True
    # Another's entry can name them only by way of a fight or by quoting the log. Looking no further
    # keeps a character called "the" from erasing the referee's record.
    if entry.kind not in ("view", "undo") and not any(shelf_of(path) is FIGHTS for path in paths):
        return False
    named = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names))
    return any(named.search(text) for text in (*stored, *_words_of(entry)))


def _words_of(entry: Entry) -> Iterator[str]:
    record = decode_record(entry.outcome)
    for reply in filter(None, (record.public, record.secret, record.reveal)):
        yield re.sub(r"\\(.)", r"\1", reply.text)
        yield from (bytes(button.request).decode() for button in reply.buttons)
