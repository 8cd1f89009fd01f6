"""Messages as plain values. The journal keeps them, so any can be brought back with its buttons working."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.engine.actions import NO_REQUEST, Request, store_request
from bot.rules import Refusal, unmarked

MENU_CHOICES = 25
MOST_BUTTONS, MOST_MENUS, MOST_LINES = 5, 2, 8
MORE_MOVES = "More moves"
CHANNEL_MARK = re.compile(r"\0([0-9]{1,20})\0")
_BOLD_OPENING = re.compile(r"\*\*((?:\\.|[^\\*])+\.)\*\*")
_DISCORD_TAG = re.compile(r"(?<!\\)<(?:(@)|(#)|t:)[^>]*>")

Part = Literal["public", "secret"]
Style = Literal["primary", "secondary", "danger"]
Presses = Literal["once", "once each", "any"]


class Field(Struct, frozen=True, omit_defaults=True):
    """A box in a form. What is typed there fills the request's text field called `name`."""

    name: str
    label: str
    placeholder: str = ""
    required: bool = False
    long: bool = False
    text: str = ""  # what the box starts with
    checkbox: bool = False  # it gives "yes" if ticked
    choices: tuple[str, ...] = ()  # with some, it is a select
    several: bool = False  # its choices are checkboxes, and its text has a line for each that is ticked


class Form(Struct, frozen=True):
    """The boxes that are filled in before a button's request runs."""

    title: str
    fields: tuple[Field, ...]


class Button(Struct, frozen=True, omit_defaults=True):
    """A label and the request that it runs. Make one with `button` or `menu`."""

    label: str
    request: Raw
    style: Style = "secondary"
    presses: Presses = "once"
    in_place: bool = False
    form: Form | None = None
    menu: str = ""
    disabled: bool = False
    lasting: bool = False


def button(
    label: str,
    request: Request,
    *,
    style: Style = "secondary",
    presses: Presses = "once",
    in_place: bool = False,
    form: Form | None = None,
    lasting: bool = False,
) -> Button:
    """A button that runs `request` as whoever presses it.

    presses: how often it may act. A press that is refused, undone or only looks does not count.
    in_place: a private answer replaces the private message that the button is on.
    form: ask for some of the request's fields first.
    lasting: it still works once the result that it is under has been undone.
    """
    return Button(label, store_request(request), style, presses, in_place, form, lasting=lasting)


class FormQuestion(Refusal):
    """A `Question` whose answers are buttons, so that one of them can open a form."""

    def __init__(self, message: str, *answers: Button, hint: str = "") -> None:
        super().__init__(message, hint=hint)
        self.answers = answers


def greyed_out(label: str) -> Button:
    """A button that cannot be pressed. It holds a position on a panel, so that no other slides into it."""
    return Button(label, NO_REQUEST, disabled=True)


def menu(
    prompt: str, choices: Mapping[str, Request], *, presses: Presses = "any", in_place: bool = False
) -> list[Button]:
    """Buttons that are shown as one drop-down list."""
    buttons = (
        button(label, request, presses=presses, in_place=in_place) for label, request in choices.items()
    )
    return [replace(each, menu=prompt) for each in buttons]


class MoreChoices(Request, frozen=True):
    """Show the rows that a menu had no room for."""

    rows: tuple[Button, ...]


class File(Struct, frozen=True):
    """An attachment."""

    name: str
    data: bytes
    description: str = ""  # read out by screen readers


