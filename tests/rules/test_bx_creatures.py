"""The creatures of B/X's dungeon encounter tables."""

import pytest
from msgspec.structs import replace

from bot.rules.bestiary import BESTIARY, CREATURE_KINDS, Bestiary
from bot.rules.dungeon.keyed_monsters import monsters_in
from bot.rules.fight.blows import MonstersTurn
from bot.rules.fight.numbers import monster_numbers
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.names import candidates, fold
from bot.rules.party.characters import Character
from bot.rules.treasure.hoards import lair_hoard
from tests.support.dice import scripted, seeded
from tests.support.fights import fight_of, group_of

BY_LEVEL = {
    "1": """acolyte, bandit, fire beetle, dwarf, gnome, goblin, green slime, halfling, killer bee, kobold,
        giant gecko, orc, giant shrew, skeleton, cobra, crab spider, sprite, stirge, trader, wolf""",
    "2": """oil beetle, berserker, mountain lion, elf, ghoul, gnoll, grey ooze, hobgoblin, draco, lizard man,
        neanderthal, noble, pixie, robber fly, rock baboon, pit viper, black widow, troglodyte, veterans,
        zombie""",
    "3": """white ape, basic adventurers, tiger beetle, bugbear, carrion crawler, doppelganger, driver ant,
        gargoyle, gelatinous cube, harpy, crystal living statue, wererat, medium, medusa, ochre jelly, ogre,
        shadow, tarantella, thoul, wight""",
    "4-5": """cave bear, blink dog, caecilia, cockatrice, doppelganger, expert adventurers, grey ooze,
        hellhound, tuatara, wereboar, werewolf, minotaur, ochre jelly, owl bear, rhagodessa, rust monster,
        spectre, troll, giant weasel, wraith""",
    "6-7": """basilisk, cave bear, black pudding, caecilia, white dragon, expert adventurers, gorgon,
        hellhound, hydra, weretiger, minotaur, mummy, ochre jelly, owl bear, rust monster, flame salamander,
        giant scorpion, spectre, troll, displacer beast""",
    "8": """black pudding, chimera, black dragon, blue dragon, gold dragon, green dragon, red dragon,
        expert adventurers, hill giant, stone giant, amber golem, bone golem, hydra, devil swine, werebear,
        manticore, purple worm, flame salamander, frost salamander, vampire""",
}
STRIKE_NO_BLOW = ("green slime", "sprite")


def extras(book):
    return [each for each in book[BESTIARY].creatures if each.is_bx_extra]


def attack(book, group, dice, edition="bx", role="fighter"):
    fight = fight_of(group_of(group, 1) if isinstance(group, str) else group)
    party = [Character("Ada", 1, role=role, armour=5)]
    return MonstersTurn(fight, party, edition, book, dice).roll(fight.groups)


@pytest.mark.parametrize("edition", ["1974", "bx"])
@pytest.mark.parametrize("level", BY_LEVEL)
def test_every_creature_of_a_level_is_known_and_can_fight(book, level, edition):
    listed = [name.strip() for name in BY_LEVEL[level].split(",")]
    assert len(set(listed)) == 20
    for name in listed:
        creature = book[BESTIARY][name]
        for size in creature.hit_dice:
            blows = attack(book, group_of(creature, 1, hit_dice=size), seeded(1), edition)
            assert bool(blows) == (name not in STRIKE_NO_BLOW), name


@pytest.mark.parametrize(
    ("name", "ac", "move", "fly", "hd", "morale", "number", "thac0", "experience"),
    [
        ("stirge", 7, 3, 18, "1", 9, "3d12", 19, 13),
        ("bugbear", 5, 9, 0, "3+1", 9, "5d4", 16, 50),
        ("troglodyte", 5, 12, 0, "2", 9, "5d8", 18, 25),
        ("amber golem", 6, 18, 0, "10", 12, "1", 11, 2300),
    ],
)
def test_figures(book, name, ac, move, fly, hd, morale, number, thac0, experience):
    it = book[BESTIARY][name]
    assert (it.ac, it.move, it.fly, it.hd, it.morale, it.number) == (ac, move, fly, hd, morale, number)
    numbers = monster_numbers(it, it.hit_dice[0], "bx", book)
    assert (numbers.thac0, numbers.experience) == (thac0, experience)


