"""Who can cast what, and when; a referee's own spells; and monsters that cast."""

import pytest
from msgspec.structs import replace

from bot.play.material.catalogue import LISTINGS
from bot.play.situation.fights import FIGHTS, stored_fight
from bot.rules.magic.effects import effect_called
from bot.rules.magic.spells import spells_left, spells_of
from tests.fight.support import enlist, experience, face, foes, monsters_attack, newest_card, next_round
from tests.magic.support import caster, conditions, in_a_cellar, left, pass_turns, turns_left
from tests.party.support import book_of, errand, from_sheet, give_character, in_town, kept, roster


async def test_a_spell_is_spent_and_is_back_after_a_night_outside_the_dungeon(table):
    await caster(table, level=1)
    assert "has only sleep" in await table.player.is_refused("cast", spell="light")
    await table.referee("room enter", room="1", monster="orc")
    await table.player.press(
        await table.player("cast", spell="sleep"), "Do it anyway, for the referee to rule"
    )
    assert "no spell left" in await table.player.is_refused("cast", spell="sleep")
    await table.referee("party", dungeon="Pit", level=1)
    await pass_turns(table, 144)
    assert left(table) == []
    await in_town(table)
    await table.player.press(await errand(table.player, "Inn"), "Rest a night")
    assert left(table) == ["sleep"]


async def test_spells_are_chosen_for_tomorrow_or_in_town_for_today(table):
    await caster(table, level=2)
    assert left(table) == ["sleep", "charm person"]
    spells = await from_sheet(table.player, "Spells", "Light")
    assert left(table) == ["charm person", "light"]
    await table.player("cast", spell="light")
    await table.player.choose(spells, "Sleep")
    assert left(table) == ["charm person"]
    await table.referee("world advance", days=1)
    assert left(table) == ["light", "sleep"]


@pytest.mark.parametrize(
    ("classes", "role", "level", "count"),
    [("1974", "elf", 3, 3), ("1974", "magic-user", 3, 4), ("bx", "magic-user", 3, 3), ("bx", "cleric", 1, 0)],
)
def test_a_caster_who_never_chooses_has_spells_that_work(classes, role, level, count):
    book = book_of(classes)
    spells = spells_left(kept(role, level=level), book)
    assert (len(spells), all(effect_called(each, book) for each in spells)) == (count, True)


async def test_a_typed_in_caster_casts_any_of_their_class_uncounted_and_any_other_spell_is_stated(table):
    await enlist(table.player, "Ilse", "magic-user")
    for _ in range(2):
        assert "referee's to rule" in await table.player("cast", spell="teleport")
    assert "no magic-user spell" in await table.player.is_refused("cast", spell="bless")
    await enlist(table.player, "Odo")
    assert "casts no spells" in await table.player.is_refused("cast", spell="light", who="Odo")


async def test_casting_is_the_rounds_one_try_and_is_undone_whole(table):
    await caster(table, "sleep", "sleep", level=2)
    await give_character(table.referee, "Odo")
    _, card = await face(table, "orc", 30)
    before = table.snapshot()
    await table.player.press(card, "Cast")
    assert "has acted" in await table.player.press(card, "Cast")
    assert left(table) == ["sleep"]
    await table.player.undo()
    assert table.snapshot() == before


async def test_cast_is_a_menu_where_the_target_is_not_plain(table):
    await caster(table, role="cleric", level=4, lost=3)
    await give_character(table.referee, "Odo", lost=9)
    _, card = await face(table, "orc", 3)
    asked = await table.player.press(card, "Cast")
    assert asked.choices == [
        "Cure light wounds: Ilse",
        "Cure light wounds: Odo",
        "Hold person: orcs",
        "Hold person: one of the orcs",
    ]
    card = await table.player.choose(asked, "Odo")
    assert (
        roster(table)["Odo"].lost < 9,
        f"{roster(table)['Odo'].left}/20 hp" in card,
        "cast cure light wounds" in card,
    ) == (True, True, True)


