"""Monsters as JSON or YAML records, Foundry's actors among them."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from bot.formats.tables.markup.html import without_html
from bot.formats.tables.monsters.labels import Stats, field_of, is_monster
from bot.formats.tables.sheet import MOST_COLUMNS, clean
from bot.rules import limits
from bot.rules.material.specials import read_special

_TRAITS = ("traits", "abilities", "actions", "features", "special", "specials", "special_abilities", "items")
_Record = tuple[dict[str, Any], Stats | None]  # a table has no figures


def find_records(documents: object) -> list[_Record]:
    """The tables and monsters, however they are grouped, up to one more than a file may have."""
    return list(islice(_records(documents), limits.TABLE_ROWS + 1))


def _records(value: object, key: str = "", depth: int = 0) -> Iterator[_Record]:
    if isinstance(value, dict):
        if isinstance(results := value.get("results"), list) and not any(map(_stats, results[:1])):
            yield value, None
            return
        if stats := _stats(value):
            yield value, {"name": clean(key)} | stats
            return
    if isinstance(value, dict | list) and depth < 5:
        for inner, each in value.items() if isinstance(value, dict) else (("", each) for each in value):
            yield from _records(each, inner, depth + 1)


def _stats(record: object) -> Stats | None:
    if not isinstance(record, dict):
        return None
    system, stats = _details(record), Stats()
    _gather(record, stats, 0)
    named = [each for key in record if key.lower() in _TRAITS for each in _objects(record[key])]
    weapons = [each for each in named if _is_weapon(each)]
    traits = [trait for each in named if each not in weapons and (trait := _trait(each))]
    if isinstance(system.get("hitDice"), dict):
        stats |= _basic_fantasy(system, weapons)
    elif _at(system, "hp.hd"):
        stats |= _old_school_essentials(system, named, traits)
    if not is_monster(stats) and not ("name" in stats and stats.keys() & {"hd", "ac"}):
        return None
    return stats | {"special": "; ".join(filter(None, [stats.get("special"), *traits]))}


def _gather(record: Mapping[str, Any], stats: Stats, depth: int) -> None:
    for key, value in islice(record.items(), 2 * MOST_COLUMNS):
        field, text = field_of(key), _text(value) or _at(value, "value")
        if field and text and not (depth and field in ("name", "type")):
            stats.setdefault(field, text)
        elif isinstance(value, dict) and depth < 2 and key in ("system", "data", "details", "stats"):
            _gather(value, stats, depth + 1)


def _old_school_essentials(system: dict[str, Any], items: list[dict[str, Any]], traits: list[str]) -> Stats:
    """An actor's figures. Weapons of one colour are one routine, and the movement's text is only a note."""
    ac, aac, base, note = (
        _at(system, each) for each in ("ac.value", "aac.value", "movement.base", "movement.value")
    )
    walk = f"{base}' ({int(base) // 3}')" if base.isdecimal() and len(base) < 5 else ""
    if re.match("[0-9]", note):
        walk = f"{walk} / {note}" if re.search("[a-z]{3}", note) else note
    effect = next(
        (each.effect for each in map(read_special, traits) if each.manner == "blow" and each.effect), ""
    )
    routines: dict[str, list[str]] = {}
    for item in (each for each in items if _is_weapon(each)):
        damage, times, save, colour = (
            _at(_details(item), each) for each in ("damage", "counter.max", "save", "pattern")
        )
        rider = f" + {effect or f'save against {save}'}" if save not in ("", "breath") else ""
        routines.setdefault(colour, []).append(f"{times.lstrip('0') or 1} × {_name(item)} ({damage}{rider})")
    powers = (_name(each) for each in items if _at(_details(each), "pattern") == "green")
    first, *others = [", ".join(each) for each in routines.values()] or [
        ", ".join(f"1 × {each} ({each})" for each in powers)
    ]
    return {
        "hd": _at(system, "hp.hd"),
        "ac": ac if aac in ("", "0") else f"[{aac}]" if ac in ("", "0") and aac != "19" else f"{ac} [{aac}]",
        "aac": "",
        "move": walk + (f" ({note})" if walk and note[:1].isalpha() else ""),
        "attacks": " or ".join([first, *(f"[{each}]" if ", " in each else each for each in others)]),
        "number": next(
            (each for key in "wd" if (each := _at(system, f"details.appearing.{key}")).strip("0")), ""
        ),
        "saves_as": _saves(system, "death wand paralysis breath spell"),
        "treasure": _at(system, "details.treasure.type")
        or _at(system, "details.treasure.table").rpartition("Type ")[2],
    }


def _basic_fantasy(system: dict[str, Any], weapons: list[dict[str, Any]]) -> Stats:
    """An actor's figures. It works out its attack bonus as it loads, and counts attacks only in its text."""
    count, size, plus = (_at(system, f"hitDice.{each}") for each in ("number", "size", "mod"))
    stars = _at(system, "specialAbility.value")
    hd = f"1{size}" if count == "1" and size != "d8" else count + ("" if plus in ("", "0") else f"+{plus}")
    told = re.search("(?i)Attacks: ?([^<\n]{1,200})", str(system.get("biography")))
    return {
        "game": "Basic Fantasy",
        "hd": hd.replace("+-", "-") + "*" * (int(stars) if stars.isdecimal() and len(stars) == 1 else 0),
        "ac": (ac := _at(system, "armorClass.value")) and f"[{ac}]",
        "attacks": without_html(told[1]) if told else ", ".join(map(_name, weapons)),
        "damage": ", ".join(f"{_at(_details(each), 'damage.value')} {_name(each)}" for each in weapons),
        "saves_as": _saves(system, "death wands paralysis breath spells"),
        "xp": _at(system, "xp.value").lstrip("0"),
        "bonus": "",
    }


def _saves(system: dict[str, Any], names: str) -> str:
    needed = [_at(system, f"saves.{name}.value") for name in names.split()]
    return " ".join(needed) if all(each.strip("0") for each in needed) else ""


def _at(value: object, path: str) -> str:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return _text(value)


def _is_weapon(item: dict[str, Any]) -> bool:
    return _at(item, "type").lower().startswith("weapon")


def _name(item: dict[str, Any]) -> str:
    return re.sub(r" ?\((?![+x×0-9])[^)]*\)|[(),/]| or ", " ", _text(item.get("name"))).strip()


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in value[:50] if isinstance(each, dict)] if isinstance(value, list) else []


def _details(item: dict[str, Any]) -> dict[str, Any]:
    return next((item[key] for key in ("system", "data") if isinstance(item.get(key), dict)), item)


def _trait(item: dict[str, Any]) -> str:
    words = _text(_details(item).get("desc") or _details(item).get("description"))
    if words.lower().startswith("d20 to hit"):
        return ""  # it only repeats an attack
    return ": ".join(filter(None, [_text(item.get("name")), words])).replace(";", ",")


def _text(value: object) -> str:
    parts = value[:20] if isinstance(value, list) else [value]
    plain = (str(part).removesuffix(".0") for part in parts if isinstance(part, str | int | float))
    text = ", ".join(part for part in plain if part not in ("null", "~"))[: limits.NOTE_LENGTH]
    return without_html(text) if "</" in text or "@" in text or "[[" in text else clean(text)
