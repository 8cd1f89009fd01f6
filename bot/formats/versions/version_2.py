"""A campaign of format version 1, which releases 1 and 2 wrote, as version 2.

It works on bare JSON, so that today's classes are free to change.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from bot.formats.shipped import shipped_tables
from bot.rules import Coord, Refusal, limits, steady_dice
from bot.rules.calendar import CALENDAR
from bot.rules.magic.spells import with_its_effect
from bot.rules.tables import Rulebook, Table

Json = dict[str, Any]

_KEY = re.compile(r"((?:of-party/([0-9]+)/)?)([^/]*)/?(.*)", re.DOTALL)
_HOLDERS = ("room", "lair", "castle", "wanderers")
_DAMAGE = (Refusal, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def _decoded(stored: bytes) -> Json:
    if len(stored) > limits.DOCUMENT_BYTES:
        raise ValueError("it is over the limit for its kind")
    return msgspec.json.decode(stored, type=dict)


class _Old:
    """One document of version 1, taken out of its campaign. What is to stay must be put back."""

    def __init__(self, documents: dict[str, bytes], key: str, stored: bytes, book: Rulebook) -> None:
        found = _KEY.fullmatch(key)
        assert found
        self.documents, self.key, self.book = documents, key, book
        self.folder, self.party, self.shelf, self.rest = found[1], int(found[2] or 0), found[3], found[4]
        self.fields = _decoded(stored)

    def other(self, key: str) -> Json:
        """Another document of the campaign, or no fields if there is none."""
        return _decoded(self.documents.get(key, b"{}"))

    def put(self, key: str, fields: Json) -> None:
        """Store a document in the campaign, in place of any under that key."""
        self.documents[key] = msgspec.json.encode(fields)

    def keep(self) -> None:
        """Put this document back under its own key, as its fields now are."""
        self.put(self.key, self.fields)


def to_version_2(documents: dict[str, bytes]) -> None:
    """Convert a campaign's documents in place. Raises ValueError for one that cannot be read."""

    def house_table(name: str) -> Table | None:
        stored = documents.get(f"house/{name}", b"")
        return msgspec.json.decode(stored, type=Table) if 0 < len(stored) <= limits.TABLE_BYTES else None

    book = Rulebook(shipped_tables(), house_table)
    shelves: dict[str, list[str]] = {shelf: [] for shelf in _CONVERSIONS}
    for key, stored in documents.items():
        found = _KEY.fullmatch(key)
        if found and found[3] == "fight":
            documents[key] = re.sub(rb'"tries"(?=\s*:)', b'"attempts"', stored)
            if len(stored) > limits.DOCUMENT_BYTES:  # too large to take apart, and for release 1 to have made
                continue
        if found and found[3] in shelves and _MARKS.get(found[3], b"") in stored:
            shelves[found[3]].append(key)
    # All are taken out first, since one's new key could be another's old one.
    taken = {key: documents.pop(key) for keys in shelves.values() for key in keys}
    for shelf, convert in _CONVERSIONS.items():
        for key in sorted(shelves[shelf]):
            try:
                convert(_Old(documents, key, taken.pop(key), book))
            except _DAMAGE as error:
                raise ValueError(f"{key[:200]} cannot be read ({str(error)[:200]})") from error


def _add_character(old: _Old, fields: Json) -> None:
    number = old.other("counter/character").get("last", 0) + 1
    old.put("counter/character", {"last": number})
    old.put(f"character/{number}", fields | {"id": number})


def _listed(old: _Old) -> None:
    _add_character(old, old.fields | {"party": old.party})


def _hireling(old: _Old) -> None:
    """Make a hireling a character.

    Release 1 kept a referee's secret ones among the rest. They get no party.
    """
    is_secret = old.shelf == "secret-hireling" or old.fields.get("unrevealed", False)
    _add_character(
        old, old.fields | {"hireling": True, "unrevealed": is_secret, "party": 0 if is_secret else old.party}
    )


def _remembered(old: _Old) -> None:
    for played, fields in enumerate(reversed(old.fields.get("latest_first", [])), 1):
        _add_character(old, fields | {"player": int(old.rest), "last_played": played})


def _link(old: _Old) -> None:
    old.put(old.key, {"campaign": old.fields["campaign"], "id": old.fields["scene"]})


def _is_wandering(kind: str, path: list[str]) -> bool:
    """Whether an origin is wanderers. Release 1 filed a dungeon's under the room that they were met near."""
    return kind not in _HOLDERS or (kind == "room" and "".join(path[3:4]).startswith("wanderers"))


def _refile_wanderers(value: object) -> None:
    if isinstance(value, dict):
        if value.keys() == {"kind", "path"} and _is_wandering(value["kind"], value["path"]):
            value["kind"] = "wanderers"
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        _refile_wanderers(each)


