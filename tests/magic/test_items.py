"""Magic items: unknown, found out, and spent."""

import re

import pytest
from msgspec.structs import replace

from bot.formats.shipped import shipped_tables
from bot.play.party.health import why_fallen
from bot.play.party.lights import burning_lights
from bot.rules import sentence
from bot.rules.conditions import Condition
from bot.rules.magic.spells import with_its_effect
from bot.rules.party.gear import armour_of, arms_in_hand
from bot.rules.party.things import Thing
from bot.rules.tables import Rulebook
from bot.rules.treasure.tables import MAGIC
from tests.fight.support import face, foes, newest_card, next_round, panel_now, tried
from tests.magic.support import caster, in_a_cellar
from tests.party.support import from_sheet, give_character, roster, things_of, unknown
from tests.support.dice import seeded

BOOK = Rulebook(shipped_tables())
USED = [each for kind in ("potion", "scroll", "wand") for each in BOOK[MAGIC][kind]]


def found(name):
    return unknown(with_its_effect(name, BOOK, seeded(3)))


def known(name, **fields):
    return replace(found(name), seen_as="itself", **fields)


async def use(table, row, name=None):
    return await from_sheet(table.player, "Use", row, name)


@pytest.mark.parametrize("name", USED)
async def test_every_potion_scroll_and_wand_works_or_says_that_it_is_the_referees(table, name):
    thing = known(name)
    role = "cleric" if "staff" in name or "(cleric)" in thing.name else "magic-user"
    await caster(table, role=role, things=[thing], lost=9)
    await give_character(table.referee, "Odo", conditions=(Condition("drunk"),))
    await in_a_cellar(table)
    await face(table, "orc", 9, hit_points=99)
    before, rows = (foes(table), roster(table)), await from_sheet(table.player, "Use")
    table.dice.queue(*[1] * 9, sides=20)
    said = await table.player.choose(rows, rows.choices[0])
    said = await table.player.press(said, said.buttons[0]) if said.private else said
    ilse = roster(table)["Ilse"]
    has_worked = (
        foes(table) != before[0] or ilse.lost != 9 or ilse.conditions or "Found:" in said or "Light:" in said
    )
    assert has_worked or "the referee's to rule" in said
    assert ilse.things != (thing,) or "staff" in name


async def test_an_unknown_potion_is_drunk_to_learn_it_and_two_are_not_told_to_be_alike(table):
    await caster(table, things=[found("potion of healing")] * 2)
    await give_character(table.referee, "Odo", lost=5)
    rows = await from_sheet(table.player, "Use")
    assert (rows.choices, "healing" in table.seen_by(table.player)) == (
        ["Unknown potion", "Unknown potion 2"],
        False,
    )
    said = await table.player.choose(rows, "Unknown potion")
    assert ("Potion of healing" in said, roster(table)["Odo"].lost, len(roster(table)["Ilse"].things)) == (
        True,
        5,
        1,
    )
    assert (await table.player.choose(rows, "Unknown potion")).private
    assert "Only a referee" in await table.player("undo")


async def test_a_known_potion_can_be_poured_into_one_who_is_down(table):
    await caster(table, things=[known("potion of healing", count=2)])
    await give_character(table.referee, "Odo", lost=20)
    await use(table, "healing")
    assert (roster(table)["Odo"].left > 1, roster(table)["Ilse"].things[0].count) == (True, 1)


@pytest.mark.parametrize(
    ("name", "why"), [("poison, labelled as healing", "down"), ("cursed scroll", "a toad")]
)
@pytest.mark.parametrize("saves", [False, True])
async def test_poison_and_a_cursed_scroll_strike_whoever_tries_them(table, name, why, saves):
    await give_character(table.player, "Odo", "fighter", found(name))
    table.dice.queue(20 if saves else 1)
    await use(table, "Unknown")
    assert (why_fallen(table.game(), roster(table)["Odo"], None), things_of(table, "Odo")) == (
        "" if saves else why,
        {},
    )


async def test_a_wand_is_found_out_at_no_cost_and_then_spent_by_its_charges(table):
    await caster(table, level=1, things=[replace(found("wand of lightning"), spent=18)])
    await give_character(table.referee, "Odo")
    assert "Wand of lightning" in await use(table, "Unknown wand")
    await face(table, "ogre", 1, hit_points=99)
    for _ in range(2):
        table.dice.queue(*[2] * 6, 1)
        await use(table, "lightning")
        await next_round(table)
    assert (foes(table).members[0].wounds, things_of(table, "Ilse")) == (24, {})


