"""Every shipped monster, under a new name in each format, comes back with all that the format holds."""

import csv
import io
import json
import random
import re

import pytest

from bot.formats.dungeons.reading import read_dungeon
from bot.rules import BESTIARY
from bot.rules.fight.attacks import read_attacks
from bot.rules.fight.numbers import monster_numbers
from tests.material.support import monsters_of, workbook

LIMBS = ["claw", "bite", "horn", "tusk", "stone maul", "fist", "tail", "beak"]
EFFECTS = {"stone": ["petrification", "turns to stone"], "poison": ["poison", "venom"]}
ALIGNMENTS = {"L": "Lawful", "N": "Neutral", "C": "Chaotic"}
HARMS = {
    "magic": "Warded: Can only be harmed by magic.",
    "silver, magic": "Warded: Only harmed by silver weapons or magic.",
    "fire": "Warded: Unharmed by all attacks but fire.",
    "not fire": "Fireproof: Immune to fire.",
}


class Written:
    """A shipped monster in a book's words, with names for its attacks and spellings picked by a seed."""

    def __init__(self, creature, number, book, picker):
        self.creature, self.name = creature, f"Beast Z{''.join(chr(97 + int(d)) for d in str(number))}"
        limbs, self.attacks = iter(picker.sample(LIMBS, len(LIMBS))), []
        for each in creature.attacks_in("bx"):
            effect = picker.choice(EFFECTS.get(each.effect, [each.effect]))
            does = " + ".join(filter(None, ["/".join(each.damage), effect]))
            self.attacks.append((each.times, next(limbs) if each.manner == "blow" else each.manner, does))
        saves = monster_numbers(creature, creature.hit_dice[0], "bx", book).saves.values()
        self.saves = dict(zip("DWPBS", saves, strict=True))
        self.traits = [HARMS[creature.hurt_by]] if creature.hurt_by in HARMS else []
        self.traits += ["Undead: It does not rest."] if creature.undead else []
        self.traits += ["Breath: It does its hit points."] if (1, "breath", "") in self.attacks else []

    def paces(self, form):
        ways = {"": self.creature.move, " flying": self.creature.fly, " swimming": self.creature.swim}
        return " / ".join(form(pace) + way for way, pace in ways.items() if pace) or "0"

    def fields(self, *, basic_fantasy=False):
        creature = self.creature
        counts = [f"{times} ×" if times else "5 to 12 × bite" for times, _, _ in self.attacks]
        inline = (
            f"{count} {limb if times else ''} ({does})".replace(" ()", "")
            for count, (times, limb, does) in zip(counts, self.attacks, strict=True)
        )
        fields = {
            "Armor Class": "" if creature.ac is None else f"{creature.ac} [{19 - creature.ac}]",
            "Hit Dice": creature.hd + "*" * creature.stars,
            "Attacks": ", ".join(inline) or "None",
            "Movement": self.paces(lambda pace: f"{pace * 10}' ({pace * 10 // 3}')"),
            "Saving Throws": " ".join(f"{letter}{needed}" for letter, needed in self.saves.items()),
            "Morale": f"{creature.morale} ({creature.led} with a chief)"
            if creature.led
            else str(creature.morale),
            "Alignment": " or ".join(ALIGNMENTS[each] for each in creature.alignment),
            "Number Appearing": f"1 ({creature.number})",
            "Treasure Type": creature.treasure,
        }
        if basic_fantasy and all(times and "/" not in does for times, _, does in self.attacks):
            fields["Attacks"] = ", ".join(f"{times} {limb}" for times, limb, _ in self.attacks) or "None"
            fields["Damage"] = ", ".join(f"{limb} {does}" for _, limb, does in self.attacks[::-1] if does)
        return {label: value for label, value in fields.items() if value}

    def actor(self):
        creature, fields = self.creature, self.fields()
        saves = zip(("death", "wand", "paralysis", "breath", "spell"), self.saves.values(), strict=True)
        others = (
            self.paces(lambda pace: f"{pace * 10}'").partition(" / ")[2]
            if creature.move
            else fields["Movement"]
        )
        system = {
            "hp": {"hd": fields["Hit Dice"]},
            "ac": {"value": creature.ac},
            "aac": {"value": None if creature.ac is None else 19 - creature.ac},
            "movement": {"base": creature.move * 10, "value": others},
            "saves": {name: {"value": needed} for name, needed in saves},
            "details": {
                "morale": fields["Morale"],
                "alignment": fields["Alignment"],
                "appearing": {"d": "1", "w": creature.number},
                "treasure": {"type": creature.treasure},
            },
        }
        weapons = [
            {"name": limb, "type": "weapon", "system": {"damage": does, "counter": {"max": times}}}
            for times, limb, does in self.attacks
        ]
        return {"name": self.name, "system": system, "items": weapons + self.abilities("ability")}

    def basic_fantasy_actor(self):
        creature, fields, dice = self.creature, self.fields(basic_fantasy=True), self.creature.hit_dice[0]
        saves = zip(("death", "wands", "paralysis", "breath", "spells"), self.saves.values(), strict=True)
        system = {
            "armorClass": {"value": None if creature.ac is None else 19 - creature.ac},
            "hitDice": {"size": "d4" if dice.half else "d8", "number": dice.count, "mod": dice.bonus},
            "specialAbility": {"value": creature.stars},
            "move": {"value": self.paces(lambda pace: f"{round(pace * 10 / 3)}'")},
            "saves": {name: {"value": needed} for name, needed in saves},
            "morale": {"value": fields["Morale"]},
            "numberAppearing": {"value": f"1, Wild {creature.number}"},
            "treasureType": {"value": creature.treasure},
            "biography": f"<p>No. of Attacks: {fields['Attacks']}</p>",
        }
        weapons = [
            {"name": limb, "type": "weapon", "system": {"damage": {"value": does}}}
            for _, limb, does in self.attacks
        ]
        return {"name": self.name, "system": system, "items": weapons + self.abilities("feature")}

    def abilities(self, kind):
        parts = (each.split(": ") for each in self.traits)
        return [{"name": name, "type": kind, "system": {"description": words}} for name, words in parts]


