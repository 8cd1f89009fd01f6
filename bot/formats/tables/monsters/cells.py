"""The cells of a stat line as books print them, turned into the bestiary's own spelling."""

import re
from contextlib import suppress

from bot.formats.tables import dates
from bot.formats.tables.monsters.attacks import spell_attacks
from bot.formats.tables.monsters.conventions import Conventions
from bot.formats.tables.sheet import quoted
from bot.rules import Refusal, fold, limits, read_hit_dice, read_whole_number
from bot.rules.fight.attacks import NO_ATTACKS, USUAL_DAMAGE, read_attacks, read_harms
from bot.rules.material.monsters import ImportFigures
from bot.rules.notation import read_formula

Cells = dict[str, str]  # by field, in the bestiary's spelling

_NOTHING = {"", "nil", "none", "n/a", "na", "no", "?"}
_NOTHING |= {"domestic", "varies", "variable", "special", "see below"}
_UNDATING = "undoing a spreadsheet's date"
_YES = {"yes", "y", "x", "true", "1", "undead", "hd", "hit dice", "✓"}
_DASHES = str.maketrans("‐‑‒–—−′’″”", "------''\"\"")
_NUMBER = r"-?[0-9]{1,4}"
_FEET = re.compile(r"[0-9] ?(?:'(?!')|ft|feet)")
_FLIGHT = re.compile(r"\bfl(?:y|ying|ight)?\b|glid|\bair\b")
_THOUSANDS = re.compile(r"[.\s](?=[0-9]{3}\b)")
_SWIMMING = re.compile(r"swim|water|\bsw\b")
_CLASSES = {"f": "fighter", "c": "cleric", "m": "magic-user", "t": "thief"}
_WORD = re.compile(r"(?!feet|inch)\b[a-z]{3}")
_DISTANCE = re.compile(r"\b(?:(double|triple) )?(close|near|far)\b")
_BRACKETED_PACE = re.compile(r"\([0-9 '\"]*(?:ft\.?)?\)")
_BEFORE_WAY = r"(?<=['\"0-9]) +(?=(?!or |ft|feet)[a-z]+:? [0-9])"  # the space in "40' fly 80'"
_BETWEEN_PACES = re.compile(rf"[/,;]|\((?=[^)]*[0-9])|{_BEFORE_WAY}")
_AMOUNT = r"[0-9]+(?:[-–d][0-9%]+(?: ?[-+x×] ?[0-9]+)?)?"
_IN_THE_WILD = re.compile(rf"wild\w*:? ({_AMOUNT})")
_FIRST_AMOUNT = re.compile(rf"(?:lair:? )?({_AMOUNT})(?:[,;(]? ?\(?(?:in )?(?:lair|wild)|$)")
_FEW_HIT_POINTS = r"(?:[1-4]|1[-d][2-6]) ?(?:hp|hit points?)|1d[2-4]"
_UNDER_ONE_DIE = re.compile(rf"{_FEW_HIT_POINTS}|1/[3-9]|[¼⅓⅛0]|0[.,][0-9]+|< ?1")
_OUR_ATTACKS = re.compile(r"(?:(?:[0-9]+|heads)×)?(?:[0-9]*d[0-9]|gaze |breath)[^/]*")
_AS_NORMAL_MAN = re.compile(r"^(?:n[mh]|normal (?:man|human))$|\(n[mh]\)$")
_AS_CLASS = re.compile(r"(?:^|\()(?P<initial>[fcmtdeh])[a-z .:-]*(?P<level>[0-9]{1,2})(?:\)?$| \([a-z+])")
_WEAPONS = {"silver": "silver", "magic": r"magic|\+[1-5]", "fire": "fire"}
_ALIGNMENTS = {
    "L": r"\blaw|\bl[ge]\b",
    "N": r"^neutral|(?:or|[,/]) ?neutral|true|^n[ge]$",
    "C": r"\bchao|\bc[ge]\b",
}


def is_nothing(cell: str) -> bool:
    return fold(cell).strip("–— ").removesuffix(" only") in _NOTHING


