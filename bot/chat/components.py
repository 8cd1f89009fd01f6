"""Buttons, menus and forms on the wire.

A component's id names a journal entry and a place in it, and nothing else. So it holds no state and no
secret, and needs nothing registered in memory to work after a restart.
"""

import re
from collections.abc import Iterator
from typing import Any, cast, get_args

import discord

from bot.chat.text import lines, shortened
from bot.engine.journal import Press, Recall
from bot.engine.replies import Field, Form, Message, Part, Style

Component = dict[str, Any]

_ID = re.compile(r"lk:(-?[0-9]{1,19}):(public|secret):(button|form|menu|page):([0-9]{1,6})(?::\w+)?")
_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_MENU = discord.ComponentType.string_select.value
_STYLES = {style: discord.ButtonStyle[style].value for style in get_args(Style)}
_BUTTONS_A_ROW = 5
_LABEL_LENGTH = 80
_OPTION_LENGTH = 100
_CHECKBOXES_A_GROUP = 10
_FORM_LABEL_LENGTH = 45


class _ComponentRows(discord.ui.View):
    """Rows that are only drawn. Making the library's own items for them would slow every reply."""

    def __init__(self, rows: list[list[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # so that the library neither remembers it nor times it out

    def to_components(self) -> list[Component]:
        """The rows as Discord's API takes them."""
        return [{"type": _ROW, "components": row} for row in self._rows]


def view_for(message: Message, page: int, page_count: int) -> discord.ui.View:
    """A message's rows for one page: its buttons, then any paging, then its menus."""
    prefix = f"lk:{message.entry}:{message.part}"
    buttons: list[Component] = []
    menus: dict[str, Component] = {}
    for index, button in enumerate(message.reply.buttons, message.first_button):
        if button.menu:
            if (menu := menus.get(button.menu)) is None:
                menu = menus[button.menu] = _menu(button.menu, f"{prefix}:menu:{index}")
            menu["options"].append({"label": shortened(button.label, _OPTION_LENGTH), "value": str(index)})
        else:
            drawn = _button(
                button.label, button.style, f"{prefix}:{'form' if button.form else 'button'}:{index}"
            )
            buttons.append(drawn | {"disabled": True} if button.disabled else drawn)
    rows = [buttons[start : start + _BUTTONS_A_ROW] for start in range(0, len(buttons), _BUTTONS_A_ROW)]
    if page_count > 1:  # a row of its own, so that a text which grows past one page moves no button
        turns = enumerate(_page_turns(page, page_count).items())
        rows.append(
            [_button(label, "secondary", f"{prefix}:page:{to}:{place}") for place, (label, to) in turns]
        )
    return _ComponentRows(rows + [[menu] for menu in menus.values()])


def _page_turns(page: int, count: int) -> dict[str, int]:
    turns = {"Previous": (page - 1) % count, "Next": (page + 1) % count}
    return (
        {"Back 10": max(page - 10, 0), **turns, "On 10": min(page + 10, count - 1)} if count > 10 else turns
    )


def _button(label: str, style: Style, custom_id: str) -> Component:
    return {
        "type": _BUTTON,
        "label": shortened(label, _LABEL_LENGTH),
        "style": _STYLES[style],
        "custom_id": custom_id,
    }


def _menu(prompt: str, custom_id: str) -> Component:
    return {
        "type": _MENU,
        "placeholder": shortened(prompt, _OPTION_LENGTH),
        "custom_id": custom_id,
        "options": [],
    }


def modal_for(form: Form, press: Press) -> discord.ui.Modal:
    """A form, whose sending counts as the press of its button."""
    custom_id = f"lk:{press.entry}:{press.part}:button:{press.index}"
    modal = discord.ui.Modal(title=shortened(form.title, _FORM_LABEL_LENGTH), custom_id=custom_id)
    for field in form.fields:
        for box in _checkboxes(field) if field.several else [_box(field)]:
            modal.add_item(discord.ui.Label(text=shortened(field.label, _FORM_LABEL_LENGTH), component=box))
    modal.stop()
    return modal


def _box(field: Field) -> discord.ui.Item[discord.ui.Modal]:
    if field.checkbox:
        return discord.ui.Checkbox(custom_id=field.name, default=bool(field.text))
    if field.choices:
        options = [discord.SelectOption(label=each, default=each == field.text) for each in field.choices]
        return discord.ui.Select(custom_id=field.name, options=options, required=field.required)
    return discord.ui.TextInput(
        custom_id=field.name,
        placeholder=shortened(field.placeholder, _OPTION_LENGTH) or None,
        default=field.text or None,
        required=field.required,
        style=discord.TextStyle.long if field.long else discord.TextStyle.short,
    )


def _checkboxes(field: Field) -> Iterator[discord.ui.Item[discord.ui.Modal]]:
    ticked = field.text.split("\n")
    for start in range(0, len(field.choices), _CHECKBOXES_A_GROUP):
        choices = field.choices[start : start + _CHECKBOXES_A_GROUP]
        options = [discord.CheckboxGroupOption(label=each, default=each in ticked) for each in choices]
        yield discord.ui.CheckboxGroup(
            custom_id=f"{field.name}#{start}",
            options=options,
            required=False,
            min_values=0,
            max_values=len(options),
        )


def view_as_sent(message: discord.Message) -> discord.ui.View:
    """The buttons and menus that a sent message has now, to be sent again unchanged."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return _ComponentRows([[dict(each.to_dict()) for each in row.children] for row in rows])


def read_component(interaction: discord.Interaction[Any]) -> tuple[str, Press | Recall] | None:
    """The kind of component that was used, and what it asks for. None if it is not one of ours."""
    data = cast("dict[str, Any]", interaction.data or {})
    found = _ID.fullmatch(data.get("custom_id", ""))
    if not found:
        return None
    entry, part, kind, number = int(found[1]), cast("Part", found[2]), found[3], int(found[4])
    if kind == "page":
        return kind, Recall(entry, part, number)
    if kind == "menu" and "values" in data:
        return kind, Press(entry, part, int(data["values"][0].split()[-1]))
    boxes = [box for row in data.get("components", ()) for box in row.get("components") or [row["component"]]]
    typed: dict[str, str] = {}
    for box in boxes:
        name = box["custom_id"].partition("#")[0]
        typed[name] = lines(typed.get(name), _filled_in(box))
    return kind, Press(entry, part, number, typed)


def _filled_in(box: Component) -> str:
    """A box's answer as text. A select or checkbox group sends `values`, a lone checkbox true or false."""
    value = box.get("value") or "\n".join(box.get("values") or ())
    return "yes" if value is True else value
