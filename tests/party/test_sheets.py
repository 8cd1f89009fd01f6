"""Rolling, taking and keeping a character, and what their things do in play."""

import pytest

from bot.engine.settings import SETTINGS
from bot.play.party.lights import burning_lights, is_dark
from bot.play.situation.fights import stored_fight
from bot.rules.party.gear import armour_of
from bot.rules.party.things import Thing
from tests.fight.support import enlist, face, foes, tried
from tests.party.support import bring_home, errand, from_sheet, give_character, in_town, roster, things_of


async def test_a_new_player_goes_from_nothing_to_a_hit_on_an_orc_with_one_command(table):
    await table.referee("fight add", monster="orc", count=6)
    rolled = await table.player("character roll")
    table.dice.queue(20, sides=20)
    await table.player.press(rolled, "Attack")
    assert stored_fight(table.game()).attempts[0].strike.damage > 0


async def test_a_character_is_one_press_for_anyone_and_needs_no_referee(fresh_table):
    rolled = await fresh_table.player("character roll", name="Ilse", **{"class": "elf"})
    await fresh_table.referee.press(rolled, "Roll a character")
    assert sorted(each.player for each in roster(fresh_table).values()) == sorted(
        [fresh_table.player.id, fresh_table.referee.id]
    )
    assert roster(fresh_table)["Ilse"].role == "elf"
    assert "taken" in await fresh_table.player.is_refused("character roll", name="ilse")


async def test_anyone_reads_a_sheet_and_only_its_player_has_its_moves(table):
    await table.player("character roll", name="Odo", **{"class": "thief"})
    own, other = [
        await each("character show", name="odo") for each in (table.player, await table.add_person("Bran"))
    ]
    assert (own.private, own.buttons[:3], other.text, other.moves) == (
        True,
        ["Give", "Use", "Hand over"],
        own.text,
        [],
    )
    assert len(own.text.splitlines()) <= 6


@pytest.mark.parametrize("asking", ["card", "attack", "turn", "set", "add"])
async def test_a_player_can_take_a_character_that_the_referee_added(table, asking):
    await enlist(table.referee, "Cleo", "cleric")
    _, card = await face(table, "ghoul", 3)
    asked = await {
        "card": lambda: table.player.press(card, "Attack"),
        "attack": lambda: table.player("attack", who="Cleo"),
        "turn": lambda: table.player.press(card, "Turn undead"),
        "set": lambda: table.player("character set", name="Cleo", hp=3),
        "add": lambda: table.player("character add", name="Cleo"),
    }[asking]()
    await table.player.press(await table.player.press(asked, "Take Cleo"), "Attack")
    assert (roster(table)["Cleo"].player, tried(table)) == (table.player.id, ["Cleo"])
    assert "someone else's" in await (await table.add_person("Bran")).is_refused("attack", who="Cleo")


async def test_a_character_is_handed_over_to_the_first_who_takes_them(table):
    bran, wat = await table.add_person("Bran"), await table.add_person("Wat")
    await give_character(table.player, "Odo")
    await give_character(table.player, "Tom", hireling=True, employer=roster(table)["Odo"].id)
    offer = await from_sheet(table.player, "Hand over")
    answers = [await each.press(offer, "Take Odo") for each in (bran, wat)]
    assert ([each.private for each in answers], {each.player for each in roster(table).values()}) == (
        [False, True],
        {bran.id},
    )


async def test_a_typed_in_character_can_have_their_sheet_kept_here(table):
    await enlist(table.player, "Odo", ac=4, hp=7)
    assert "six scores" in await from_sheet(table.player, "Keep my sheet here", abilities="9 9")
    await from_sheet(
        table.player, "Keep my sheet here", abilities="Cha 8, Str 13, Int 9, Wis 10, Dex 11, Con 12"
    )
    odo = roster(table)["Odo"]
    assert (odo.abilities, odo.hit_points, armour_of(odo, table.game().book)) == (
        (13, 9, 10, 11, 12, 8),
        7,
        4,
    )
    assert {"chain mail", "shield", "torch", "ration"} < things_of(table, "Odo").keys()


async def test_level_0_is_allowed_and_ends_with_a_first_trip(table):
    await enlist(table.player, "Odo", level=0, hp=3)
    assert roster(table)["Odo"].level == 0
    await bring_home(table, 10)
    assert (roster(table)["Odo"].level, roster(table)["Odo"].hit_points) == (1, 3)


async def test_a_lower_level_offers_fewer_hit_points(table):
    await enlist(table.player, "Odo", level=4, hp=16)
    lowered = await table.player("character set", name="Odo", level=3)
    assert roster(table)["Odo"].hit_points == 16
    await table.player.press(lowered, "Drop to 12 hit points")
    assert (roster(table)["Odo"].hit_points, roster(table)["Odo"].left) == (12, 12)


@pytest.mark.parametrize(("face_", "left"), [(14, 20), (15, 19)])
async def test_monsters_roll_against_the_armour_that_is_worn(table, face_, left):
    await give_character(table.player, "Odo", "fighter", "chain mail", "shield")
    panel, _ = await face(table, "orc", 1)
    table.dice.queue(face_, *([1] if left < 20 else []), 6, 1)
    await table.referee.press(panel, "Play the round")
    assert roster(table)["Odo"].left == left


