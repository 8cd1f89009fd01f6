"""What a monster's specials say that the bot can apply. Anything else is stated, for the referee to rule."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.rules.fight.attacks import FIREPROOF, Manner
from bot.rules.material.row_words import COUNT, COUNTS

_EFFECTS = {
    "poison": r"poison|venom",
    "paralysis": r"paraly",
    "stone": r"petrif|\b(?:in)?to stone|(?:^|[+(]|gaze|breath) *stone *(?:$|[+()])",
    "drains": r"(?:energy|level)s? drain|drains? (?:\w+ )?(?:energy|(?:\w+ )?level)|^ *drains *$",
}
_ANY_EFFECT = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _EFFECTS.items()))
_DENIED = re.compile(
    r"immun|resist|unaffected|unharmed|neutrali|\bcures?\b|\b(?:no|not|non|never)\b(?! elves)"
)
_LEVELS = re.compile(rf"([0-9]|{COUNT}) (?:\w+ ){{0,2}}levels?")
_SAVE = re.compile(
    r"\bsav(?:e|ing)\b[^.;]{0,30}?(?<![0-9])([-+][1-9])\b|([-+][1-9]) (?:to|on|bonus to) (?:the )?sav"
)
_SPARES_ELVES = re.compile(r"not elves|elves[^.]{0,50}(?:unaffected|immune)")
_BREATH = re.compile(r"\bbreath(?:es)?\b(?! (?:under)?water| air)")
_GAZE = re.compile(r"\bgaze|\bglance|\blooks? (?:at|upon)|meets? (?:its|her|his) eyes")
_DAMAGE = re.compile(r"\b[0-9]*d[0-9]+(?:\+[0-9]+)?\b(?! (?:rounds?|turns?|hours?|days?|times))(?<!on 1d6)")
_AN_ATTACK = re.compile(r"bite|claw|sting|touch|tentacle|fang|tail")

_ONLY_HURT = (
    r"(?:(?:only (?:be )?(?:harmed|hurt|hit|damaged)|(?:harmed|hurt|hit|damaged) only) by"
    r"|(?:unharmed by|immune to) (?:all|any)\w* (?:attacks |weapons )?(?:but|except|save)) [^.;]{0,30}?"
)
# The words, and the cell that they give.
_CELLS = [
    (re.compile(words), field, value)
    for words, field, value in [
        (r"^undead(?:[:,.]|$)", "undead", "hd"),
        (
            rf"{_ONLY_HURT}silver|silver or magic\w* weapons? (?:\w+ ){{0,2}}to hit",
            "hurt_by",
            "silver, magic",
        ),
        (rf"{_ONLY_HURT}(?:magic|\+1)|(?:\+1 or better|magic) weapons? to hit", "hurt_by", "magic"),
        (rf"{_ONLY_HURT}fire", "hurt_by", "fire"),
        (r"(?:unharmed by|immune to) (?:non-magical |normal )?fire", "hurt_by", FIREPROOF),
        (r"regenerat.{0,100}?\b([0-9]{1,2}) ?(?:hp|hit points?)[^.]{0,30}\bround", "regains", r"\1"),
        (r"^[\w ]{1,20}: immune to morale", "morale", "12"),
    ]
]


class Special(NamedTuple):
    """What one special means for a monster's attacks and its other cells."""

    manner: Manner
    effect: str
    damage: str
    doubt: str
    cells: dict[str, str]


@lru_cache(maxsize=256)
def read_special(words: str) -> Special:
    """Read `Paralysis: Whoever is clawed must save.` An effect counts only if that is its subject."""
    text = words.lower()
    head = text.partition(": ")[0]
    cells = {
        field: found.expand(value)
        for pattern, field, value in _CELLS[::-1]
        if (found := pattern.search(text))
    }
    if _DENIED.search(head):
        return Special("blow", "", "", "", cells)
    if _BREATH.search(head):
        kills = re.search(r"\bor die\b", text)
        effect = "poison" if kills else "stone" if re.search("petrif|to stone", text) else ""
        damage = "" if effect or not (found := _DAMAGE.search(text)) else found[0]
        return Special(
            "breath", effect, damage, "its breath kills, so it is a poison" if kills else "", cells
        )
    is_its_subject = _ANY_EFFECT.search(head) or _GAZE.search(head) or _AN_ATTACK.fullmatch(head.rstrip("s"))
    effect = _effect(_ANY_EFFECT.search(head) or _ANY_EFFECT.search(text), text) if is_its_subject else ""
    return Special("gaze" if effect and _GAZE.search(text) else "blow", effect, "", "", cells)


def effect_in(does: str) -> str:
    """The effect that the bot knows in what an attack does, in the bestiary's spelling, or nothing."""
    found = _ANY_EFFECT.search(does)
    return "" if found and _DENIED.search(does[: found.start()]) else _effect(found, does)


def is_an_effect(words: str) -> bool:
    """Whether some words are only an effect, as `drains 1 level` and `gaze stone` are, and name no attack."""
    return bool(
        re.match(r"(?:gaze|breath) (?!weapon|attack)[a-z]|drains|(?:poison|paralysis)(?:$| \()", words)
    )


def effect_of_name(name: str, manner: Manner) -> str:
    """The effect that an attack's name plainly gives it, as `venomous bite` and `petrifying gaze` do."""
    is_plain = re.match(r"(?:poison(?:ous|ed)|venomous|paraly[sz]ing|petrifying) ", name)
    return (
        _effect(_ANY_EFFECT.search(name), "") if is_plain or (manner == "gaze" and "petrif" in name) else ""
    )


def hints_at_an_effect(name: str) -> bool:
    """Whether a name such as `poison fang` may mean more than it is taken to."""
    return bool(re.search("poison|venom|paraly|petrif", name))


def _effect(found: re.Match[str] | None, text: str) -> str:
    """An effect with whatever the text says of its strength."""
    name = found.lastgroup or "" if found else ""
    if name == "drains":
        levels = _LEVELS.search(text)
        count = COUNTS.get(levels[1], levels[1]) if levels else None
        return f"drains {count} level{'' if str(count) == '1' else 's'}" if count else name
    save = _SAVE.search(text.replace("–", "-"))
    if name and save:
        name += f" (save {save[1] or save[2]})"
    return f"{name} (not elves)" if name and _SPARES_ELVES.search(text) else name