def _with_origins(old: _Old) -> None:
    _refile_wanderers(old.fields)
    old.keep()


def _losses(old: _Old) -> None:
    kind, *path = old.rest.split("/")
    old.put("/".join(["losses", "wanderers" if _is_wandering(kind, path) else kind, *path]), old.fields)


def _tally(old: _Old) -> None:
    """Turn a meeting's tally into its lair's or castle's losses.

    Release 1 counted a meeting's losses twice over, and the larger count stood. A later one has both.
    """
    origin, _, fate = old.rest.rpartition("/")
    count = max(old.fields.get("in_fight", 0), old.fields.get("on_paper", 0))
    if origin.startswith(("lair/", "castle/")) and fate in ("killed", "fled"):
        old.put(f"losses/{origin}", {fate: count} | old.other(f"losses/{origin}"))


def _with_magic(old: _Old) -> None:
    """Give a hoard's magic items their effects. Release 1 gave them bare names."""
    hoard = old.fields.get("hoard") or {}
    dice = steady_dice(old.key)
    with suppress(Refusal):  # a house rule that cannot be played leaves them bare
        if hoard.get("magic"):
            hoard["magic"] = [with_its_effect(item, old.book, dice) for item in hoard["magic"]]
    old.keep()


def _situation(old: _Old, **fields: object) -> None:
    key = f"{old.folder}situation"
    old.put(key, old.other(key) | fields)


def _party(old: _Old) -> None:
    if at := old.fields.get("at"):
        _situation(old, above="town" if f"settlement/{Coord(*at)}" in old.documents else "road")
    old.keep()


def _visit(old: _Old) -> None:
    """Move a visit into the party's situation.

    A visit that is over becomes the last one. The level being prepared is now the one last used.
    """
    visit, party = old.fields, f"{old.folder}party"
    _refile_wanderers(visit)
    left, walk = visit.pop("left", False), visit.pop("walk", None)
    if preparing := visit.pop("preparing", None):
        old.put(party, old.other(party) | preparing)
    if left or visit.get("restocked"):
        _situation(old, last_visit=visit)
        return
    if meeting := (walk or {}).pop("meeting", None):
        meeting["foes"] = meeting.pop("wanderers", [])
    _situation(old, visit=visit | {"walking": bool(walk), "walk": walk or {}}, meeting=meeting)


def _lights(old: _Old) -> None:
    """Burn lights down to the party's date.

    They burnt down only when they were looked at. After a day, nobody was counting them.
    """
    days = max(0, old.other(f"{old.folder}clock").get("days", 0) - old.fields.get("as_of", 0))
    turns = round(days * old.book[CALENDAR].turns_a_day)
    lit = [each | {"turns": max(0, each.get("turns", 0) - turns)} for each in old.fields.get("lit", [])]
    if days < 1 or any(each["turns"] for each in lit):
        old.put(old.key, {"lit": lit})


def _sighting(old: _Old) -> None:
    _refile_wanderers(old.fields)
    moment = f"[{old.fields['day']},{old.fields['place']}]"
    old.put(old.key, {"latest": old.fields["foes"], "moment": moment})


def _searched(old: _Old) -> None:
    """Mark a searched room's hidden treasure as found, which is how it used to count."""
    room = old.other(key := f"room/{old.rest}")
    if old.fields.get("searched") and room.get("cache"):
        old.put(key, room | {"cache": room["cache"] | {"found": True}})
    old.keep()


def _town(old: _Old) -> None:
    """Make a town's hooks its jobs, each paying any sum that it named.

    The next visit sets the other terms. They are firm, since a party may be on its way to one.
    """
    hooks, jobs = old.fields.pop("hooks", []), []
    for number, hook in enumerate(hooks, 1):
        promised = re.search(r"([0-9][0-9,]{0,8}) gp", hook["text"])
        reward = int(promised[1].replace(",", "")) if promised else 0
        jobs.append(
            {"id": number, "lead": hook["lead"], "pitch": hook["text"], "reward": reward, "firm": True}
        )
    old.put(old.key, old.fields | {"jobs": jobs, "offered": len(jobs)})


_MARKS = dict.fromkeys(("room", "lair"), b'"magic"') | {
    "known-room": b'"searched"'
}  # the rest need no reading
_CONVERSIONS: dict[str, Callable[[_Old], None]] = {
    "character": _listed,
    "hireling": _hireling,
    "secret-hireling": _hireling,
    "user-characters": _remembered,
    "link": _link,
    "fight": _with_origins,
    "flight": _with_origins,
    "losses": _losses,
    "meeting-tally": _tally,
    "room": _with_magic,
    "lair": _with_magic,
    "known-room": _searched,
    "party": _party,
    "visit": _visit,
    "lights": _lights,
    "sighting": _sighting,
    "town": _town,
}
