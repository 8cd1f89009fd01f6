"""Each spell's numbers, its save, whom it spares and when it ends."""

import re

import pytest
from msgspec.structs import replace

from bot.play.atlas.dungeons import ROOMS
from bot.play.dungeon.workings import sensed_in
from bot.play.party.haul import overcome_so_far
from bot.play.party.lights import burning_lights
from bot.rules.conditions import Condition
from bot.rules.dungeon.rooms import Trap
from bot.rules.fight.numbers import save_bonus
from bot.rules.party.gear import armour_of, arms_in_hand
from tests.fight.support import face, foes, monsters_attack, next_round, tried
from tests.magic.support import caster, change, conditions, in_a_cellar, left, pass_turns, room, turns_left
from tests.party.support import bring_home, give_character, roster

BX = {"option": "classes", "value": "bx"}


@pytest.mark.parametrize(
    ("monster", "sides", "faces", "asleep"),
    [("hobgoblin", 8, (4, 5), 9), ("gnoll", 6, (2, 3), 5), ("ogre", 6, (2,), 2), ("orc", 8, (8, 8), 12)],
)
async def test_sleep_takes_fewer_the_greater_they_are_with_no_save_and_tells_no_dice(
    table, monster, sides, faces, asleep
):
    await caster(table, "sleep", level=1)
    _, card = await face(table, monster, 12)
    table.dice.queue(*faces, sides=sides)
    table.dice.queue(1, 1, sides=6)
    said = await table.player.press(card, "Cast")
    assert (foes(table).helpless, left(table), tried(table)) == (asleep, [], ["Ilse"])
    assert not re.search(r"\dd\d+ \(", said.text)
    await next_round(table)
    assert foes(table).helpless == asleep


@pytest.mark.parametrize(("monster", "asleep"), [("orc", 7), ("gnoll", 3), ("ogre", 1)])
async def test_in_bx_sleep_goes_by_hit_dice_and_lasts_some_turns(table, monster, asleep):
    await table.referee("campaign settings", **BX)
    await caster(table, "sleep", level=1)
    await face(table, monster, 20)
    table.dice.queue(1, 1, 1, 2, sides=4)
    table.dice.queue(3, 4, sides=8)
    table.dice.queue(1, 1, sides=6)
    await table.player("cast", spell="sleep")
    assert (
        foes(table).helpless,
        {each.conditions[0].last_round for each in foes(table).members if each.helpless},
    ) == (asleep, {50})


@pytest.mark.parametrize(
    ("spell", "monster"),
    [
        ("sleep", "ghoul"),
        ("sleep", "troll"),
        ("charm person", "ogre"),
        ("hold person", "wight"),
        ("cloudkill", "mummy"),
        ("death spell", "hill giant"),
    ],
)
async def test_a_spell_is_not_spent_on_a_kind_that_it_is_known_to_spare_but_is_on_a_stranger(
    table, spell, monster
):
    await caster(table, spell)
    had = left(table).count(spell)
    await face(table, monster, 2)
    assert "does nothing" in await table.player.is_refused("cast", spell=spell)
    await table.referee("fight set", description="tall shapes")
    said = await table.player("cast", spell=spell)
    assert (left(table).count(spell), foes(table).helpless, foes(table).standing, monster in said) == (
        had - 1,
        0,
        2,
        False,
    )
    assert "Only a referee" in await table.player("undo")


async def test_a_spell_spills_on_to_those_in_sight_and_never_reaches_or_names_the_hidden(table):
    await caster(table, "sleep")
    await face(table, "orc", 2)
    await table.referee("fight add", monster="kobold", count=5, hidden=True)
    await face(table, "goblin", 9)
    table.dice.queue(3, 3, sides=8)
    asked = await table.player("cast", spell="sleep")
    await table.player.press(asked, "Orcs")
    assert [foes(table, each).helpless for each in range(3)] == [2, 0, 4]
    assert "kobold" not in table.seen_by(table.player).lower()