@pytest.mark.parametrize(
    ("things", "options", "harmed"),
    [
        (["sword"], {}, False),
        (["sword", "silver dagger"], {}, True),
        (["sword", "silver dagger"], {"description": "a hairy man"}, False),
        (["short bow", "silver arrow"], {}, True),
    ],
)
async def test_silver_hurts_what_needs_it_and_is_drawn_against_a_kind_that_is_known(
    table, things, options, harmed
):
    await give_character(table.player, "Odo", "fighter", *things)
    await face(table, "werewolf", 1, hit_points=30, **options)
    await table.player("attack", roll=20)
    assert bool(foes(table).members[0].wounds) == harmed


async def test_a_weapon_that_is_not_carried_is_refused(table):
    await give_character(table.player, "Odo", "fighter", "sword")
    await face(table, "werewolf", 1)
    assert "no silver weapon" in await table.player.is_refused("attack", weapon="silver")


async def test_the_rear_rank_needs_a_bow_or_steps_up(table):
    bran = await table.add_person("Bran")
    await give_character(table.player, "Odo", "fighter", "sword", rank="rear")
    await give_character(bran, "Pip", "thief", "dagger", "short bow", rank="rear")
    await enlist(table.referee, "Wall")
    _, card = await face(table, "ogre", 2, hit_points=40)
    await bran.press(card, "Attack")
    asked = await table.player.press(card, "Attack")
    assert (tried(table), roster(table)["Pip"].rank) == (["Pip"], "rear")
    await table.player.press(asked, "Step up and attack")
    assert (tried(table), roster(table)["Odo"].rank) == (["Pip", "Odo"], "front")


async def test_a_cross_is_the_holy_symbol_and_garlic_a_ward(table):
    await give_character(table.player, "Cleo", "cleric", "garlic")
    await face(table, "vampire", 1)
    assert "no cross" in await table.player.is_refused("turn")
    assert "no mirror" in await table.player.is_refused("ward", item="mirror")
    await from_sheet(table.player, "Use", "garlic")
    assert tried(table) == ["Cleo"]


@pytest.mark.parametrize(("cross", "silver"), [("wooden cross", False), ("silver cross", True)])
async def test_the_symbol_is_of_what_the_cross_is(table, cross, silver):
    await give_character(table.player, "Cleo", "cleric", cross)
    await table.player("turn", undead="zombie", count=3, symbol="silver")
    assert roster(table)["Cleo"].silver == silver


async def test_torches_and_oil_are_drawn_from_whoever_has_them(table):
    await give_character(table.player, "Odo", "fighter", "lantern")
    await give_character(await table.add_person("Bran"), "Pip", "thief", "torch", "flask of oil")
    await table.player("torch")
    await table.player("torch", kind="lantern")
    assert (things_of(table, "Pip"), len(burning_lights(table.game()))) == ({}, 2)
    assert "Nobody in the party has a torch" in await table.player.is_refused("torch")
    assert "oil" in await table.player.is_refused("torch", kind="lantern")


async def test_a_party_with_no_torch_goes_down_in_the_dark(table):
    await give_character(table.player, "Odo")
    await table.referee("stock level", level=1, rooms=3)
    entered = await table.referee("dungeon enter")
    assert (is_dark(table.game()), "Light a torch" in entered.moves) == (True, False)
    assert (await table.referee.press(entered, "Search")).buttons == ["Go on in the dark"]


async def test_rations_are_eaten_only_by_those_whose_sheets_are_kept(table):
    await give_character(table.player, "Odo", "fighter", Thing("ration", count=3), lost=10)
    await give_character(table.player, "Pip", "thief", Thing("ration", count=3))
    await enlist(table.referee, "Paper")
    await table.referee("character set", name="Paper", hp=10)
    await table.referee("campaign settings", option="people", value="none")
    await table.referee("hex set", hex="0505", terrain="open")
    await table.referee("party", hex="0505")
    await table.referee("world advance", days=2)
    assert [things_of(table, name) for name in ("Odo", "Pip")] == [{"ration": 1}] * 2
    await table.referee("world advance", days=4)
    assert [roster(table)[name].left for name in ("Odo", "Paper")] == [12, 15]


async def test_a_group_with_paper_sheets_is_never_charged_or_limited(table):
    await enlist(table.player, "Odo", "magic-user", ac=2, damage="d10")
    await table.player("character set", name="Odo", rank="rear", gold=5)
    await enlist(table.referee, "Wall")
    await in_town(table)
    for _ in range(2):
        await table.player.choose(await errand(table.player, "Inn"), "Hire ")
    await table.player("torch")
    await table.referee("world advance", days=90)
    await face(table, "wight", 1, hit_points=50)
    await table.player("attack", weapon="silver", roll=20, damage="9")
    assert (roster(table)["Odo"].gold, len(roster(table)), foes(table).members[0].wounds) == (5, 4, 9)


@pytest.mark.parametrize(
    ("presses", "chosen"),
    [
        (["B/X"], {"turning": "bx", "combat": "bx", "classes": "bx"}),
        (["B/X", "1974"], {"turning": "1974", "encounters": "1974"}),
        (["1974", "B/X", "Blackmoor"], {}),
    ],
)
async def test_a_preset_is_one_choice(table, presses, chosen):
    panel = await table.referee("campaign settings")
    for label in presses:
        panel = await table.referee.press(panel, label)
    assert {
        name: value for name, value in table.game().chosen_settings.items() if value != SETTINGS[name].default
    } == chosen


async def test_dice_that_are_typed_for_a_rolled_character_serve_one_blow(table):
    await give_character(table.player, "Odo", "fighter", "sword")
    assert "3d6" in await table.player("attack", damage="3d6", roll=20)
    assert roster(table)["Odo"].damage == ""
