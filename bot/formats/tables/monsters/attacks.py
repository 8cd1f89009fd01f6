"""A stat line's attacks as books print them, turned into the bestiary's own spelling."""

import re
from itertools import groupby

from bot.rules.fight.attacks import USUAL_DAMAGE

_PART = re.compile(r"(?:\([^)]*\)|[^,;/&(])+")  # up to a separator that is not in brackets
# "2 × claw", "2 claws" or "3 (2 claws, bite)", but not "1 (1d6)" or "1 (2 points)".
_COUNT = re.compile(r"([0-9]{1,2})(?: ?[×x](?![a-z]{2})| +(?=\(?[a-z]|\([0-9]+ (?!point)[a-z]{3})|$)")
_DICE = r"[0-9]*d[0-9]+(?: ?[-+] ?[0-9]++(?![-d][0-9]))?(?: ?[×x] ?[0-9]+\b)?"
_DAMAGE = re.compile(rf"(?<![a-z0-9])(?:{_DICE}|[0-9]+-[0-9]+)")
_FIXED_DAMAGE = re.compile(r"(?<=\()[0-9]+(?=[ )])|^[0-9]+(?= ?(?:points?|hp|\+|$))")
_HEADS = re.compile(r"[0-9]+(?: to |[-–])[0-9]+ ?(?:[×x] ?)?(?=bite|head)")  # a hydra's "5 to 12 × bite"
_BREATH = re.compile(r" or (?:1 [×x]? ?)?(breath(?: \([^)]*(?:d[0-9]|petrif)[^)]*\)|$))")
_ONLY_EFFECT = re.compile(
    r"\((?!by |near|far|close|as )(?!.*weapon)([a-z][a-z ]{2,30})\)$"
)  # "touch (rusts)"
_EFFECTS = {
    "poison": "poison|venom",
    "paralysis": "paraly",
    "stone": r"petrif|(?:\bto|[+(]|[-d][0-9]+|gaze|breath) ?stone",
    "drains": "drain",
    "disease": "disease",
}


def spell_attacks(attacks: str, damage: str) -> str:
    """From `2 × claw (1d4), bite (2d6)`, or `2 claws/1 bite` and `1-4/1-4/2-12`. Empty if unclear."""
    parts, damages = _parts(attacks or "1"), [_blow(f"({each})") for each in _parts(damage)]
    counts = [int(found[1]) if (found := _COUNT.match(part)) else 1 for part in parts]
    if not damages:
        damages = [_blow(_COUNT.sub("", part, 1) if _COUNT.match(part) else part) for part in parts]
    elif len(damages) == sum(counts) or not attacks:
        counts, parts = [1] * len(damages), [""] * len(damages)
    elif len(damages) == 1:
        damages *= len(counts)
    if len(damages) != len(counts):
        return ""
    blows = (
        _with_effect(blow, part)
        for count, blow, part in zip(counts, damages, parts, strict=True)
        for _ in range(count)
    )
    runs = ((blow, len(list(same))) for blow, same in groupby(blows))
    spelt = [f"{count}×{blow}" if count > 1 else blow for blow, count in runs]
    if _HEADS.match(attacks):
        spelt = [f"heads×{_blow(damage or _HEADS.sub('', attacks)) or USUAL_DAMAGE}"]
    # The bot chooses between a breath and blows by itself.
    breath = _BREATH.search(attacks.lower())
    return ", ".join([*spelt, _blow(breath[1])] if breath and "breath" not in spelt[0] else spelt)


def _parts(cell: str) -> list[str]:
    """Of attacks that are alternatives, the first."""
    text = re.split(r" or (?![^(]*\))", cell.lower().replace("–", "-").strip("[] "))[0]
    parts = _PART.findall(re.sub(r" (?:and|\+) (?=[0-9]+ [×xa-z])", ",", text))
    return [part.strip(" []") for part in parts if part.strip()]


def _blow(text: str) -> str:
    found = _DAMAGE.search(text) or _FIXED_DAMAGE.search(text)
    blow = _with_effect(found[0].replace(" ", "") if found else "", text, usual=False)
    return blow or (effect[1] if (effect := _ONLY_EFFECT.search(text[1:])) else "")


def _with_effect(blow: str, text: str, *, usual: bool = True) -> str:
    effect = next((name for name, words in _EFFECTS.items() if re.search(words, text)), "")
    manner = next((each for each in ("gaze", "breath") if each in text), "")
    words = ("" if manner in blow else manner, blow, "" if effect in blow else effect)
    return " ".join(filter(None, words)) or (USUAL_DAMAGE if usual else "")
