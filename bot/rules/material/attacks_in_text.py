"""The one grammar of attacks as books print them, which gives the bestiary's own spelling.

An attack is a count, a name, and what it does. Only what it does can be an effect: a stone axe is an axe.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.bestiary import HitDice
from bot.rules.fight.attacks import NO_ATTACKS, USUAL_DAMAGE, Attack, Manner, read_attacks
from bot.rules.material import specials
from bot.rules.material.row_words import COUNT, COUNTS

_MOST_ALTERNATIVES = 2

_DICE = r"[0-9]*d[0-9]+(?: ?[-+] ?[0-9]++(?![-d][0-9]| (?:points? (?!of dam|dam|each)[a-z]|level|str)))?"
_ROLL = rf"(?:{_DICE}(?: ?[×x] ?[0-9]{{2,}})?|[0-9]+-[0-9]+)"
_FIXED = r"^[( ]*[0-9]+(?= *(?:points?|hp|damage|or |[+)]|$))"
_DAMAGE = re.compile(rf"(?<![a-z0-9]){_ROLL}(?: ?[/|] ?{_ROLL})*|{_FIXED}")
_JOINT = re.compile(
    r"[()]|[,;&]|/(?! ?(?:round|rd|turn|touch|hit|day|hd)\b)| or "
    rf"| (?:and|\+) (?=[0-9]+ ?[×x]|(?:[0-9]+|{COUNT}) (?!point|level|str|hp)[a-z]|gaze|breath)"
)
_TIMES = re.compile(
    r"^(?P<times>[0-9]{1,2}|heads) ?(?:×|x(?![a-z]{2}))|\(?(?<![0-9a-z])[×x] ?(?P<after>[2-9])\b\)?"
)
_COUNTED = re.compile(rf"(?:[0-9]{{1,2}}|{COUNT})(?= +(?!points?\b|hp\b|or )[(a-z]|$)")
_HEADS = re.compile(r"^[0-9]+(?: to |-)[0-9]+ ?(?:[×x] ?)?(?=bite|head)")  # a hydra's "5 to 12 × bite"
_LIST = r"(?=[^)]*[,/])(?=(?:[0-9]+ )?(?!point)[a-z]{3})"
_LISTED = re.compile(rf"^[0-9]{{1,2}} \({_LIST}(.*)\)$")  # "3 (2 claws, bite)"
_NAME = re.compile(rf"(?:(?!{_ROLL})[^(+])*(?:\+[0-9]+ (?=\())?")
_NO_EFFECT = re.compile(
    r"\b(?:(?:by|as|per) (?:weapon|spell|hd|hit di(?:e|ce))|weapons?|special|see below|none|nil"
    r"|near|far|close|points?(?: of)?|damage|each|all|hp|or [0-9].*|or$)\b"
)
_LIMB = re.compile(r"\b(?:claw|bite|beak|horn|hoo[fv]|sting|tail|tusk|fist|gore|touch|axe|club|spear|sword)")
_NO_BLOW = re.compile("magic|spell|special")


class _Printed(Struct):
    """One attack, on its way from a book's words to ours."""

    times: int | None  # None for one a head
    name: str
    does: str
    is_other: bool = False  # it follows an "or"
    damage: str = ""
    effect: str = ""

    @property
    def manner(self) -> Manner:
        said = f"{self.name} {self.does if not self.name else ''}"
        return "breath" if "breath" in said else "gaze" if "gaze" in said else "blow"

    def is_named_in(self, words: str) -> bool:
        """Whether some words speak of it. Three letters make `hooves` a hoof, and `stinger` a sting."""
        return bool(self.name and re.search(rf"\b{re.escape(self.name.split()[-1][:3])}", words))