class StatReader:
    """Each method reads the column of its name. What it has to assume, it notes once, with an example."""

    def __init__(self, figures: ImportFigures) -> None:
        self.figures = figures
        self.conventions = Conventions()
        self.assumed: dict[str, str] = {}

    def number(self, cell: str) -> Cells:
        if dates.is_date(cell):
            return {"number": self._assume("date", cell, _undated(cell), _UNDATING)}
        text = cell.lower().replace(" to ", "-")
        first, _, second = (part.strip() for part in text.removesuffix(")").partition("("))
        if worded := _IN_THE_WILD.search(text):
            first, second = "", worded[1]
        elif worded := _FIRST_AMOUNT.match(text):
            first, second = worded[1], ""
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
        mark = re.search(r"\(([ms])\)", cell)  # Basic Fantasy's, for the weapons that can hit it
        harms = {"hurt_by": "magic" if mark[1] == "m" else "silver, magic"} if mark else {}
        if cell.startswith("[") or int(found[1]) > 10 or (self.conventions.ascending and "[" not in cell):
            descending = str(self.figures.armour_sum - int(found[1]))
            return harms | {"ac": self._assume("ac", f"AC {cell}", descending, "taking it for ascending")}
        return harms | {"ac": found[1]}

    def aac(self, cell: str) -> Cells:
        return self.ac(f"[{cell.strip('[]')}]")

    def move(self, cell: str) -> Cells:
        # In brackets is the same pace by the round or the room to turn, unless it is a way of moving.
        text = _BRACKETED_PACE.sub(" ", cell.lower().translate(_DASHES))
        text = _DISTANCE.sub(lambda found: self._distance(found, cell), text)
        paces: Cells = {}
        for index, part in enumerate(_BETWEEN_PACES.split(text)):
            if found := re.search("[0-9]{1,4}", part):
                inches = self._inches(found[0], cell, text)
                swims = _SWIMMING.search(part) or (index and "//" in text)
                flies = _FLIGHT.search(part) or (index == 1 and not swims and not _WORD.search(part))
                ways = [*["fly"] * bool(flies), *["swim"] * bool(swims)]
                # "12 (fly)" walks as fast as it flies.
                for way in [*ways, "move"] if not ways or (not index and "(" in part) else ways:
                    paces.setdefault(way, inches)
        if not paces or cell.startswith("#"):
            raise _unreadable(cell, "a move", "12, 9/18 or 120' (40')")
        return paces

    def _distance(self, found: re.Match[str], cell: str) -> str:
        inches = getattr(self.figures, found[2]) * {"double": 2, "triple": 3}.get(found[1], 1)
        return self._assume("distance", f"Move {cell}", str(inches), "in inches") + '"'

    def fly(self, cell: str) -> Cells:
        return {"fly": next(iter(self.move(cell).values()))}

    def swim(self, cell: str) -> Cells:
        return {"swim": next(iter(self.move(cell).values()))}

    def attacks(self, cell: str, damage: str = "") -> Cells:
        """A cell that cannot be read leaves the usual blow, since a monster is worth having without it."""
        typed = f"Attacks {' for '.join(filter(None, (cell, damage)))}"
        if not damage and _OUR_ATTACKS.fullmatch(cell):
            with suppress(Refusal):
                read_attacks(cell)
                return {"attacks": cell}
        with suppress(Refusal):
            read_attacks(spelt := spell_attacks(cell, damage) or NO_ATTACKS * (cell == "0"))
            if fold(spelt) != fold(cell or damage):
                self._assume("attacks", typed, spelt, "which is what the bot rolls")
            return {"attacks": spelt}
        self._assume("unread attacks", typed, USUAL_DAMAGE, "since its attacks are not clear")
        return {"attacks": ""}

    def hurt_by(self, cell: str) -> Cells:
        with suppress(Refusal):
            read_harms(cell)
            return {"hurt_by": cell.lower()}
        weapons = ", ".join(name for name, words in _WEAPONS.items() if re.search(words, cell.lower()))
        self._assume(
            "hurt_by", f"Hurt by {cell}", weapons or "any weapon", "the nearest that the bot can apply"
        )
        return {"hurt_by": weapons}

    def bonus(self, cell: str) -> Cells:
        return self.thac0(cell, is_bonus=True)

    def thac0(self, cell: str, *, is_bonus: bool = False) -> Cells:
        found = re.match(rf"\[?(\+?)({_NUMBER})", cell.translate(_DASHES))
        if not found or not -20 <= int(found[2]) <= 39:
            return self._by_hit_dice("thac0", cell)
        if found[1] or (is_bonus and "[" not in cell):
            thac0 = str(self.figures.armour_sum - int(found[2]))
            self._assume("thac0", f"To hit {cell}", f"THAC0 {thac0}", "taking it for a bonus")
            return {"thac0": thac0}
        return {"thac0": found[2]}

    def saves_as(self, cell: str) -> Cells:
        if _AS_NORMAL_MAN.search(fold(cell)):
            return {"saves_as": "fighter 0"}
        if found := _AS_CLASS.search(cell.lower()):
            return {"saves_as": f"{_CLASSES.get(found['initial'], 'fighter')} {found['level']}"}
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
            undated = "1/2" if _undated(cell) == "1-2" else _undated(cell)
            return {"hd": self._assume("date", f"HD {cell}", undated, _UNDATING)}
        text = cell.lower().translate(_DASHES).partition("(")[0].replace("*", "").replace(" to ", "-")
        text = re.sub(r" ?(?:hd|\+)$", "", text.strip())
        if _UNDER_ONE_DIE.fullmatch(text):
            return {"hd": self._assume("hp", f"HD {cell}", "1/2", "the fewest that there are")}
        text = re.sub(r"(?<=[0-9])d(?:6|8|10|12)\b", "", text)
        if re.search("[0-9] +[0-9]", text):
            raise _unreadable(cell, "one monster's Hit Dice", "2, 4+1 or 7-9")
        text = re.sub(",? or |, ", "/", text).replace(" ", "")
        if spread := re.fullmatch(r"([0-9]+-[0-9]+)\+[0-9]", text):
            text = self._assume("spread", f"HD {cell}", spread[1], "since a range can have no plus")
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

    def _inches(self, digits: str, cell: str, text: str) -> str:
        if not _FEET.search(text) and (not self.conventions.in_feet or '"' in text):
            return digits
        feet = int(digits) * (self.figures.rounds_factor if self.conventions.by_round else 1)
        why = "taking it for feet a round" if self.conventions.by_round else "in inches"
        return self._assume(why, f"Move {cell}", str(round(feet / self.figures.feet_an_inch)), why)

    def _assume(self, doubt: str, cell: str, reading: str, why: str) -> str:
        self.assumed.setdefault(doubt, f"{cell} was read as {reading}, {why}.")
        return reading


def _undated(cell: str) -> str:
    return "-".join(map(str, dates.ranges_behind(cell)[0]))


def _unreadable(cell: str, what: str, examples: str) -> Refusal:
    return Refusal(f"I cannot read {quoted(cell)} as {what}. Write it like {examples}.")
