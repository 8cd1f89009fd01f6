"""JSON and YAML as plain values. PyYAML loads on first use."""

import re
from typing import Any

import msgspec

from bot.formats.text import check_json_size
from bot.rules import Refusal

_DEEPEST, _MOST_VALUES = 20, 300_000


class BrokenYaml(Refusal):
    """Text that is not YAML after all."""


def load_json(text: str) -> object:
    """A Foundry compendium has one object to a line."""
    check_json_size(text)
    try:
        return msgspec.json.Decoder().decode_lines(text)
    except (msgspec.DecodeError, RecursionError) as error:
        byte = re.search(r"byte ([0-9]+)", str(error))
        line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        raise Refusal(f"Line {line}: the JSON is broken or cut short. Export it again.") from error


def load_yaml(text: str) -> object:
    """Every value stays as typed: Hit Dice of 1-1 are no date, and Treasure of No is not false."""
    import yaml

    safe = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    loader: Any = type("TextLoader", (safe,), {"yaml_implicit_resolvers": {}})
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
                raise Refusal("That YAML has an alias or a tag, such as *orc or !!set. Write the value out.")
            if depth > _DEEPEST or count > _MOST_VALUES:
                raise Refusal(f"YAML can go {_DEEPEST} deep and have {_MOST_VALUES:,} values, and no more.")
        return list(yaml.load_all(text, loader))
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        raise BrokenYaml(f"Line {line}: that is not valid YAML.") from error