class PrintedAttacks:
    """A monster's attacks, read from its attacks and damage cells and completed from its specials."""

    def __init__(self, attacks: str, damage: str, sizes: Sequence[HitDice]) -> None:
        self.doubt = ""  # why the reading may be wrong
        self.is_whole = True  # the reading says all that the cells do
        self._sizes = sizes
        attacks = _HEADS.sub("heads× ", _LISTED.sub(r"\1", _plain(attacks)))
        if re.match(r"(?:none|nil|0)\b", attacks):
            self._all, self.is_bare = [], False
            return
        hurts = list(_parts(_plain(damage), is_damage=True))
        printed = _joined(list(_parts(attacks, is_damage=False)), len(hurts))
        printed = self._dealt(printed, hurts) if hurts else printed or [_Printed(1, "", "")]
        self._all = [read for each in self._chosen(printed) for read in self._read(each, bool(hurts))]
        self.is_bare = not any(each.damage or each.effect or each.manner != "blow" for each in self._all)
        for each in [] if self.is_bare else self._blows:
            if not (each.damage or each.effect or "weapon" in f"{each.name} {each.does}"):
                self._all.remove(each)
                self._leave_out("" if _NO_BLOW.search(each.name) else f"{each.name or 'one'} has no damage")

    @property
    def _blows(self) -> list[_Printed]:
        return [each for each in self._all if each.manner == "blow"]

    def add_special(self, words: str) -> None:
        """Give the attacks any poison, paralysis, stone, drain, gaze or breath that a special tells of."""
        special = specials.read_special(words)
        if special.manner != "blow":
            own = self._own(special.manner)
            own.effect = own.effect or special.effect
            own.damage = own.damage or self._sized(special.damage, words)
            self.doubt = self.doubt or special.doubt
        elif special.effect and (having := [e for e in self._all if _is_alike(e.effect, special.effect)]):
            for each in having:
                each.effect = special.effect if re.search("[0-9(]", special.effect) else each.effect
        elif special.effect:
            named = [each for each in self._blows if each.is_named_in(words.lower())]
            blows = named or [each for each in self._blows if "sting" in each.name] or self._blows
            if not named and len({each.name for each in blows}) > 1 and "paraly" not in special.effect:
                self.doubt, blows = f"it does not say which attack has the {special.effect}", blows[-1:]
            for each in blows:
                each.effect = special.effect

    def keep_effects(self, shipped: Sequence[Attack]) -> None:
        """Put back the effects of a shipped monster's blows, where the file is silent on them."""
        blows = [each for each in shipped if each.manner == "blow"]
        for effect, damage in {each.effect: each.damage for each in blows if each.effect}.items():
            having = [each for each in self._blows if _is_alike(each.effect, effect)]
            for each in having:
                each.damage = each.damage or "|".join(damage)
            is_on_all = all(each.effect for each in blows)
            for each in self._blows if is_on_all else having or self._blows[-1:]:
                if not each.effect or (each in having and not re.search("[0-9(]", each.effect)):
                    each.effect = effect

    def keep_gaze_and_breath(self, shipped: Sequence[Attack]) -> None:
        """Put back a shipped monster's gaze and breath, where the file is silent on what they do."""
        for attack in (each for each in shipped if each.manner != "blow"):
            own = self._own(attack.manner)
            if not (own.damage or own.effect):
                own.damage, own.effect = "|".join(attack.damage), attack.effect

    def spelt(self, *, is_dragon: bool) -> str:
        """The attacks cell. A breath with no damage does its hit points, a guess but for a dragon."""
        for each in self._all:
            if each.manner == "gaze" and not (each.damage or each.effect):
                each.effect, self.doubt = "for the referee", "it does not say what its gaze does"
            elif each.manner == "breath" and not (each.damage or each.effect or is_dragon):
                self.doubt = self.doubt or "its breath is given no damage, so it does its hit points"
        words = (
            (_in_our_words(each), each.times) for each in sorted(self._all, key=lambda e: e.manner != "blow")
        )
        runs = ((blow, [times for _, times in same]) for blow, same in groupby(words, lambda each: each[0]))
        counted = ((blow, "heads" if None in times else sum(filter(None, times))) for blow, times in runs)
        return ", ".join(blow if times == 1 else f"{times}×{blow}" for blow, times in counted) or NO_ATTACKS

    def _own(self, manner: Manner) -> _Printed:
        if not any(each.manner == manner for each in self._all):
            self._all.append(_Printed(1, manner, ""))
        return next(each for each in self._all if each.manner == manner)

    def _leave_out(self, doubt: str = "") -> None:
        self.is_whole, self.doubt = False, self.doubt or doubt

    def _dealt(self, printed: list[_Printed], hurts: list[_Printed]) -> list[_Printed]:
        """Give each attack its part of the damage cell: by name, or else by place."""
        if not any(each.name for each in printed) and (len(hurts) > 1 or not printed or hurts[0].times != 1):
            firsts = sum(each.times or 1 for each in hurts if not each.is_other)
            if sum(each.times or 1 for each in printed if not each.is_other) in (0, firsts):
                return hurts
        named = {
            id(each): hurt for hurt in reversed(hurts) for each in printed if each.is_named_in(hurt.does)
        }
        left = [hurt for hurt in hurts if not any(hurt is each for each in named.values())]
        for is_other in (False, True):
            due = [each for each in printed if id(each) not in named and each.is_other == is_other]
            spare = [hurt for hurt in left if hurt.is_other == is_other]
            due = due if len(spare) == len(due) else [each for each in due if each.manner == "blow"]
            if len(spare) == sum(each.times or 1 for each in due) > len(due):
                singly = {id(each): [replace(each, times=1) for _ in range(each.times or 1)] for each in due}
                printed = [one for each in printed for one in singly.get(id(each), [each])]
                due = [one for ones in singly.values() for one in ones]
            if len(spare) != len(due) and not (len(spare) == 1 and due):
                is_unclear = spare and due and not is_other
                self.is_whole &= not spare
                self.doubt = "its attacks and its damage do not pair off" if is_unclear else self.doubt
            named |= {id(each): spare[min(place, len(spare) - 1)] for place, each in enumerate(due) if spare}
        for each in printed:
            self.is_whole &= not each.does
            rider = each.does if specials.effect_in(each.does) else ""
            each.does = f"{named[id(each)].does} {rider}".strip() if id(each) in named else each.does
        return printed

    def _chosen(self, printed: list[_Printed]) -> list[_Printed]:
        """Of alternatives, the first. The bot itself chooses between blows and a breath."""
        others = [each for each in printed if each.is_other and each.manner == "blow"]
        if others:
            after = printed[printed.index(others[0]) :]
            is_unclear = len(others) > _MOST_ALTERNATIVES or any(not each.is_other for each in after)
            self._leave_out("it is not clear which attacks go together" if is_unclear else "")
        return [each for each in printed if not (each.is_other and each.manner == "blow")]

    def _read(self, attack: _Printed, has_damage_cell: bool) -> list[_Printed]:
        """Find the damage and the effect in what an attack does."""
        attack.name = attack.name or ("" if attack.manner == "blow" else attack.manner)
        does = attack.does
        if (
            has_damage_cell
            and attack.name
            and not re.search(r"\b(?:in|to|by|of)$", unnamed := _without(attack.name, does))
        ):
            does = unnamed
        found = _DAMAGE.search(does)
        rest = does.replace(found[0], " ", 1) if found else does
        attack.effect = specials.effect_in(rest) or specials.effect_of_name(attack.name, attack.manner)
        if not attack.effect:
            is_stated = not found or not (has_damage_cell or attack.name or _LIMB.search(rest))
            attack.effect = _stated(rest if is_stated else rest.partition("+")[2], attack.manner)
        if not attack.effect and specials.hints_at_an_effect(attack.name):
            self.doubt = f"{attack.name} is taken for a name, with no effect"
        self.is_whole &= rest.count("+") < 2 and " or " not in rest.replace("or by weapon", "")
        rolls = re.split("[/|]", re.sub("[ (]", "", found[0])) if found else [""]
        if len(rolls) > 1 and len(rolls) == attack.times:
            return [replace(attack, times=1, damage=roll) for roll in rolls]
        if len(rolls) > 1 and len(self._sizes) == 1:
            self.doubt = "it has more kinds of damage than attacks"
        return [replace(attack, damage=self._sized("|".join(rolls), rest))]

    def _sized(self, damage: str, words: str) -> str:
        """`1d6` that is done for each Hit Die, as the dice of each of the monster's sizes."""
        die = re.fullmatch("([0-9]*)(d[0-9]+)", damage)
        if not (die and re.search(r"(?:per |/ ?|each )(?:hd|hit di)", words, re.IGNORECASE)):
            return damage
        return "|".join(f"{int(die[1] or 1) * size.count}{die[2]}" for size in self._sizes[:20])


