"""The cells of a stat line as books print them, turned into the bestiary's own spelling."""

import re
from contextlib import suppress

from bot.formats.tables import dates
from bot.formats.tables.monsters.conventions import Conventions
from bot.rules import Refusal, fold, limits, read_hit_dice, read_whole_number
from bot.rules.fight.attacks import read_harms
from bot.rules.material.monsters import ImportFigures
from bot.rules.notation import read_formula

Cells = dict[str, str]  # by field, in the bestiary's spelling

_NONE = {"nil", "none", "no"}
_NOTHING = _NONE | {"", "n/a", "na", "?", "domestic", "varies", "variable", "special", "see below"}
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
_UNDER_ONE_DIE = re.compile(rf"{_FEW_HIT_POINTS}|1(?:d8)? ?/ ?[2-9]|[¼⅓⅛0]|0[.,][0-9]+|< ?1")
_AS_CLASS = re.compile(
    r"(?:^|\()(?P<initial>[fcmtdeh]?)[a-z .:-]*(?P<level>[0-9]{1,2})(?:\)?$|(?P<more> \([a-z+]))"
)
_FIVE_SAVES = re.compile(r"[^0-9(]*" + r"[^0-9(]+".join(["([0-9]{1,2})"] * 5) + r"\b")
_ALIGNMENTS = {
    "L": r"\blaw|\bl[ge]\b",
    "N": r"^ne|(?:or|[,/]) ?neutral|true|^n[ge]$",
    "C": r"\bchao|\bc[ge]\b",
}
_WEAPONS = {"silver": "silver", "magic": r"magic|\+[1-5]", "fire": "fire"}


def is_nothing(cell: str) -> bool:
    """Whether a cell gives no figure, by saying that there is none or by saying nothing."""
    return fold(cell).strip("–— ").removesuffix(" only") in _NOTHING


def is_none(cell: str) -> bool:
    """Whether a cell says outright that there is none."""
    return fold(cell) in _NONE