@pytest.mark.parametrize(
    ("spell", "monster", "needed"), [("charm person", "orc", 16), ("charm monster", "troll", 14)]
)
@pytest.mark.parametrize("saves", [False, True])
async def test_charm_takes_one_out_of_the_fight_unless_it_saves(table, spell, monster, needed, saves):
    await caster(table, spell)
    await give_character(table.referee, "Odo")
    await face(table, monster, 5)
    table.dice.queue(needed - (not saves), sides=20)
    await table.player("cast", spell=spell)
    assert (foes(table).captured, foes(table).standing) == ((0, 5) if saves else (1, 4))


@pytest.mark.parametrize(
    ("spell", "role", "monster", "turns"),
    [
        ("hold person", "magic-user", "orc", 18),
        ("hold person", "cleric", "orc", 9),
        ("hold monster", "magic-user", "giant rat", 18),
    ],
)
@pytest.mark.parametrize(("target", "held"), [("", 2), ("one", 1)])
async def test_hold_takes_a_few_or_one_at_two_worse(table, spell, role, monster, turns, target, held):
    await caster(table, spell, role=role)
    await give_character(table.referee, "Odo")
    await face(table, monster, 9)
    table.dice.queue(3, sides=4)
    table.dice.queue(17, 15, 15, sides=20)
    await table.player("cast", spell=spell, target=f"{target} {monster}".strip())
    assert [each.conditions[0].last_round for each in foes(table).members if each.helpless] == [
        turns * 10
    ] * held


@pytest.mark.parametrize(("spell", "reached"), [("fire ball", 12), ("lightning bolt", 6)])
async def test_a_blast_does_a_die_a_level_and_a_save_halves_it(table, spell, reached):
    await caster(table, spell, level=5)
    await give_character(table.referee, "Odo")
    await face(table, "orc", 20, hit_points=30)
    table.dice.queue(*[3] * 5, 16, *[15] * (reached - 1))
    await table.player("cast", spell=spell)
    assert [each.wounds for each in foes(table).members if each.wounds] == [7, *[15] * (reached - 1)]


@pytest.mark.parametrize(
    ("spell", "monster", "hurt"),
    [
        ("fire ball", "fire giant", False),
        ("fire ball", "wight", True),
        ("lightning bolt", "troll", True),
    ],
)
async def test_a_blast_is_magic_and_spares_what_is_proof_against_it(table, spell, monster, hurt):
    await caster(table, spell, level=5)
    await give_character(table.referee, "Odo")
    await face(table, monster, 1, hit_points=99)
    await table.player("cast", spell=spell)
    assert bool(foes(table).members[0].wounds) == hurt


@pytest.mark.parametrize(
    ("spell", "monster", "killed"), [("cloudkill", "ogre", 14), ("death spell", "troll", 9)]
)
async def test_cloudkill_and_the_death_spell_kill_with_no_save(table, spell, monster, killed):
    await caster(table, spell)
    await give_character(table.referee, "Odo")
    await face(table, monster, 14, hit_points=99)
    table.dice.queue(4, 5, sides=8)
    await table.player("cast", spell=spell)
    assert (foes(table).killed, overcome_so_far(table.game()).counts.popitem()[1]) == (killed, killed)


@pytest.mark.parametrize(("level", "damage"), [(1, 7), (5, 7), (6, 21), (11, 35)])
async def test_magic_missile_never_misses_and_has_two_more_every_five_levels(table, level, damage):
    await table.referee("campaign settings", **BX)
    await caster(table, "magic missile", level=level)
    await give_character(table.referee, "Odo")
    await face(table, "spectre", 2, hit_points=99)
    table.dice.queue(*[6] * 5, sides=6)
    await table.player("cast", spell="magic missile")
    assert [each.wounds for each in foes(table).members] == [damage, 0]


async def test_web_holds_for_some_turns_and_is_only_in_bx(table):
    await caster(table, "web")
    await give_character(table.referee, "Odo")
    await face(table, "ghoul", 9)
    assert "no magic-user spell" in await table.player.is_refused("cast", spell="web")
    await table.referee("campaign settings", **BX)
    table.dice.queue(1, 2, sides=4)
    await table.player("cast", spell="web")
    assert [each.conditions[0].last_round for each in foes(table).members if each.helpless] == [30] * 4