def each_field(monster, layout, **how):
    return "".join(layout.format(*field) for field in monster.fields(**how).items())


def blocks(layout, **how):
    def write(monsters):
        return "\n\n".join(layout(each, **how) + "\n" + "\n".join(each.traits) for each in monsters)

    return write


def one_line(monster):
    return f"{monster.name}: {each_field(monster, '{} {}, ').rstrip(', ')}"


def labelled(monster, **how):
    return f"{monster.name}\n{each_field(monster, '{}: {}' + chr(10), **how)}"


def grid(monster):
    return f"# {monster.name}\n\n" + each_field(monster, "| {} | {} |\n").replace("\n", "\n|-|-|\n", 1)


def records(monsters, **how):
    return [{"Name": each.name, **each.fields(**how), "Special": "; ".join(each.traits)} for each in monsters]


def rows(monsters, **how):
    listed = records(monsters, **how)
    header = list(dict.fromkeys(label for each in listed for label in each))
    return [header, *([each.get(label, "") for label in header] for each in listed)]


def as_csv(monsters):
    text = io.StringIO()
    csv.writer(text).writerows(rows(monsters, basic_fantasy=True))
    return text.getvalue()


def yaml_of(record):
    return "".join(
        f"{label.lower().replace(' ', '_')}: {json.dumps(each, ensure_ascii=False)}\n"
        for label, each in record.items()
    )


def as_key(monsters):
    return "\n".join(
        f"{number}. Cell. 2 {each.name}s ({each_field(each, '{} {}, ').rstrip(', ')})."
        for number, each in enumerate(monsters, 1)
    )


