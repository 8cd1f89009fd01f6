"""Monsters that cast, drain or bring disease."""

import pytest
from msgspec.structs import replace

from bot.play.situation.fights import FIGHTS, stored_fight
from tests.fight.support import enlist, face, foes, monsters_attack, next_round
from tests.magic.support import conditions, turns_left
from tests.party.support import give_character, roster


async def with_spells(table, monster, *spells, **options):
    panel, _ = await face(table, monster, 1, **options)
    async with table.arranging() as game:
        fight = stored_fight(game)
        game.put(FIGHTS.at(game.scene), fight.with_groups(replace(fight.groups[0], spells=spells)))
    return panel


async def test_a_monster_casts_its_greatest_spell_once_and_then_the_next(table):
    for name in ("Odo", "Ada"):
        await give_character(table.player, name, hit_points=99, level=5)
    await with_spells(table, "wizard", "light, sleep", "knock", "fire ball", hit_points=30)
    table.dice.queue(*[2] * 11, sides=6)
    assert "casts fire ball at" in await monsters_attack(table, 20, 1)
    assert sorted(each.lost for each in roster(table).values()) == [11, 22]
    await next_round(table)
    assert "casts" not in await monsters_attack(table, 1)
    assert foes(table).members[0].cast == ("fire ball",)


async def test_a_priest_holds_a_character_for_nine_turns_or_cures_himself_when_reeling(table):
    for name in ("Odo", "Ada"):
        await give_character(table.player, name)
    await with_spells(table, "evil high priest", "cure light wounds", "hold person", hit_points=30)
    table.dice.queue(1, sides=4)
    await monsters_attack(table, 17)
    (held,) = (name for name in roster(table) if conditions(table, name))
    assert turns_left(table, held, "held") == 9
    await next_round(table)
    table.dice.queue(1, 1, sides=6)
    await table.referee("fight hit", damage=20)
    table.dice.queue(4, sides=6)
    assert "casts cure light wounds" in await monsters_attack(table)
    assert foes(table).members[0].wounds == 15


@pytest.mark.parametrize(
    ("monster", "level", "after"),
    [
        ("wight", 4, (3, 4_000, 15, False)),
        ("spectre", 4, (2, 2_000, 10, False)),
        ("wight", 1, (1, 0, 20, True)),
    ],
)
async def test_a_drain_takes_a_rolled_characters_level_and_its_hit_points(table, monster, level, after):
    await give_character(table.player, "Odo", level=level, experience=9_000 * (level > 1))
    await face(table, monster, 1)
    await monsters_attack(table, 20)
    odo = roster(table)["Odo"]
    assert (odo.level, odo.experience, odo.hit_points, odo.dead) == after


@pytest.mark.parametrize(("monster", "words"), [("wight", "drains 1 level"), ("mummy", "rot")])
async def test_for_a_typed_in_character_it_is_only_stated(table, monster, words):
    await enlist(table.player, "Odo", level=4)
    await face(table, monster, 1)
    assert words in await monsters_attack(table, 20)
    assert (roster(table)["Odo"].level, conditions(table, "Odo")) == (4, {})


async def test_rot_stops_healing_until_it_is_cured(table):
    await give_character(table.player, "Odo")
    await face(table, "mummy", 1)
    await monsters_attack(table, 20)
    lost = roster(table)["Odo"].lost
    await table.referee("fight end")
    await table.referee("world advance", days=9)
    assert roster(table)["Odo"].lost == lost > 0


async def test_a_spell_that_kills_leaves_a_typed_in_character_down(table):
    await enlist(table.player, "Pap", level=3)
    await give_character(table.player, "Odo", level=3)
    await with_spells(table, "wizard", "cloudkill")
    await monsters_attack(table)
    assert {name: (each.dead, each.left) for name, each in roster(table).items()} == {
        "Pap": (False, 0),
        "Odo": (True, 20),
    }


async def test_a_party_that_is_put_to_sleep_sleeps_on_when_the_fight_is_lost(table):
    await give_character(table.player, "Odo")
    await with_spells(table, "medium", "sleep")
    await monsters_attack(table)
    assert (stored_fight(table.game()).melee.lost, turns_left(table, "Odo", "asleep")) == (True, 1)
