"""Keeps a scene's newest card true, whichever action changes what it shows."""

import hashlib
from collections.abc import Callable
from contextlib import closing
from typing import ClassVar, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import Outcome, Public, Request, Several, action, anywhere
from bot.engine.documents import Shelf
from bot.engine.game import Game
from bot.rules import Refusal
from bot.rules.registry import Registry

_MOST_HELD = 8  # moves that wait for a Reveal, and that an undo could come back to


class Card(Public, frozen=True, kw_only=True):
    """What is so now, with the moves that it allows. It must not turn on a secret, or on who is asking."""

    is_whole: ClassVar[bool] = False  # it says where the party is and how it stands, and has a picture

    page: str  # a card of another page is a new message, and does not rewrite this one
    closed: bool = False  # it is a last word, which is posted once

    def after(self, told: Public) -> Public:
        """One report of what has just happened, and of the card as that leaves it."""
        return Several((told, self))

    def without_its_page(self) -> "Card":
        """The card without what the action that brought its page has told, to go under that one's Reveal."""
        return self

    def pictured(self, game: Game) -> "Card":
        """The card with its picture, if it has one. That is slow, and so is only done for a new page."""
        return self


class NewestCard(Struct, frozen=True, omit_defaults=True):
    """The last card that was posted in a scene. Cards are compared by their digests."""

    message: int = 0  # the entry that first posted it, if it may be rewritten
    page: str = ""
    closed: bool = True
    shown: str = ""
    latest: str = ""  # of the card as the last action left it, shown or not
    held: str = ""  # a page that a referee's private action has brought, and that waits for their Reveal
    held_by: tuple[int, ...] = ()  # that action's entry, after those of any earlier ones that still wait


class Placed(NamedTuple):
    """An outcome with any card that it brings, and the entry that first posted that card's message."""

    outcome: Outcome
    card: int = 0


class TooLate(Refusal):
    """A button's moment has passed. Where the players lead, whoever pressed it is shown the present card."""

    def __init__(self, message: str = "The party has moved on since that card. Nothing has changed.") -> None:
        super().__init__(message, hint="/status")


class ShowCard(Request, frozen=True):
    """Post the card."""


CARDS = Registry[int, Callable[[Game], Card | None]]("card")  # the first that gives one has the table
NEWEST_CARDS = Shelf("card", NewestCard, owner="scene", note=True, usual=True)


def present_card(game: Game) -> Card | None:
    """The card of the caller's scene as it would be posted now, if it has one."""
    for _, find in sorted(CARDS.items()):
        if card := find(game):
            return card
    return None


@action(referee=True, seat=True, when=anywhere, view=True)
def show_card(game: Game, request: ShowCard) -> Outcome:
    """Post the scene's card as it is now."""
    if card := present_card(game):
        if card.is_whole:
            game.leave_the_loop()  # to draw its picture
        return Outcome(public=card)
    raise Refusal("That is over, so there is nothing to show. Nothing has changed.", hint="/status")


