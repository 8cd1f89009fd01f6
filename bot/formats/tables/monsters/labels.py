"""A monster as labelled fields, whatever it was read from, and the labels that books give each field."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from bot.formats.tables.headings import heading
from bot.formats.tables.sheet import Line, Sheet, clean
from bot.rules import Refusal, limits
from bot.rules.words import NARROW

Stats = dict[str, str]  # by field, as typed

STAT_BLOCKS, CORRECTIONS = "stat blocks", "corrections"
CORE = {"ac", "aac", "hd", "level", "move", "morale", "attacks", "number", "thac0"}

# Each of a creature's fields, with its labels in order of preference.
_LABELS = {
    "name": "name, monster, creature, monster name, creature name, monster type, beast",
    "plural": "plural",
    "number": "number, no app, no appearing, number appearing, na, no enc, # app, # appearing, "
    "num appearing, number encountered, appearing, no, nbr, #app, encounters, #e",
    "ac": "ac, armor class, armour class, armor, armour, dac, ac aac",
    "aac": "aac, ascending ac",
    "move": "move, mv, movement, speed, move in inches, movement rate, mov",
    "fly": "fly, flying, flight, fly speed",
    "hd": "hd, hit dice, hitdice, hit die, hd hp, hit dice hp",
    "level": "lv, lvl, level",
    "lair": "lair, % in lair, in lair, lair %, % lair, in lair %, %il, percent in lair",
    "treasure": "treasure, treasure type, tt, hoard, hoard class, treasure class, treas, loot, "
    "type or amount of treasure, hc",
    "alignment": "alignment, al, align",
    "morale": "morale, ml, mor, morale score, moral",
    "led": "led, morale led",
    "chainmail": "chainmail, chainmail points, points",
    "undead": "undead, turn as, turns as, turned as, turn, turning",
    "banes": "banes, bane, wards",
    "aliases": "aliases, alias, aka, other names",
    "note": "note, notes, description, comments",
    "swim": "swim, swimming, swim speed",
    "attacks": "attacks, attack, att, atk, no of attacks, # attacks, #at, #att, no attacks",
    "damage": "damage, dmg, dam, damage attack",
    "attacks_bx": "attacks bx",
    "thac0": "thac0, thaco",
    "bonus": "attack bonus, ab, to hit",
    "saves_as": "saves as, save as, save, saves, sv, saving throws, saving throw, jds",
    "xp": "xp, experience, xp value",
    "stars": "stars",
    "hurt_by": "hurt by, hurt only by",
    "regains": "regains",
    "casts": "casts, casts as",
    "wits": "wits",
    "special": "special, specials, special abilities",
    "special_attacks": "special attacks, sa",
    "defences": "special defenses, special defences, sd",
    "standing": "standing",
    "only_named": "only named",
    "type": "type, kind, category",
    "game": "layout, ruleset",
    "hp": "hp, hit points",
    "unused": "frequency, size, sz, intelligence, int, magic resistance, mr, cl xp, hde xp, "
    "challenge level xp",
}
LABELS = {field: labels.split(", ") for field, labels in _LABELS.items()}
IGNORED = {"hp", "unused"}  # known only so that the field before them ends there

_FIELDS = {name.replace(" ", ""): field for field, names in LABELS.items() for name in names}

# Within a line and with no colon, a label is one only if its value starts as that field's do.
_DIGIT = r"[-+−–\[]?[0-9½¼]"
_NEVER = "(?!)"
_STARTS = dict.fromkeys((*CORE, "bonus", "xp", "hp"), _DIGIT) | {
    "move": rf"{_DIGIT}|near|close|far\b|double|fly|swim|none|nil",
    "attacks": rf"{_DIGIT}|none|nil|[a-z ]{{1,20}} \(|d[0-9]",
    "damage": r"d?[0-9]|by weapon",
    "saves_as": r"[a-z-]{0,10}:? ?[0-9]|n[mh]\b|normal|by\b",
    "alignment": r"(?:[lnc][gen]?|any)\b|law|neut|chao",
    "treasure": r"(?-i:[A-Z])\b|[a-z]$|none|nil|type|[0-9]",
    "lair": r"[0-9]+ ?%|nil",
    "special": r"\w",
    "special_attacks": _NEVER,
    "defences": _NEVER,
    "unused": _DIGIT,
}
_START_OF = {field: re.compile(pattern, re.IGNORECASE) for field, pattern in _STARTS.items()}
_NAMES = sorted({name for field in _STARTS for name in LABELS[field]} - {"no"}, key=len, reverse=True)
_ANY_NAME = "|".join(re.escape(name).replace(r"\ ", r"\.?[ _/]?") for name in _NAMES)
# Modules print damage as "D 1-6", and Shadowdark's abilities begin "S +2".
_LETTER = r"(?-i:D(?=:? [0-9]+[-d][0-9])|S(?= [-+−][0-9]))"
_AFTER_LABEL = r"\.?(?: ?(?P<colon>[:=]+) ?| |$|(?<=(?-i:[A-Z]{2}))(?=[-0-9]))"
_LABEL_OR_BRACKET = re.compile(
    rf"[()]|(?<![\w/'’-])(?P<label>{_ANY_NAME}|{_LETTER}){_AFTER_LABEL}", re.IGNORECASE
)
_IN_LAIR = re.compile(r"\(?\b([0-9]{1,3}%) in lair\b\)?(?!:| [0-9])", re.IGNORECASE)
# A tight line leaves some figures unlabelled, after another's comma.
_BY_LOOK = {
    "attacks": r"[0-9]+ ?× ?[a-z].*",
    "saves_as": r"(?:[FCMTDEH]|MU) ?[0-9]{1,2}|N[MH]",
    "alignment": "[LNC]",
}
_OPENING = re.compile(r"([^:]{1,24}):+(?: |$)")


def squeezed(label: str) -> str:
    """`No. App.`, `no_app` and `noApp` are one label."""
    return heading(label).replace(" ", "")


@lru_cache(maxsize=1024)
def field_of(label: str) -> str | None:
    """The field that a label stands for, if any."""
    return _FIELDS.get(squeezed(label[:40]))


def is_monster(stats: Stats) -> bool:
    """Whether there are enough figures to be a stat block."""
    core = CORE & stats.keys()
    has_armour = bool(core & {"ac", "aac"})
    return ("hd" in core and len(core) > 1) or (has_armour and len(core) + ("hp" in stats) > 2)


def is_label(text: str) -> bool:
    """Whether these words are only ever a label, as `Beast` and `Fly` are not."""
    return field_of(text) in _STARTS


def split_labels(text: str) -> tuple[str, Stats]:
    """`Hag: AC 6, HD 4` as the words before the first label, and each field's value."""
    labels: list[tuple[int, int, str]] = []
    depth = base = 0
    text = _IN_LAIR.sub(r"Lair: \1", text if text.isascii() else text.translate(NARROW))
    stop = len(text)
    if (opening := _OPENING.match(text)) and (field := field_of(opening[1])) and field not in _STARTS:
        labels.append((0, opening.end(), field))
    for found in _LABEL_OR_BRACKET.finditer(text):
        if not found["label"]:
            depth += 1 if found[0] == "(" else -1
            if labels and depth < base > 0:
                stop = found.start()  # of figures in brackets
                break
        elif (not labels or depth <= base) and (field := _labelled(found)):
            base = base if labels else depth
            labels.append((found.start(), found.end(), field))
    stats: Stats = {}
    for (_, start, field), end in zip(labels, [*(each[0] for each in labels[1:]), stop], strict=False):
        stats.setdefault(field, text[start:end].strip(" ,;|·•"))
    for field, look in _BY_LOOK.items() if "," in text else ():
        for other in stats.keys() & CORE - {"attacks", "number"} if field not in stats else ():
            if unlabelled := re.search(rf", ?({look})(?=,|$)", stats[other]):
                stats[field], stats[other] = unlabelled[1], stats[other].replace(unlabelled[0], "", 1)
    return text[: labels[0][0]] if labels else text, stats