async def test_where_attacks_wait_for_the_referee_so_does_a_spell_at_monsters(table):
    await table.referee("campaign settings", option="player-attacks", value="told")
    await caster(table, level=1)
    await face(table, "orc", 2)
    waiting = await table.player("cast", spell="sleep")
    assert (foes(table).helpless, left(table), (await table.player.press(waiting, "Apply")).private) == (
        0,
        [],
        True,
    )
    await table.referee.press(waiting, "Apply")
    assert foes(table).helpless == 2


async def import_effects(
    table, *rows, header="effect,casters,reach,number,save,halves,damage,condition,length,bonus"
):
    return await table.referee("table import", file=("effects.csv", "\n".join([header, *rows]).encode()))


async def test_a_referee_adds_a_spell_by_importing_a_row_and_later_another(table):
    await import_effects(table, "ice knives,magic-user 1,foes,3,,,2 a level")
    await import_effects(table, "Courage,cleric 1,party,,,,,brave,3 rounds,hit +2", "sleep,,foes,1,,,,asleep")
    await caster(table, "ice knives", level=2)
    await give_character(table.referee, "Odo")
    await face(table, "orc", 5)
    await table.player("cast", spell="ice knives")
    book = table.game().book
    assert [each.wounds for each in foes(table).members] == [4, 4, 4, 0, 0]
    assert (
        spells_of("cleric", book)["Courage"],
        effect_called("sleep", book).number,
        effect_called("light", book).does,
    ) == (1, "1", "light")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("zap,wizard 1,foe,,,,d6", "as casters"),
        ("zap,,everyone,,,,d6", "reach cannot be"),
        ("zap,,foes,lots,,,d6", "lots"),
        ("zap,,foe,,luck,,d6", "save cannot be"),
        ("zap,,foe,,,true,d6", "halves needs a save"),
        ("zap,,foe,,,,d6 each week", "as an amount"),
        ("zap,,self,,,,,lucky,ages", "ages"),
        ("zap,,self,,,,,lucky,2,luck +1", "as a bonus"),
        ("zap,,self", "does nothing"),
    ],
)
async def test_a_bad_row_is_refused_with_its_line_and_the_cause(table, row, cause):
    before = table.snapshot()
    said = await import_effects(table, "fine,,foe,,,,d6", row)
    assert (cause in said, "line 3" in said, table.snapshot()) == (True, True, before)


async def test_a_table_of_ones_own_can_still_be_called_effects(table):
    await import_effects(table, "1-3,Smoke", "4-6,Frogs", header="d6,Effect")
    assert [each.name for each in table.game().all(LISTINGS.at())] == ["effects (yours)"]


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


async def test_a_level_2_party_wins_by_sleep_heals_opens_a_lock_and_has_its_spells_back(table):
    people = [table.player, *[await table.add_person(name) for name in "ABC"]]
    for person, role in zip(people, ("magic-user", "cleric", "thief", "fighter"), strict=True):
        await person("character roll", name=role.title(), **{"class": role})
        await person.press(await person("character set", name=role.title(), level=2), "Roll hit points")
    mage, cleric = people[:2]
    await in_town(table)
    held = await table.referee.choose(await in_a_cellar(table, "locked"), "to room 2")
    table.dice.queue(20, sides=100)
    table.dice.queue(1, 5, 5, sides=6)
    met = await table.referee.press(held, "Pick the lock")
    await table.referee.press(met, "Start fight")
    await monsters_attack(table, 20, 1, 1)
    table.dice.queue(2, 2, sides=8)
    await mage.press(await mage.choose(await mage.press(newest_card(table), "Cast"), "Sleep"), "Bind them")
    assert (foes(table).captured, experience(table), "The fight is over" in newest_card(table)) == (
        3,
        30,
        True,
    )
    lost = sum(each.lost for each in roster(table).values())
    await from_sheet(cleric, "Cast")
    assert sum(each.lost for each in roster(table).values()) < lost
    await table.referee.press(await table.referee.press(await table.referee("haul"), "Go home"), "Go home")
    await mage.press(await errand(mage, "Inn"), "Rest a night")
    assert (left(table, "Magic-User"), left(table, "Cleric")) == (
        ["sleep", "charm person"],
        ["cure light wounds"],
    )