def with_card(game: Game, outcome: Outcome, pressed_on: int, *, revealing: int) -> Placed:
    """Add the card to a public outcome that has changed it. A secret one that has is given a way to post it.

    `pressed_on` is the card whose button was pressed, if one was. Only the newest is ever rewritten.
    `revealing` is the entry whose Reveal this is, or 0.
    """
    if game.awaits_party or game.purge:
        return Placed(outcome)
    card, newest = present_card(game), _after_undoing(game, outcome) if game.undoes else _newest(game)
    digest, is_seen = _digest(card), outcome.public is not None and not outcome.aside
    is_asked_for = isinstance(outcome.public, Card)
    if not (is_seen or is_asked_for) and digest != newest.latest and digest == _digest_as_found(game):
        return Placed(outcome)  # another scene changed it, and the next public answer is to bring it
    is_awaited = newest.held_by[-1:] == (revealing,)
    is_let_out = is_awaited or (revealing and not newest.held_by)
    is_new = digest != (newest.shown if revealing else newest.latest)
    if is_seen and outcome.witnessed and game.reveals_at_once:
        is_new = True
    elif card and is_seen and not is_let_out and is_withheld(game, card):
        is_new = False
    if card is None or not (is_asked_for or (is_new and not (card.closed and newest.closed))):
        _note(game, NewestCard() if is_seen and card is None else replace(newest, latest=digest))
        return Placed(outcome)
    if not is_seen:
        outcome = _with_way_to_post(game, outcome, card)
        held = card.page if card.page != newest.page and not (outcome.public or outcome.then) else ""
        brings_it = held != newest.held and (outcome.reroll or not game.undoes)
        held_by = (*newest.held_by, game.caller.id)[-_MOST_HELD:] if brings_it else newest.held_by
        _note(game, replace(newest, latest=digest, held=held, held_by=held_by if held else ()))
        return Placed(outcome)
    rewrites = pressed_on and (pressed_on, card.page) == (newest.message, newest.page)
    message = 0 if outcome.stands else pressed_on if rewrites else game.caller.id
    _note(game, NewestCard(message, card.page, card.closed, digest, digest))
    is_called_up = is_asked_for or (outcome.witnessed and not game.pressed_on)
    if game.may_be_slow and (is_called_up or card.page != newest.page):
        card = card.pictured(game)
    if is_awaited and card.page == newest.held and not is_asked_for:
        card = card.without_its_page()
    assert outcome.public
    return Placed(replace(outcome, public=card if is_asked_for else card.after(outcome.public)), message)


def _after_undoing(game: Game, outcome: Outcome) -> NewestCard:
    """The newest card, no longer held by what has been undone. A Reroll takes the place of its first roll."""
    newest = _newest(game)
    standing = (each for each in newest.held_by if outcome.reroll or each not in game.undoes)
    return replace(
        newest, held_by=tuple(game.caller.id if each in game.undoes else each for each in standing)
    )


def _with_way_to_post(game: Game, outcome: Outcome, card: Card) -> Outcome:
    """Give a secret outcome a Reveal for the card.

    Under `reveal:at-once` a press posts the card by itself, unless it may yet be rerolled.
    """
    if outcome.public or outcome.then:
        return outcome
    if (
        (game.pressed_on or outcome.open_options or game.bot_referees)
        and game.reveals_at_once
        and not outcome.reroll
    ):
        return replace(outcome, then=ShowCard())
    return outcome if outcome.reveal else replace(outcome, reveal=card, on_reveal=ShowCard())


def is_withheld(game: Game, card: Card) -> bool:
    """Whether players may not have the party's card here just now.

    It waits for a Reveal of where it has come to, and a side thread has it only once it is played in.
    """
    if not card.is_whole:
        return False
    newest, own = _newest(game), game.get(NEWEST_CARDS.at(game.party)) or NewestCard()
    return card.page in (newest.held, own.held) or (game.scene != game.party and not newest.page)


def has_card_withheld(game: Game) -> bool:
    """Whether the present card `is_withheld`. It is worked out only if it could be."""
    could_be = game.scene != game.party or _newest(game).held
    return bool(could_be and (card := present_card(game)) and is_withheld(game, card))


def card_for_latecomer(game: Game) -> Card | None:
    """The card as this action found it, if players make the moves and may have it."""
    with closing(game.as_found()) as before:
        card = present_card(before) if before.reveals_at_once else None
        return card if card and not is_withheld(before, card) else None


def has_made_card_false(game: Game) -> bool:
    """Whether the newest card was true before this action, and no longer is."""
    if game.awaits_party:
        return False
    card, newest = present_card(game), _newest(game)
    is_over = newest.closed and (card is None or card.closed)
    return newest.shown == newest.latest != _digest(card) and not is_over


def _digest_as_found(game: Game) -> str:
    with closing(game.as_found()) as before:
        return _digest(present_card(before))


def _newest(game: Game) -> NewestCard:
    return game.get_once(NEWEST_CARDS.at(game.scene)) or NewestCard()


def _note(game: Game, newest: NewestCard) -> None:
    if newest != _newest(game):
        game.put(NEWEST_CARDS.at(game.scene), newest)


def _digest(card: Card | None) -> str:
    return hashlib.blake2b(msgspec.json.encode(card), digest_size=8).hexdigest() if card else ""
