"""Who did what to get a reply, read from the interaction that Discord sent the bot."""

from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import InteractionType
from msgspec import Struct

_NESTING = (OptionType.subcommand.value, OptionType.subcommand_group.value)


class Cause(Struct, frozen=True):
    """An interaction in words, such as "used" and "/roll dice:2d6"."""

    user: int
    verb: str
    public: str  # what anyone who sees the reply is told
    private: str  # what its own user is told


def cause_of(interaction: Mapping[str, Any]) -> Cause:
    user, data = int((interaction.get("member") or interaction)["user"]["id"]), interaction["data"]
    if interaction["type"] == InteractionType.modal_submit.value:
        return Cause(user, "sent", "a form", "a form")
    if interaction["type"] != InteractionType.component.value:
        return Cause(user, "used", *_command_lines(data))
    items = (item for row in interaction["message"]["components"] for item in row["components"])
    item = next(item for item in items if item.get("custom_id") == data["custom_id"])
    if "values" not in data:
        return Cause(user, "pressed", "a button", item.get("label") or "a button")
    chosen = (option["label"] for option in item.get("options", ()) if option["value"] in data["values"])
    return Cause(user, "chose", "from a menu", ", ".join(chosen))


def _command_lines(data: Mapping[str, Any]) -> tuple[str, str]:
    """A command's name, and the same with its options."""
    name, options = f"/{data['name']}", data.get("options", [])
    while options and options[0]["type"] in _NESTING:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    # People, channels and files are sent as ids.
    resolved = data.get("resolved", {})
    names = {
        key: f"{sigil}{each[field]}"
        for kind, sigil, field in (
            ("users", "@", "username"),
            ("channels", "#", "name"),
            ("attachments", "", "filename"),
        )
        for key, each in resolved.get(kind, {}).items()
    }
    typed = (f"{each['name']}:{names.get(each['value'], each['value'])}" for each in options)
    return name, " ".join([name, *typed])