async def test_a_scroll_loses_each_spell_that_is_read_and_casts_at_level_6_for_its_class(table):
    scroll = Thing("scroll of three spells: fire ball, light ×2 (magic-user)")
    await give_character(table.player, "Odo", "fighter", scroll)
    assert "cannot use" in await use(table, "Read light")
    await caster(table, level=1, things=[scroll])
    await use(table, "Read light", "Ilse")
    assert (burning_lights(table.game())[0].turns, list(things_of(table, "Ilse"))) == (
        12,
        ["scroll of two spells: fire ball, light (magic-user)"],
    )


async def test_the_staff_heals_each_person_once_a_day(table):
    await caster(table, role="cleric", things=[known("staff of healing")], lost=15)
    await use(table, "Staff")
    assert "would do nobody" in await use(table, "Staff")
    await table.referee("world advance", days=1)
    assert not (await use(table, "Staff")).private


@pytest.mark.parametrize(
    ("item", "monster", "wounds"),
    [("holy water", "wight", 5), ("flask of oil", "troll", 5)],
)
async def test_a_flask_is_thrown_with_a_roll_to_hit(table, item, monster, wounds):
    await give_character(table.player, "Odo", "fighter", Thing(item, count=2))
    await give_character(table.referee, "Ada")
    await face(table, monster, 2)
    for face_ in (2, 20):
        table.dice.queue(5, face_)
        await table.player.choose(
            await table.player.press(newest_card(table), "Use something"), sentence(item)
        )
        assert foes(table).members[0].wounds == (wounds if face_ == 20 else 0)
        await table.referee.choose(await panel_now(table), "Allow another try")
    assert things_of(table, "Odo") == {}


async def test_an_unknown_weapon_and_armour_count_and_show_nothing(table):
    await give_character(
        table.player,
        "Odo",
        "fighter",
        "mace",
        found("mace +2"),
        found("plate +1"),
        found("ring of protection +1"),
    )
    await face(table, "gargoyle", 1, hit_points=30)
    hit = await table.player("attack", roll=12, damage="3")
    saved = await table.player("save", against="death", roll=11)
    sheet = await table.player("character show")
    assert (foes(table).members[0].wounds, "for 3" in hit, "saves" in saved) == (5, True, True)
    assert ("AC 3" in sheet, armour_of(roster(table)["Odo"], BOOK, truly=True)) == (True, 1)
    assert not re.search(r"\+\d|magic", table.seen_by(table.player))


async def test_a_curse_shows_nothing_until_it_is_taken_up_and_then_holds_until_it_is_lifted(table):
    await give_character(table.player, "Odo", "fighter", "sword", found("cursed sword -2"))
    await caster(table, "remove curse")
    assert "curse" not in await table.player("character show", name="Odo")
    assert "cursed" in await use(table, "unknown sword", "Odo")
    assert "will not leave" in await use(table, "Take up the sword", "Odo")
    assert "will not leave" in await from_sheet(table.player, "Give", "Cursed", "Odo")
    await table.player("cast", spell="remove curse")
    assert arms_in_hand(roster(table)["Odo"], BOOK)[::2] == ("sword", 0, False)


async def test_a_sword_has_its_bonus_against_its_own_foe(table):
    await give_character(table.player, "Odo", "fighter", known("sword +1, +3 against trolls"))
    await face(table, "troll", 1, hit_points=30)
    await table.player("attack", roll=12, damage="2")
    assert foes(table).members[0].wounds == 5


async def test_an_item_that_a_house_rule_has_reworded_is_left_to_the_referee(table):
    await caster(table, things=[Thing("potion of healing: heals everything")], lost=9)
    assert "heals everything" in await use(table, "healing")
    assert roster(table)["Ilse"].lost == 9


async def test_the_card_offers_the_things_of_all_a_players_characters(table):
    await give_character(table.player, "Odo", "fighter", known("potion of healing"), lost=9)
    await give_character(table.player, "Ada", last_played=9)
    _, card = await face(table, "orc", 2)
    await table.player.choose(await table.player.press(card, "Use something"), "healing")
    assert tried(table) == ["Odo"]