@pytest.mark.parametrize(
    ("spell", "role", "word", "turns", "everyone", "figures"),
    [
        ("shield", "magic-user", "shielded", 2, False, (4, 0, 0)),
        ("protection from evil", "cleric", "protected", 6, False, (8, 1, 0)),
        ("protection from evil 10 ft", "magic-user", "protected", 12, True, (8, 1, 0)),
        ("bless", "cleric", "blessed", 6, True, (9, 0, 1)),
    ],
)
async def test_a_boon_counts_until_its_turns_have_passed(table, spell, role, word, turns, everyone, figures):
    def now():
        ilse, book = roster(table)["Ilse"], table.game().book
        return armour_of(ilse, book), save_bonus(ilse, "death", book), arms_in_hand(ilse, book).hit

    await table.referee("campaign settings", **BX)
    await caster(table, spell, role=role)
    await give_character(table.referee, "Odo")
    await table.player("cast", spell=spell)
    await pass_turns(table, turns - 1)
    assert (now(), word in conditions(table, "Odo")) == (figures, everyone)
    await pass_turns(table, 1)
    assert now() == (9, 0, 0)


@pytest.mark.parametrize(("monster", "struck"), [("gargoyle", False), ("wight", True)])
async def test_protection_keeps_off_what_only_magic_harms(table, monster, struck):
    await caster(table, "protection from evil")
    await table.player("cast", spell="protection from evil")
    await face(table, monster, 1)
    await monsters_attack(table, 20)
    assert (roster(table)["Ilse"].left < 20) == struck


async def test_bless_comes_before_the_fight_and_steadies_a_hireling(table):
    await caster(table, "bless", "bless", role="cleric")
    await give_character(table.player, "Tom", hireling=True, score=7, open_score=True)
    await table.player("cast", spell="bless")
    assert "holds" in await table.player("morale", who="Tom", roll=8)
    await face(table, "orc", 1)
    assert "before a fight" in await table.player.is_refused("cast", spell="bless")


@pytest.mark.parametrize(("spell", "healed"), [("cure light wounds", 4), ("cure serious wounds", 8)])
async def test_a_cure_goes_to_the_one_who_is_hurt_and_is_not_wasted_on_the_whole(table, spell, healed):
    await caster(table, spell, role="cleric")
    await give_character(table.referee, "Odo")
    assert "nobody in the party any good" in await table.player.is_refused("cast", spell=spell)
    await change(table, "Odo", lost=20)
    assert "unhurt" in await table.player.is_refused("cast", spell=spell, target="me")
    table.dice.queue(3, 3, sides=6)
    await table.player("cast", spell=spell)
    assert roster(table)["Odo"].left == healed


@pytest.mark.parametrize(
    ("spell", "role", "word"),
    [
        ("cure disease", "cleric", "diseased"),
        ("remove curse", "magic-user", "a toad"),
        ("neutralize poison", "cleric", "poisoned"),
        ("stone to flesh", "magic-user", "petrified"),
    ],
)
async def test_each_remedy_lifts_its_own_ill_and_no_other(table, spell, role, word):
    await caster(table, spell, role=role)
    await give_character(table.referee, "Odo", conditions=(Condition("drunk"),))
    assert "nothing that it lifts" in await table.player.is_refused("cast", spell=spell, target="Odo")
    await table.referee("fight set", group="Odo", condition=word)
    await table.player("cast", spell=spell)
    assert list(conditions(table, "Odo")) == ["drunk"]


async def test_one_whom_poison_has_felled_is_woken_by_its_remedy_after_the_fight(table):
    await caster(table, "neutralize poison", role="cleric", rank="rear")
    await give_character(table.referee, "Odo")
    await face(table, "giant scorpion", 1)
    await monsters_attack(table, *[20, 1] * 3)
    await table.referee("fight end")
    assert roster(table)["Odo"].left == 0
    await table.player("cast", spell="neutralize poison")
    assert (roster(table)["Odo"].left, conditions(table, "Odo")) == (1, {})


