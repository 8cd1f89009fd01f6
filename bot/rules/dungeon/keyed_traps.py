"""Finding what a trap does in the words of a key."""

import re
from contextlib import suppress

from bot.rules import Refusal
from bot.rules.dungeon.rooms import Trap
from bot.rules.fight.attacks import read_damage
from bot.rules.fight.numbers import Peril

_TRAP_DICE = r"[0-9]{0,2}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,2})?"
_TRAP_DAMAGE = re.compile(
    rf"\b({_TRAP_DICE}|[0-9]+(?:-[0-9]+)?) (?:[a-z]+ ){{0,2}}(?:damage|dmg|hp|hit points)\b"
)
_ANY_DAMAGE = re.compile(rf"(?<!on )(?<!on a )\b({_TRAP_DICE})\b(?=[).,;]|$| each| to )")
# A save that names none of these is against stone, as a fall or a blade is in the shipped traps.
_PERILS: dict[Peril, str] = {
    "death": "poison|death|die",
    "wands": "wand",
    "breath": "breath",
    "spells": "spell|magic",
    "stone": "",
}


def read_trap(words: str) -> Trap | None:
    """The trap that a file's words tell of, with any damage and save that they give."""
    text = words.lower()
    hurts = _TRAP_DAMAGE.search(text) or _ANY_DAMAGE.search(text)
    saves = re.search(r"\bsav(?:e|ing)\b(.{0,40})", text)
    peril = next((peril for peril, said in _PERILS.items() if saves and re.search(said, saves[1])), None)
    damage = ""
    with suppress(Refusal):
        damage = read_damage(hurts[1]) if hurts else ""
    return Trap(words, damage=damage, save=peril) if words else None