def _plain(cell: str) -> str:
    """A cell in lower case, less its square brackets and any whole routine that follows an "or"."""
    text = re.sub(r" or \[(?![^\]]*(?:breath|gaze))[^\]]*\]", " or others", cell.lower().replace("–", "-"))
    return re.sub(r"[\[\]]|\b[a-z]+: (?=[0-9]+ ?×)", "", text).strip()


def _split(text: str) -> Iterator[tuple[str, str]]:
    """Each part of a cell, after the mark or word that joins it to the last. Brackets are kept whole."""
    depth, start, joint = 0, 0, ""
    for found in _JOINT.finditer(text):
        if found[0] in "()":
            depth = max(0, depth + (1 if found[0] == "(" else -1))
        elif not depth and not (found[0] == " or " and text[start : found.start()].endswith("save")):
            yield joint, text[start : found.start()].strip()
            start, joint = found.end(), found[0].strip()
    yield joint, text[start:].strip()


def _parts(text: str, *, is_damage: bool) -> Iterator[_Printed]:
    """The attacks of a cell. One that may be a second name for the last, as in `1 tusk/bite`, counts 0."""
    for joint, part in _split(text):
        times, marked = "1", _TIMES.search(part)
        if marked:
            times, part = marked["times"] or marked["after"], part.replace(marked[0], "", 1).strip()
        elif not is_damage and (marked := _COUNTED.match(part)):
            times, part = str(COUNTS.get(marked[0], marked[0])), part[marked.end() :].strip()
        if not (part or marked) or (is_damage and joint == "or" and not _DAMAGE.search(part)):
            continue
        part = re.sub(r"^\(([a-z ]+s)\)$", r"\1", part) if marked else part  # "2 (claws)"
        named = _NAME.match(part)
        is_all_doing = is_damage or (not marked and specials.is_an_effect(part))
        cut = 0 if is_all_doing or not named else named.end()
        name, does = re.sub(r"\+[0-9]+", "", part[:cut]).strip(), part[cut:].strip()
        count = None if times == "heads" else 0 if joint == "/" and not (marked or is_damage) else int(times)
        yield _Printed(count, name, does, is_other=joint == "or")


