"""The cells of a stat line as books print them, turned into the bestiary's own spelling."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.formats.tables import dates
from bot.formats.tables.attacks import spell_attacks
from bot.formats.tables.sheet import quoted
from bot.rules import limits
from bot.rules.combat.attacks import NO_ATTACKS, USUAL_DAMAGE, read_attacks, read_harms
from bot.rules.errors import Refusal
from bot.rules.hit_dice import read_hit_dice
from bot.rules.material.monsters import ImportFigures
from bot.rules.names import fold
from bot.rules.notation import read_formula
from bot.rules.words import read_whole_number

Cells = dict[str, str]

_NOTHING = {"", "nil", "none", "n/a", "na", "no", "—", "–", "?", "varies", "variable", "special", "see below"}
_YES = {"yes", "y", "x", "true", "1", "undead", "hd", "hit dice", "✓"}
_DASHES = str.maketrans("‐‑‒–—−′’″”", "------''\"\"")
_NUMBER = r"-?[0-9]{1,4}"
_FEET = re.compile(r"[0-9] ?(?:'(?!')|ft|feet)")
_FLIGHT = re.compile(r"\bfl(?:y|ying|ight)?\b")
_THOUSANDS = re.compile(r"[.\s](?=[0-9]{3}\b)")
_SWIMMING = re.compile(r"swim|\bsw\b")
_CLASSES = {"f": "fighter", "c": "cleric", "m": "magic-user", "t": "thief"}
_OTHER_WAY = re.compile(r"swim|burrow|climb|web|\bsw\b")
_ALIGNMENTS = {
    "L": r"\blaw|\bl[ge]\b",
    "N": r"^neutral|(?:or|[,/]) ?neutral|true|^n[ge]$",
    "C": r"\bchao|\bc[ge]\b",
}


def is_nothing(cell: str) -> bool:
    return fold(cell) in _NOTHING


class StatReader:
    """Each method reads the column of its name. What it has to assume, it notes once, with an example."""

    def __init__(
        self,
        figures: ImportFigures,
        moves: Sequence[str],
        armour: Sequence[str],
        *,
        to_hit_is_bonus: bool = False,
    ) -> None:
        self._figures, self._to_hit_is_bonus = figures, to_hit_is_bonus
        self.assumed: dict[str, str] = {}
        # Bare numbers are judged by the whole column: no monster walks 60 inches, or has descending AC 11.
        paces = [int(cell) for cell in (cell.partition(" ")[0] for cell in moves) if _is_number(cell)]
        classes = [int(cell) for cell in armour if _is_number(cell)]
        self._in_feet = max(paces, default=0) >= 60 and 2 * sum(pace % 10 == 0 for pace in paces) > len(paces)
        self._ascending = max(classes, default=0) > 10 and 2 * sum(ac >= 10 for ac in classes) > len(classes)

    def number(self, cell: str) -> Cells:
        if dates.is_date(cell):
            low, high = dates.ranges_behind(cell)[0]
            return {"number": self._assume("date", cell, f"{low}-{high}", "undoing a spreadsheet's date")}
        first, _, second = cell.replace(" to ", "-").removesuffix(")").partition("(")
        first, second = first.strip(), second.strip()
        number = first if second in ("", "0") or is_nothing(second) else second
        number = "1" if number == "0" else number
        limits.within(read_formula(number).bounds()[1], 1, limits.GROUP_SIZE, "The largest number appearing")
        if number == second:
            self._assume("number", cell, number, "the number in the wilderness")
        return {"number": number}

    def ac(self, cell: str) -> Cells:
        found = re.match(rf"\[?({_NUMBER})(?![0-9]|-$)", cell.translate(_DASHES))
        if not found:
            raise _unreadable(cell, "an armour class", "7 or 7 [12]")
        if cell.startswith("[") or (self._ascending and "[" not in cell):
            descending = str(self._figures.armour_sum - int(found[1]))
            return {"ac": self._assume("ac", f"AC {cell}", descending, "taking it for ascending")}
        return {"ac": found[1]}

    def move(self, cell: str) -> Cells:
        text = cell.lower().translate(_DASHES)
        # In brackets is the same pace by the round, unless it is a way of moving.
        text = re.sub(r"\([0-9 ']*(?:ft\.?)?\)", " ", text)
        paces: Cells = {}
        for index, part in enumerate(re.split(r"[/,;(]|(?<=['\"]) +(?=fl\w*:? [0-9])", text)):
            if found := re.search("[0-9]{1,4}", part):
                other = _OTHER_WAY.search(part)
                swims = _SWIMMING.search(part) or (index and "//" in text)
                flies = _FLIGHT.search(part) or (index == 1 and not other and "//" not in text)
                paces.setdefault(
                    "fly" if flies else "swim" if swims else "move", self._inches(found[0], cell)
                )
        if not paces or cell.startswith("#"):
            raise _unreadable(cell, "a move", "12, 9/18 or 120' (40')")
        return paces

    def fly(self, cell: str) -> Cells:
        return {"fly": next(iter(self.move(cell).values()))}

    def swim(self, cell: str) -> Cells:
        return {"swim": next(iter(self.move(cell).values()))}

    def attacks(self, cell: str, damage: str = "") -> Cells:
        """A cell that cannot be read leaves the usual blow, since a monster is worth having without it."""
        if (
            not damage
            and re.fullmatch(r"(?:(?:[0-9]+|heads)×)?(?:[0-9]*d[0-9]|gaze |breath).*", cell)
            and "/" not in cell
        ):
            with suppress(Refusal):
                read_attacks(cell)
                return {"attacks": cell}
        with suppress(Refusal):
            read_attacks(spelt := spell_attacks(cell, damage) or NO_ATTACKS * (cell == "0"))
            if fold(spelt) != fold(cell or damage):
                self._assume("attacks", f"{cell} {damage}".strip(), spelt, "which is what the bot rolls")
            return {"attacks": spelt}
        self._assume(
            "unread attacks", f"{cell} {damage}".strip(), USUAL_DAMAGE, "since its attacks are not clear"
        )
        return {"attacks": ""}

    def hurt_by(self, cell: str) -> Cells:
        with suppress(Refusal):
            read_harms(cell)
            return {"hurt_by": cell.lower()}
        named = {"silver": "silver", "magic": r"magic|\+[1-5]", "fire": "fire"}
        weapons = ", ".join(name for name, words in named.items() if re.search(words, cell.lower()))
        self._assume(
            "hurt_by", f"Hurt by {cell}", weapons or "any weapon", "the nearest that the bot can apply"
        )
        return {"hurt_by": weapons}

    def thac0(self, cell: str) -> Cells:
        if (
            not (found := re.match(rf"\[?(\+?)({_NUMBER})", cell.translate(_DASHES)))
            or not -20 <= int(found[2]) <= 39
        ):
            return self._by_hit_dice("thac0", cell)
        if found[1] or (self._to_hit_is_bonus and "[" not in cell):
            thac0 = str(self._figures.armour_sum - int(found[2]))
            self._assume("thac0", f"To hit {cell}", f"THAC0 {thac0}", "taking it for a bonus")
            return {"thac0": thac0}
        return {"thac0": found[2]}

    def saves_as(self, cell: str) -> Cells:
        if re.fullmatch("nm|normal (?:man|human)", fold(cell)):
            return {"saves_as": "fighter 0"}
        if found := re.fullmatch(r"([fcmtdeh])[a-z .:-]*([0-9]{1,2})", cell.lower()):
            return {"saves_as": f"{_CLASSES.get(found[1], 'fighter')} {found[2]}"}
        if found := re.search(r"\(([0-9]{1,2})\)$", cell):
            return {"saves_as": f"fighter {found[1]}"}
        return self._by_hit_dice("saves_as", cell)

    def xp(self, cell: str) -> Cells:
        number = read_whole_number(_THOUSANDS.sub("", re.sub(r"[.,]0{1,2}$| ?xp$", "", cell.lower())))
        return self._by_hit_dice("xp", cell) if number is None or number > 10**6 else {"xp": str(number)}

    def _by_hit_dice(self, field: str, cell: str) -> Cells:
        self.assumed.setdefault(field, f"{quoted(cell)} was left out, so that figure follows from Hit Dice.")
        return {field: ""}

    def hd(self, cell: str) -> Cells:
        if dates.is_date(cell):
            low, high = dates.ranges_behind(cell)[0]
            undated = "1/2" if (low, high) == (1, 2) else f"{low}-{high}"
            return {"hd": self._assume("date", f"HD {cell}", undated, "undoing a spreadsheet's date")}
        text = cell.lower().translate(_DASHES).partition("(")[0].replace("*", "").replace(" to ", "-")
        text = re.sub(r" ?hd$", "", text.strip())
        if re.fullmatch(r"(?:[1-4]|1[-d][2-4]) ?(?:hp|hit points?)|1d[2-4]|1/[48]|¼|0|0[.,][0-9]+", text):
            return {"hd": self._assume("hp", f"HD {cell}", "1/2", "the fewest that there are")}
        text = re.sub(r"(?<=[0-9])d(?:6|8|10|12)\b", "", text).replace(" or ", "/").replace(" ", "")
        read_hit_dice(text)
        return {"hd": text} | ({"stars": str(min(cell.count("*"), 20))} if "*" in cell else {})

    def lair(self, cell: str) -> Cells:
        found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,9})?) ?(%?)", cell)
        share = float(found[1].replace(",", ".")) if found else 101
        if found and share < 1 and not found[2]:
            share *= 100
        if share > 100:
            raise _unreadable(cell, "a % in lair", "25% or Nil")
        return {"lair": str(round(share))}

    def morale(self, cell: str) -> Cells:
        found = re.match(r"([0-9]{1,4})(?:[^(]*\(([0-9]{1,4}))?", cell)
        if not found or not all(2 <= int(score) <= 12 for score in found.groups() if score):
            raise _unreadable(cell, "morale from 2 to 12", "8 or 8 (10)")
        return {"morale": found[1]} | ({"led": found[2]} if int(found[2] or 0) > int(found[1]) else {})

    def alignment(self, cell: str) -> Cells:
        if re.fullmatch("[LNC]+", letters := re.sub("[ /,]", "", cell.upper())):
            return {"alignment": letters}
        named = "".join(letter for letter, words in _ALIGNMENTS.items() if re.search(words, cell.lower()))
        return {"alignment": named or ("LNC" if fold(cell) == "any" else "N")}

    def undead(self, cell: str) -> Cells:
        kind = fold(cell).removeprefix("as ")
        return {"undead": "" if kind in ("false", "n", "0") else "hd" if kind in _YES else kind}

    def _inches(self, digits: str, cell: str) -> str:
        text = cell.lower().translate(_DASHES)
        if not _FEET.search(text) and (not self._in_feet or '"' in text):
            return digits
        inches = str(round(int(digits) / self._figures.feet_an_inch))
        return self._assume("move", f"Move {cell}", inches, "in inches")

    def _assume(self, doubt: str, cell: str, reading: str, why: str) -> str:
        self.assumed.setdefault(doubt, f"{cell} was read as {reading}, {why}.")
        return reading


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))


def _unreadable(cell: str, what: str, examples: str) -> Refusal:
    return Refusal(f"I cannot read {quoted(cell)} as {what}. Write it like {examples}.")