def _labelled(found: re.Match[str]) -> str | None:
    label, text = found["label"], found.string
    field = {"D": "damage", "S": "unused"}.get(label) or field_of(label)
    if field not in _STARTS or found["colon"] or len(label) == 1:
        return field
    follows_pause = text[max(found.start() - 2, 0) : found.start()].strip() in ("", ",", ";", ".")
    is_plainly_one = (label.isupper() and len(label) < 5) or (label.istitle() and " " in label)
    if follows_pause and is_plainly_one:
        return field
    # "ml 7" is typed in haste, but "does damage 1d6" is prose.
    is_prose = field == "special" or (label.islower() and len(label) > 5)
    return field if _START_OF[field].match(text, found.end()) and (follows_pause or not is_prose) else None


def too_many_monsters() -> Refusal:
    """The refusal of a file with too many."""
    return Refusal(f"A file can have at most {limits.TABLE_ROWS:,} monsters, and that has more.")


def as_sheet(monsters: Sequence[tuple[str, Stats]], form: str) -> list[Sheet]:
    """Monsters, each with where it was, as the rows of one bestiary."""
    if len(monsters) > limits.TABLE_ROWS:
        raise too_many_monsters()
    if sum(len(stats.get("special", "")) for _, stats in monsters) > 2 * limits.TABLE_FILE_BYTES:
        raise Refusal("With its family's traits on each monster, that is too much for one file. Split it.")
    given = {"name", "hd"}.union(*(stats for _, stats in monsters)) - IGNORED - {"standing"}
    fields = [field for field in LABELS if field in given]
    lines = [Line("the labels", tuple(LABELS[field][0] for field in fields))]
    lines += [
        Line(where, tuple(clean(stats.get(field, "")) for field in fields)) for where, stats in monsters
    ]
    return [Sheet(form=form, lines=tuple(lines), headed=True, labelled=True)] if monsters else []


def with_name(sheet: Sheet, name: str, *, is_chosen: bool) -> Sheet:
    """A stat block by itself takes the name that was chosen for it, or its file's if it has none."""
    if not (name and sheet.labelled and len(sheet.lines) == 2):
        return sheet
    labels, monster = sheet.lines
    own, *others = monster.cells
    return replace(sheet, lines=(labels, Line(monster.where, (name if is_chosen else own or name, *others))))