def _joined(printed: list[_Printed], hurts: int) -> list[_Printed]:
    """With two names for one attack made one."""
    joined: list[_Printed] = []
    for each in printed:
        last = joined[-1] if joined else None
        is_pair = (len(printed) == 2 and hurts < 2) or bool(each.does)
        if each.times == 0 and last and last.times == 1 and last.name and not last.does and is_pair:
            last.does = each.does
        else:
            joined.append(replace(each, times=1) if each.times == 0 else each)
    return joined


def _without(name: str, does: str) -> str:
    stem = re.escape(name.split()[-1][:3])
    return re.sub(rf"\b(?:{re.escape(name.rstrip('s'))}|{stem})[a-z]*", "", does, count=1).strip()


def _stated(words: str, manner: Manner) -> str:
    """An effect that is left to the referee, in the book's words. It must not start as one that is rolled."""
    text = " ".join(re.sub(r"[+(),;]", " ", _NO_EFFECT.sub(" ", words.replace(manner, ""))).split())
    text = re.sub(r"^([0-9][^ ]*) ?(.*)", r"\2 \1", re.sub("^or |(?:^| )or$", "", text)).strip()
    if not re.match("[a-z]", text):
        return text and f"also {text}"[:60]
    return (f"with {text}" if text.startswith("stone") else text)[:60].strip()


def _is_alike(effect: str, other: str) -> bool:
    return bool(effect) and effect.split()[0] == other.split()[0]


def _in_our_words(attack: _Printed) -> str:
    manner = "" if attack.manner == "blow" else attack.manner
    return " ".join(filter(None, (manner, attack.damage, attack.effect))) or USUAL_DAMAGE


def spell_attacks(attacks: PrintedAttacks, told: Sequence[str], shipped: Mapping[str, str], name: str) -> str:
    """The attacks cell, with what a monster's specials add, and what it keeps of a shipped namesake's."""
    own = shipped.get("attacks_bx") or shipped.get("attacks") or NO_ATTACKS
    attacks.keep_effects(read_attacks(own))
    for words in told:
        attacks.add_special(words)
    attacks.keep_gaze_and_breath(read_attacks(own))
    is_dragon = "breath" in own or re.search("dragon|drake|wyrm|hit points", " ".join([name, *told]).lower())
    read_attacks(spelt := attacks.spelt(is_dragon=bool(is_dragon)))
    return spelt