class StatReader:
    """Each method reads the column of its name. A habit of the file's is noted once, with an example.

    A cell that cannot be read is refused. One that is read by a guess leaves the reason in `doubt`.
    """

    def __init__(self, figures: ImportFigures) -> None:
        self.figures = figures
        self.own = self.most = Conventions()  # of the monster in hand, and of its file
        self.doubt = ""
        self.assumed: dict[str, str] = {}

    def number(self, cell: str) -> Cells:
        if dates.is_date(cell):
            return {"number": self._assume("date", cell, _undated(cell), _UNDATING)}
        text = cell.lower().replace(" to ", "-")
        first, second = (
            found.groups("") if (found := re.fullmatch(r"([^(]*[^( ]) ?\((.*)\)", text)) else (text, "")
        )
        if worded := _IN_THE_WILD.search(text):
            first, second = "", worded[1]
        elif worded := _FIRST_AMOUNT.match(text):
            first, second = worded[1], ""
        number = first if second in ("", "0") or is_nothing(second) else second
        if number == "0":
            return {}
        if not 1 <= _most_of(number) <= limits.GROUP_SIZE:
            raise Refusal(f"it should be like 2d6, and at most {limits.GROUP_SIZE:,}")
        if number == second and first not in ("0", second):
            self._assume("number", cell, number, "the number in the wilderness")
        return {"number": number}

    def ac(self, cell: str) -> Cells:
        cell = re.sub(r"^\(([0-9]+)\)$|^([0-9]+)-$", r"-\1\2", cell)  # a spreadsheet's other ways to show -1
        found = re.match(rf"(\[?)({_NUMBER})(?![0-9]|-$)(?: ?\[({_NUMBER})\])?", cell.translate(_DASHES))
        if not found:
            raise Refusal("it should be like 7 or 7 [12]")
        armour, total = int(found[2]), self.figures.armour_sum
        mark = re.search(r"\(([ms])\)", cell)  # Basic Fantasy's, for the weapons that can hit it
        harms = {"hurt_by": "magic" if mark[1] == "m" else "silver, magic"} if mark else {}
        if found[3] and armour + int(found[3]) not in (total, total + 1):
            self.doubt = "its two armour classes disagree"
        elif found[3] is None and (found[1] or armour > 10 or self.own.ascending or self.most.ascending):
            if not found[1] and self.own.ascending is False:
                self.doubt = "the rest of its column is ascending"
            armour = int(self._assume("ac", f"AC {cell}", str(total - armour), "taking it for ascending"))
        if not limits.ARMOUR_CLASSES[0] <= armour <= total - 5:
            raise Refusal("no armour is like that")
        return harms | {"ac": str(armour)}

    def aac(self, cell: str) -> Cells:
        return self.ac(f"[{cell.strip('[]')}]")

    def move(self, cell: str) -> Cells:
        # In brackets is the same pace by the round or the room to turn, unless it is a way of moving.
        text = _BRACKETED_PACE.sub(" ", re.sub("(?:a|per|/) ?round", "", cell.lower().translate(_DASHES)))
        text = _DISTANCE.sub(lambda found: self._distance(found, cell), text)
        paces: Cells = {}
        for index, part in enumerate(_BETWEEN_PACES.split(text)):
            if found := re.search("[0-9]{1,4}", part):
                inches = self._inches(found[0], cell, text)
                swims = _SWIMMING.search(part) or (index and "//" in text)
                flies = _FLIGHT.search(part) or (index == 1 and not swims and not _WORD.search(part))
                ways = [way for way, is_so in (("fly", flies), ("swim", swims)) if is_so]
                # "12 (fly)" walks as fast as it flies.
                for way in [*ways, "move"] if not ways or (not index and "(" in part) else ways:
                    paces.setdefault(way, inches)
        if not paces or cell.startswith("#"):
            raise Refusal("it should be like 12, 9/18 or 120' (40')")
        return paces

    def _distance(self, found: re.Match[str], cell: str) -> str:
        inches = getattr(self.figures, found[2]) * {"double": 2, "triple": 3}.get(found[1], 1)
        return self._assume("distance", f"Move {cell}", str(inches), "in inches") + '"'

    def fly(self, cell: str) -> Cells:
        return {"fly": next(iter(self.move(cell).values()))}

    def swim(self, cell: str) -> Cells:
        return {"swim": next(iter(self.move(cell).values()))}

    def hurt_by(self, cell: str) -> Cells:
        with suppress(Refusal):
            read_harms(cell)
            return {"hurt_by": cell.lower()}
        weapons = ", ".join(name for name, words in _WEAPONS.items() if re.search(words, cell.lower()))
        self.doubt = "the bot knows only silver, magic and fire"
        return {"hurt_by": weapons}

    def bonus(self, cell: str) -> Cells:
        return self.thac0(cell, is_bonus=True)

    def thac0(self, cell: str, *, is_bonus: bool = False) -> Cells:
        found = re.match(rf"\[?(\+?)({_NUMBER})", cell.translate(_DASHES))
        if not found or not -20 <= int(found[2]) <= 39:
            return _by_hit_dice(cell, "17 or +2")
        if found[1] or (is_bonus and "[" not in cell):
            thac0 = str(self.figures.armour_sum - int(found[2]))
            self._assume("thac0", f"To hit {cell}", f"THAC0 {thac0}", "taking it for a bonus")
            return {"thac0": thac0}
        return {"thac0": found[2]}

    def saves_as(self, cell: str) -> Cells:
        if found := _FIVE_SAVES.match(cell):
            return {
                "saves_as": " ".join(
                    f"{letter}{needed}" for letter, needed in zip("DWPBS", found.groups(), strict=True)
                )
            }
        if re.search(r"^(?:n[mh]|normal (?:man|human))$|\(n[mh]\)$", fold(cell)):
            return {"saves_as": "fighter 0"}
        if not (found := _AS_CLASS.search(cell.lower())) or not (found["initial"] or "(" in cell):
            return _by_hit_dice(cell, "F4, or five numbers")
        if found["more"] or found["initial"] in ("d", "e", "h"):
            self.doubt = "the bot gives monsters no dwarf's, elf's or halfling's saves"
        return {"saves_as": f"{_CLASSES.get(found['initial'], 'fighter')} {found['level']}"}

    def xp(self, cell: str) -> Cells:
        number = read_whole_number(_THOUSANDS.sub("", re.sub(r"[.,]0{1,2}$| ?xp$", "", cell.lower())))
        if number is None or number > 10**6:
            raise Refusal("it should be one number")
        return {"xp": str(number)}

    def hd(self, cell: str) -> Cells:
        if dates.is_date(cell):
            undated = "1/2" if _undated(cell) == "1-2" else _undated(cell)
            return {"hd": self._assume("date", f"HD {cell}", undated, _UNDATING)}
        text = cell.lower().translate(_DASHES).partition("(")[0].replace("*", "").replace(" to ", "-")
        text = re.sub(r" ?(?:hd|\+)$", "", text.strip())
        if text != "1/2" and _UNDER_ONE_DIE.fullmatch(text):
            text = self._assume("hp", f"HD {cell}", "1/2", "the fewest that there are")
        text = re.sub(r"(?<=[0-9])d(?:6|8|10|12)\b", "", text)
        if re.search("[0-9] +[0-9]", text):
            raise Refusal("it should be like 2, 4+1 or 7-9")
        text = re.sub(",? or |, ", "/", text).replace(" ", "")
        if spread := re.fullmatch(r"([0-9]+-[0-9]+)\+[0-9]", text):
            text, self.doubt = spread[1], "a range can have no plus"
        read_hit_dice(text)
        return {"hd": text} | ({"stars": str(min(cell.count("*"), 20))} if "*" in cell else {})

    def lair(self, cell: str) -> Cells:
        found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,9})?) ?(%?)", cell)
        share = float(found[1].replace(",", ".")) if found else 101
        if found and share < 1 and not found[2]:
            share *= 100
        if share > 100:
            raise Refusal("it should be like 25% or Nil")
        return {"lair": str(round(share))}

    def morale(self, cell: str) -> Cells:
        found = re.match(r"([0-9]{1,4})(?:[^(]*\(([0-9]{1,4}))?", cell)
        if not found or not all(2 <= int(score) <= 12 for score in found.groups() if score):
            raise Refusal("morale is from 2 to 12")
        return {"morale": found[1]} | ({"led": found[2]} if int(found[2] or 0) > int(found[1]) else {})

    def alignment(self, cell: str) -> Cells:
        if re.fullmatch("[LNC]+", letters := re.sub("[ /,]", "", cell.upper())):
            return {"alignment": letters}
        named = "".join(letter for letter, words in _ALIGNMENTS.items() if re.search(words, cell.lower()))
        if not named and fold(cell) != "any":
            raise Refusal("it should be L, N or C")
        return {"alignment": named or "LNC"}

    def undead(self, cell: str) -> Cells:
        kind = fold(cell).removeprefix("as ")
        return {"undead": "" if kind in ("false", "n", "0") else "hd" if kind in _YES else kind}

    def _inches(self, digits: str, cell: str, text: str) -> str:
        pace, own, most = int(digits), self.own, self.most
        is_ascending = bool(own.ascending or most.ascending)
        in_feet = _first_known(own.in_feet, most.in_feet, pace >= (20 if is_ascending else 40))
        if not _FEET.search(text) and (not in_feet or '"' in text):
            return digits
        # A pace by the turn is a multiple of 30 feet, or a crawl of 10.
        is_odd = pace % 30 != 0 and pace != 10
        if own.by_round is most.by_round is None and is_odd and not is_ascending:
            self.doubt = "it may be feet a turn, and not a round"
        by_round = _first_known(own.by_round, most.by_round, is_ascending or bool(self.doubt))
        feet = pace * (self.figures.rounds_factor if by_round else 1)
        why = "taking it for feet a round" if by_round else "in inches"
        return self._assume(why, f"Move {cell}", str(round(feet / self.figures.feet_an_inch)), why)

    def _assume(self, doubt: str, cell: str, reading: str, why: str) -> str:
        self.assumed.setdefault(doubt, f"{cell} was read as {reading}, {why}.")
        return reading


def _undated(cell: str) -> str:
    return "-".join(map(str, dates.ranges_behind(cell)[0]))


def _by_hit_dice(cell: str, example: str) -> Cells:
    """No figure for a cell that says `By HD`. Any other is refused."""
    if not re.match("(?i)by h", cell):
        raise Refusal(f"it should be like {example}")
    return {}


def _first_known(*answers: bool | None) -> bool:
    return next(each for each in answers if each is not None)


def _most_of(formula: str) -> int:
    with suppress(Refusal):
        return read_formula(formula).bounds()[1]
    return 0