def test_each_has_a_kind_and_treasure_that_can_be_rolled(book):
    for creature in extras(book):
        assert fold(creature.name) in book[CREATURE_KINDS]
        assert set(lair_hoard(creature, 5, book, seeded(0)).unread) <= set("LUV +,")
        assert (creature.standing == "ruling") == creature.name.endswith("adventurer")


@pytest.mark.parametrize("edition", ["1974", "bx"])
@pytest.mark.parametrize(("name", "least"), [("pit viper", 12), ("killer bee", 12), ("crab spider", 10)])
def test_poison_calls_for_a_save(book, name, least, edition):
    for face in (least - 1, least):
        (blow,) = attack(book, name, scripted(20, 1, face), edition)
        assert blow.effect.startswith("poison")
        assert blow.save.made == (face == least)


def test_a_tarantella_does_not_kill_by_its_poison(book):
    (blow,) = attack(book, "tarantella", scripted(20, 1))
    assert (blow.effect, blow.save) == ("sets dancing", None)


def test_paralysis_calls_for_a_save_and_a_thouls_spares_elves(book):
    first, *others = attack(book, "carrion crawler", scripted(20, 13, 2, 3))
    assert (first.damage, first.save.made, first.dose.turns, len(others)) == (0, False, 5, 7)
    assert attack(book, "thoul", scripted(20, 1, 1))[0].dose.turns
    assert not attack(book, "thoul", scripted(20, 1), role="elf")[0].effect


def test_stone_calls_for_a_save(book):
    """All that petrify in these tables are 1974's creatures too."""
    (blow,) = attack(book, "cockatrice", scripted(20, 1, 13))
    assert (blow.effect, blow.save.made) == ("stone", False)


@pytest.mark.parametrize("dice", range(3, 8))
def test_a_hell_hound_breathes_a_die_for_each_hit_die_and_a_save_halves_it(book, dice):
    hound = book[BESTIARY]["hell hound"]
    group = group_of(hound, 1, hit_dice=hound.hit_dice[dice - 3])
    for save, damage in {14: 4 * dice, 15: 2 * dice}.items():
        (blow,) = attack(book, group, scripted(3, 4, *[1] * dice, *[4] * dice, save))
        assert (blow.manner, blow.damage) == ("breath", damage)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("carcass crawler", "carrion crawler"),
        ("warp beasts", "displacer beast"),
        ("Doppelgänger", "doppelganger"),
        ("doppleganger", "doppelganger"),
        ("lizardmen", "lizard man"),
        ("bug", "bugbear"),
        ("troglo", "troglodyte"),
        ("veteran", "veteran fighter"),
        ("the thoul", "thoul"),
        ("medium", "medium"),
        ("medium h", "medium horse"),
    ],
)
def test_other_names(book, typed, name):
    assert book[BESTIARY].find(typed).name == name


def test_the_start_of_a_name_still_finds_the_older_creature(book):
    table, bestiary = book.table("bestiary"), book[BESTIARY]
    added = {each.name for each in extras(book)}
    older = Bestiary(replace(table, rows=tuple(row for row in table.rows if row[0] not in added)))
    for name, creature in older.by_any_name.items():
        assert bestiary[name] == creature
        for typed in (name[:end] for end in range(3, len(name))):
            if not bestiary.get(typed) and len(found := candidates(typed, older.by_any_name)) == 1:
                assert bestiary.find(typed) == found[0]


def test_rumours_and_the_reach_of_lairs_are_as_they_were(book):
    """False rumours draw on every creature with a % in lair, and neighbours on the greatest speed."""
    assert not any(each.lair or each.speed > book[BESTIARY]["roc"].speed for each in extras(book))


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("3 stirges", "stirge"),
        ("2 bugbears", "bugbear"),
        ("A troglodyte", "troglodyte"),
        ("4 shadows", "shadow"),
        ("2d4 veterans", "veteran fighter"),
        ("3 veteran orcs", "orc"),
        ("2 medium horses", "medium horse"),
        ("A goblin lurks in the shadows", "goblin"),
        ("A medium chest", None),
        ("A noble's tomb", None),
        ("A trader's cart", None),
        ("Dust and shadows", None),
        ("A crystal statue", None),
        ("The adventurers find a door", None),
    ],
)
def test_in_a_table_or_a_key(book, words, name):
    in_a_row = find_creatures(words, book[BESTIARY], seeded(0))[1]
    in_a_key = [each.name for _, each, _ in monsters_in(words, book[BESTIARY], seeded(0), False) if each]
    assert (in_a_row and in_a_row.name, in_a_key) == (name, [name] if name else [])