class Reply(Struct, frozen=True, omit_defaults=True):
    """Markdown whose first line is the verdict. Text too long for one message is paged.

    The journal does not keep files.
    """

    text: str
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    reveal_at: int = 0  # how many of its buttons come before a Reveal button

    @property
    def verdict(self) -> str:
        """The first line, by which the log and undo name a reply."""
        return self.text.partition("\n")[0]

    def with_buttons(self, buttons: Iterable[Button], *, first: bool = False) -> "Reply":
        """The same reply with more buttons, after its own or with `first` before them."""
        joined = (*buttons, *self.buttons) if first else (*self.buttons, *buttons)
        return Reply(self.text, joined, self.files)

    def with_reveal(self, reveal: Button) -> "Reply":
        """The same reply with a Reveal button, at the place that it has kept for one."""
        joined = (*self.buttons[: self.reveal_at], reveal, *self.buttons[self.reveal_at :])
        return Reply(self.text, joined, self.files)

    def within_limits(self, prompt: str = MORE_MOVES) -> "Reply":
        """The reply with at most five buttons and two menus. The rest join the menu of other moves.

        Buttons that are moved go at its top. A menu that is too long ends in a row that brings the rest.
        """
        reply = self._with_few_buttons(prompt)
        if len(reply.buttons) <= MENU_CHOICES:
            return reply
        for name in dict.fromkeys(each.menu for each in reply.buttons if each.menu):
            if len(rows := [each for each in reply.buttons if each.menu == name]) > MENU_CHOICES:
                shown, rest = rows[: MENU_CHOICES - 1], MoreChoices(tuple(rows[MENU_CHOICES - 1 :]))
                others = (each for each in reply.buttons if each.menu != name)
                reply = replace(
                    reply, buttons=(*others, *shown, *menu(name, {f"{len(rest.rows):,} more…": rest}))
                )
        return reply

    def _with_few_buttons(self, prompt: str) -> "Reply":
        shown = [each for each in self.buttons if not each.menu]
        menus = list(dict.fromkeys(each.menu for each in self.buttons if each.menu))
        if len(shown) <= MOST_BUTTONS and len(menus) <= MOST_MENUS:
            return self
        picker = next((name for name in menus if name != prompt), None)
        more = [each for each in shown[MOST_BUTTONS:] if not each.disabled]
        more += [
            each if each.menu == prompt else replace(each, label=f"{each.menu.rstrip('…?')}: {each.label}")
            for each in self.buttons
            if each.menu not in ("", picker)
        ]
        kept = (*shown[:MOST_BUTTONS], *(each for each in self.buttons if each.menu == picker))
        return replace(self, buttons=(*kept, *(replace(each, menu=prompt) for each in more)))


def channel_mark(channel: int) -> str:
    """Stands for a channel in a refusal, whose text is otherwise shown just as it is written."""
    return f"\0{channel}\0"


def headline(verdict: str) -> str:
    """A verdict's bold opening, or else all of it, as bare words: a menu shows no Markdown or mentions."""
    opening = _BOLD_OPENING.match(verdict)
    return unmarked(_DISCORD_TAG.sub(_in_words, opening[1] if opening else verdict)).rstrip(".")


def _in_words(tag: re.Match[str]) -> str:
    return "someone" if tag[1] else "a channel" if tag[2] else "later"


class Record(Struct, frozen=True, omit_defaults=True):
    """An outcome as it was rendered."""

    public: Reply | None = None
    secret: Reply | None = None
    aside: bool = False
    reveal: Reply | None = None
    on_reveal: Raw = NO_REQUEST
    referees_undo: bool = False
    question: bool = False  # its buttons are answers, of which only one may be given
    party: int = 0  # that was being played
    card: int = 0  # if its message is a card that may be rewritten, the entry that first posted that
    looked: bool = False  # its secret was shown to the seat's holder while the bot refereed
    by: str = ""  # the caller's name in that server, by which they can be forgotten from outside it

    @property
    def first_part(self) -> Part:
        """The message that is sent as the answer: the public one, if there is one."""
        return "public" if self.public else "secret"

    @property
    def seen_by_all(self) -> bool:
        """Whether the answer was posted for the whole channel."""
        return self.public is not None and not self.aside

    def part(self, part: Part) -> Reply | None:
        """The public or the secret reply, if there was one."""
        return self.public if part == "public" else self.secret


decode_record = msgspec.json.Decoder(Record).decode


class Message(Struct, frozen=True):
    """A reply ready to send. Its buttons are known by the journal entry and part that hold them."""

    reply: Reply
    private: bool
    entry: int = 0
    part: Part = "public"
    page: int = 0
    in_place: bool = False
    refreshes: bool = False
    pings: tuple[int, ...] = ()  # the users whose mentions notify them
    first_button: int = 0  # the place of its first button among the stored message's
    then: "Request | Message | None" = None  # what follows it, which is still to be run or is ready
