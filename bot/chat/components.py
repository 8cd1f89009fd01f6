"""Buttons, menus and forms on the wire.

A component's id names a journal entry and a place in it, and nothing else. So it holds no state and no
secret, and needs nothing registered in memory to work after a restart.
"""

import re
from typing import Any, cast

import discord

from bot.chat.text import shortened
from bot.play.history.entries import Recall
from bot.play.presses import Press
from bot.play.replies import Form, Message, Part

_ID = re.compile(r"lk:(-?[0-9]{1,19}):(public|secret):(button|form|menu|page):([0-9]{1,6})(?::\w+)?")
_LABEL_LENGTH = 80
_OPTION_LENGTH = 100
_FORM_LABEL_LENGTH = 45


def view_for(message: Message, page: int, page_count: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    prefix = f"lk:{message.entry}:{message.part}"
    menus: dict[str, discord.ui.Select[discord.ui.View]] = {}
    if page_count > 1:
        last = page_count - 1
        turns = {"Previous": (page - 1) % page_count, "Next": (page + 1) % page_count}
        if page_count > 10:
            turns = {"Back 10": max(page - 10, 0), **turns, "On 10": min(page + 10, last)}
        for position, (label, target) in enumerate(turns.items()):
            view.add_item(discord.ui.Button(label=label, custom_id=f"{prefix}:page:{target}:{position}"))
    for index, button in enumerate(message.reply.buttons):
        if not button.menu:
            view.add_item(
                discord.ui.Button(
                    label=shortened(button.label, _LABEL_LENGTH),
                    style=discord.ButtonStyle[button.style],
                    custom_id=f"{prefix}:{'form' if button.form else 'button'}:{index}",
                )
            )
            continue
        if button.menu not in menus:
            prompt = shortened(button.menu, _OPTION_LENGTH)
            menus[button.menu] = discord.ui.Select(placeholder=prompt, custom_id=f"{prefix}:menu:{index}")
        menus[button.menu].add_option(label=shortened(button.label, _OPTION_LENGTH), value=str(index))
    for select in menus.values():
        view.add_item(select)
    # A stopped view is only drawn: the library neither remembers it nor times it out.
    view.stop()
    return view


def modal_for(form: Form, press: Press) -> discord.ui.Modal:
    custom_id = f"lk:{press.entry}:{press.part}:button:{press.index}"
    modal = discord.ui.Modal(title=shortened(form.title, _FORM_LABEL_LENGTH), custom_id=custom_id)
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            placeholder=shortened(field.placeholder, _OPTION_LENGTH) or None,
            default=field.text or None,
            required=field.required,
            style=discord.TextStyle.long if field.long else discord.TextStyle.short,
        )
        modal.add_item(discord.ui.Label(text=shortened(field.label, _FORM_LABEL_LENGTH), component=box))
    modal.stop()
    return modal


def read_component(interaction: discord.Interaction[Any]) -> tuple[str, Press | Recall] | None:
    """The kind of component that was used, and what it asks for. None if it is not one of ours."""
    data = cast("dict[str, Any]", interaction.data or {})
    found = _ID.fullmatch(data.get("custom_id", ""))
    if not found:
        return None
    entry, part, kind, number = int(found[1]), cast("Part", found[2]), found[3], int(found[4])
    if kind == "page":
        return kind, Recall(entry, part, number)
    if kind == "menu":
        return kind, Press(entry, part, int(data["values"][0]))
    boxes = [box for row in data.get("components", ()) for box in row.get("components") or [row["component"]]]
    return kind, Press(entry, part, number, {box["custom_id"]: box.get("value") or "" for box in boxes})