@pytest.mark.parametrize(
    ("level", "days", "raised"), [(7, 4, True), (8, 5, False), (10, 12, True), (10, 13, False)]
)
async def test_raise_dead_has_its_days_and_then_two_weeks_in_bed(table, level, days, raised):
    await caster(table, "raise dead", role="cleric", level=level)
    await give_character(table.referee, "Odo")
    await table.referee("character set", name="Odo", dead=True)
    await table.referee("world advance", days=days)
    said = await table.player("cast", spell="raise dead", target="Odo")
    assert (roster(table)["Odo"].dead, said.private) == (not raised, not raised)
    if raised:
        assert (roster(table)["Odo"].left, turns_left(table, "Odo", "bedridden")) == (1, 14 * 144)
        assert "bedridden, and cannot act" in await table.referee.is_refused("attack", who="Odo")


@pytest.mark.parametrize(("theirs", "face_", "ended"), [(5, None, True), (10, 5, True), (10, 6, False)])
async def test_dispel_magic_goes_by_the_ratio_of_the_levels_and_ends_only_spells(table, theirs, face_, ended):
    await caster(table, "dispel magic", level=5)
    await give_character(
        table.referee, "Odo", conditions=(Condition("held", True, cast_at=theirs), Condition("drunk"))
    )
    table.dice.queue(*filter(None, [face_]))
    await table.player("cast", spell="dispel magic")
    assert list(conditions(table, "Odo")) == ["held", "drunk"][ended:]


@pytest.mark.parametrize(("spell", "after"), [("light", (True, False)), ("continual light", (True, True))])
async def test_light_lasts_six_turns_and_one_a_level_or_for_good(table, spell, after):
    await caster(table, spell, level=3)
    await table.player("cast", spell=spell)
    await pass_turns(table, 8)
    is_lit = bool(burning_lights(table.game()))
    await pass_turns(table, 1)
    await bring_home(table, 1)
    assert (is_lit, bool(burning_lights(table.game()))) == after


async def test_detect_magic_says_which_things_are_and_not_what(table):
    await caster(table, "detect magic")
    await table.referee("haul", add="a mirror, a key, unknown cursed sword -2")
    said = await table.player("cast", spell="detect magic")
    assert "These glow: unknown sword." in said


async def test_knock_opens_a_door_that_is_known_to_hold_on_both_its_sides(table):
    await caster(table, "knock")
    entered = await in_a_cellar(table, "locked")
    assert "knows of nothing" in await table.player.is_refused("cast", spell="knock")
    await table.referee.choose(entered, "to room 2")
    await table.player("cast", spell="knock")
    assert [each.exits[0].is_locked for each in (room(table), room(table, "2"))] == [False, False]


async def test_esp_feels_minds_and_not_the_mindless_or_the_secret_in_each_room_while_it_lasts(table):
    await caster(table, "ESP")
    entered = await in_a_cellar(table)
    said = await table.player("cast", spell="esp")
    assert ("beyond the north door." in said, "orc" in said, turns_left(table, "Ilse", "reading minds")) == (
        True,
        False,
        12,
    )
    await table.referee.choose(entered, "Look again")
    assert sensed_in(table.game(), room(table))
    await pass_turns(table, 12)
    assert not sensed_in(table.game(), room(table))


async def test_find_traps_finds_them_here_and_in_the_next_room(table):
    await caster(table, "find traps", role="cleric")
    entered = await in_a_cellar(table, trap=Trap("a pit", effect="{who} falls"))
    async with table.arranging() as game:
        game.save(ROOMS, replace(room(table, "3"), trap=Trap("a needle", effect="{who} is pricked")))
    assert "a pit" in await table.player("cast", spell="find traps")
    table.dice.queue(1, sides=6)
    assert "a needle" in await table.referee.choose(entered, "to room 3")
    assert turns_left(table, "Ilse", "sensing traps") == 1
