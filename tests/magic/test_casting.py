"""Who can cast what, and when."""

import pytest

from bot.rules.magic.effects import effect_called
from bot.rules.magic.spells import spells_left
from tests.fight.support import enlist, experience, face, foes, monsters_attack, newest_card
from tests.magic.support import caster, in_a_cellar, left, pass_turns, turns_left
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


async def test_a_spell_goes_to_whichever_typed_in_caster_knows_it_and_its_target_is_never_dropped(table):
    await enlist(table.player, "Cleo", "cleric")
    await enlist(table.player, "Pap", "magic-user")
    assert "Cleo casts bless" in await table.player("cast", spell="bless")
    assert "on the innkeeper" in await table.player("cast", spell="polymorph others", target="the innkeeper")
    assert "only on Pap" in await table.player.is_refused("cast", spell="protection from evil", target="Cleo")


async def test_a_shorter_spell_does_not_cut_a_like_one_short(table):
    await enlist(table.player, "Pap", "magic-user")
    for spell in ("protection from evil 10 ft", "protection from evil"):
        await table.player("cast", spell=spell)
    assert turns_left(table, "Pap", "protected") == 12


@pytest.mark.parametrize(
    ("spell", "monster"), [("sleep", "orc"), ("charm monster", "shadow"), ("lightning bolt", "ochre jelly")]
)
async def test_nothing_is_spent_on_those_who_are_asleep_already_or_known_to_be_proof(table, spell, monster):
    await caster(table, spell)
    await face(table, monster, 2)
    await table.referee("fight set", condition="asleep")
    assert "does nothing" in await table.player.is_refused("cast", spell=spell)