ALL = {
    "ac",
    "hd",
    "stars",
    "paces",
    "morale",
    "led",
    "alignment",
    "number",
    "treasure",
    "saves",
    "attacks",
    "traits",
}
FORMATS = {
    "one line.txt": (blocks(one_line), ALL),
    "labels.txt": (blocks(labelled), ALL),
    "attacks and damage.txt": (blocks(labelled, basic_fantasy=True), ALL),
    "grids.md": (blocks(grid), ALL),
    "sheet.csv": (as_csv, ALL),
    "sheet.xlsx": (lambda monsters: workbook(Monsters=rows(monsters)), ALL),
    "records.json": (lambda monsters: json.dumps(records(monsters)), ALL),
    "records.yaml": (lambda monsters: "---\n".join(map(yaml_of, records(monsters))), ALL),
    "fences.md": (
        lambda monsters: "".join(f"```statblock\n{yaml_of(each)}```\n\n" for each in records(monsters)),
        ALL,
    ),
    "essentials.db": (lambda monsters: "\n".join(json.dumps(each.actor()) for each in monsters), ALL),
    "basic fantasy.db": (
        lambda monsters: "\n".join(json.dumps(each.basic_fantasy_actor()) for each in monsters),
        ALL - {"alignment"},
    ),
    "key.json": (
        lambda monsters: json.dumps(
            [stats for _, stats in read_dungeon(as_key(monsters).encode()).stat_blocks]
        ),
        ALL - {"traits"},
    ),
}


def blows(attacks):
    """One entry for each attack that is made, with a stated effect in any case and order of words."""
    return sorted(
        (each.manner, each.damage, sorted(each.effect.lower().split()), each.times is None)
        for each in attacks
        for _ in range(each.times or 1)
    )


def facts(monster, cells):
    """Each fact as it was written, and as it was read."""
    creature = monster.creature
    harms = creature.hurt_by if creature.hurt_by in HARMS else ""
    numbers = {name: int(cells.get(name) or 0) for name in ("stars", "move", "fly", "swim", "led", "morale")}
    return {
        "ac": ("" if creature.ac is None else str(creature.ac), cells.get("ac", "")),
        "hd": (creature.hd, cells["hd"]),
        "stars": (creature.stars, numbers["stars"]),
        "paces": (
            [creature.move, creature.fly, creature.swim],
            [numbers[way] for way in ("move", "fly", "swim")],
        ),
        "morale": (creature.morale, numbers["morale"]),
        "led": (creature.led or 0, numbers["led"]),
        "alignment": (creature.alignment, cells.get("alignment")),
        "number": (creature.number, cells["number"]),
        "treasure": (creature.treasure, cells.get("treasure", "")),
        "saves": (list(monster.saves.values()), list(map(int, re.findall("[0-9]+", cells["saves_as"])))),
        "attacks": (blows(creature.attacks_in("bx")), blows(read_attacks(cells.get("attacks") or "d6"))),
        "traits": ((harms, bool(creature.undead)), (cells.get("hurt_by", ""), bool(cells.get("undead")))),
    }


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("filename", FORMATS)
def test_every_shipped_monster_comes_back_from_every_format(book, filename, seed):
    picker, (write, held) = random.Random(seed), FORMATS[filename]
    monsters = [Written(each, number, book, picker) for number, each in enumerate(book[BESTIARY].creatures)]
    picker.shuffle(monsters)
    read, doubts = monsters_of(book, write(monsters), filename.rpartition(".")[2])
    wrong = []
    for monster in monsters:
        creature, lost = monster.creature, set()
        if filename.endswith(".db"):  # an actor has one size, a number of heads, and always some weapon
            lost |= (
                {"hd", "attacks"} if len(creature.hit_dice) > 1 else set() if monster.attacks else {"attacks"}
            )
        pairs = facts(monster, read[monster.name])
        wrong += [
            (creature.name, fact, *pairs[fact]) for fact in held - lost if pairs[fact][0] != pairs[fact][1]
        ]
    assert wrong == []
    assert len(doubts) <= len(monsters) // 10
