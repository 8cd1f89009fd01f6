"""Finding a journal entry, to bring its message back or to answer a press of one of its buttons."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions import REFEREES_ONLY, REQUESTS, Request, action_for, load_request
from bot.engine.callers import Caller, Scene
from bot.engine.game import Game
from bot.engine.replies import Button, Message, Part, Record, Reply, button, decode_record
from bot.rules import Refusal
from bot.store.entries import Entry
from bot.store.reader import Reader

_GONE = "What that button belongs to has gone. Nothing has changed."


class Recall(Request, frozen=True):
    """Bring back a stored message, privately. The engine answers this itself, under the old entry's id."""

    entry: int
    part: Part
    page: int = 0


REQUESTS["Recall"] = Recall


def find_entry(game: Game, entry_id: int) -> Entry:
    """A journal entry of this campaign or channel, or a refusal if it has gone."""
    return _if_here(game.entry(entry_id), game.campaign, game.caller.channel)


def _if_here(entry: Entry | None, campaign: int, channel: int) -> Entry:
    if entry is None or entry.campaign not in (campaign, channel):
        raise Refusal(_GONE)
    return entry


def may_see(game: Game, entry: Entry, record: Record, part: Part) -> bool:
    """Whether an entry has a public or a secret message, as `part` says, that the caller may be shown."""
    if record.part(part) is None:
        return False
    if part == "secret":
        return game.sees_secrets or (record.looked and entry.user == game.caller.user and game.holds_seat)
    if record.aside:
        return entry.user == game.caller.user
    return entry.channel == game.caller.channel or game.sees_secrets


def check_same_party(game: Game, party: int) -> None:
    """Refuse to act for one party on what was played by another, unless they have since rejoined."""
    if party != game.party and (name := game.parties.get(party)):
        raise Refusal(f"That was played by another party, “{name}”, so it can be used only where they play.")


def recall(game: Game, request: Recall) -> Message:
    """A stored message, to be sent again privately. Refuses one that the caller may not see."""
    entry = find_entry(game, request.entry)
    record = decode_record(entry.outcome)
    reply = record.part(request.part)
    if reply is None or not may_see(game, entry, record, request.part):
        raise Refusal("Only this campaign's referee can open that.")
    return Message(reply, private=True, entry=entry.id, part=request.part, page=request.page)


class Press(Struct, frozen=True):
    """A button as Discord names it: a journal entry, one of its messages, and an index."""

    entry: int
    part: Part
    index: int
    typed: Mapping[str, str] | None = None  # what was typed into the button's form


class PressedButton(Struct, frozen=True):
    """A press, with the entry, button and request that it was found to mean."""

    entry: Entry
    button: Button
    request: Request
    name: str | None = None  # how the journal knows a button that acts only once
    record: Record | None = None  # None if the entry is outdated
    part: Part = "public"

    @property
    def card(self) -> int:
        """The entry that first posted the card that the button is on, or 0 if it is on none."""
        return self.record.card if self.record and self.part == "public" else 0


class OldButton(Request, frozen=True):
    """What any button from before an upgrade stands for. `/status` answers it."""


def find_pressed(reader: Reader, caller: Caller, scene: Scene, press: Press) -> PressedButton:
    """The button and request that a press means, or a refusal if it has gone. It checks no caller."""
    entry = _if_here(reader.entry(press.entry), scene.campaign, caller.channel)
    if entry.outdated:
        return PressedButton(entry, button("", OldButton()), OldButton())
    record = decode_record(entry.outcome)
    reply = record.part(press.part)
    if reply is None or press.index >= len(reply.buttons) or reply.buttons[press.index].disabled:
        raise Refusal(_GONE)
    pressed = reply.buttons[press.index]
    name = None if pressed.presses == "any" else f"{press.part} {press.index}"
    if name and record.question:
        name = "answer"
    return PressedButton(entry, pressed, load_request(pressed.request, press.typed), name, record, press.part)


def check_presser(game: Game, pressed: PressedButton) -> None:
    """Refuse a button on a message that the caller may not see."""
    if pressed.record and not may_see(game, pressed.entry, pressed.record, pressed.part):
        raise Refusal(REFEREES_ONLY)


def check_press(game: Game, pressed: PressedButton) -> None:
    """Refuse a button that is not for the caller, whose result was undone, or that has acted all it may."""
    check_presser(game, pressed)
    if pressed.record is None:
        return
    # Read again, since an action that was ahead of this one may have undone it.
    if not pressed.button.lasting and game.reader.is_undone(pressed.entry):
        raise Refusal("That result has been undone or rerolled, so its buttons do nothing.")
    if not action_for(pressed.request).view:
        check_same_party(game, pressed.record.party)
    if pressed.name is None:
        return
    earlier = game.reader.presses(pressed.entry, pressed.name)
    if any(pressed.button.presses == "once" or each.user == game.caller.user for each in earlier):
        raise Refusal(f"“{pressed.button.label}” has been done already. Nothing has changed.")


def offer_form(press: Press, pressed: PressedButton) -> Message:
    """Answer a menu's row with a button for its form.

    A menu that opened the form itself could not be reset, so its row would be dead once that was cancelled.
    """
    reply = Reply("Press to open the form.", (replace(pressed.button, menu="", style="primary"),))
    return Message(reply, private=True, entry=press.entry, part=press.part, first_button=press.index)


def reopen_form(pressed: PressedButton) -> Button | None:
    """A button that reopens a refused form as it was typed, if the form may be sent any number of times."""
    form = pressed.button.form
    if form is None or pressed.button.presses != "any":
        return None
    fields = tuple(replace(field, text=getattr(pressed.request, field.name)) for field in form.fields)
    return replace(pressed.button, label="Edit it", form=replace(form, fields=fields))
