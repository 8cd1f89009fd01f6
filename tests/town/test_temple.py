"""The temple, the sage, the season's magic item and scribing."""

import pytest

from bot.play.atlas.documents import LAIRS
from bot.play.atlas.dungeons import ROOMS, all_dungeons
from bot.play.atlas.known_map import known_hex, known_lair
from bot.play.situation.clock import today
from bot.play.situation.place import party_of
from bot.rules.dungeon.rooms import Room
from bot.rules.party.gear import arms_in_hand
from bot.rules.party.things import magic_of
from bot.rules.treasure.hoards import Hoard
from tests.party.support import errand, give_character, in_town, roster, things_of, unknown


async def test_the_temple_casts_what_is_needed_for_a_fee_and_the_dead_can_pay(table):
    await in_town(table)
    await give_character(table.player, "Odo", gold=2_100)
    await give_character(table.referee, "Ada", lost=9)
    await table.player("character set", name="Odo", dead=True)
    temple = await errand(table.player, "Temple")
    assert [each.partition(" ·")[0] for each in temple.choices] == [
        "Cure light wounds: Ada",
        "Cure serious wounds: Ada",
        "Raise dead: Odo",
    ]
    await table.player.choose(temple, "Raise dead")
    await table.player.choose(temple, "Cure light")
    assert "has 75" in await table.player.choose(temple, "Cure serious")
    assert (roster(table)["Odo"].dead, roster(table)["Odo"].gold, roster(table)["Ada"].lost < 9) == (
        False,
        75,
        True,
    )


@pytest.mark.parametrize(
    ("kind", "errands"), [("town", ["Temple", "Sage"]), ("village", ["Temple"]), ("tower", [])]
)
async def test_a_settlement_has_a_temple_and_a_sage_by_its_size(table, kind, errands):
    await in_town(table, kind)
    assert (await table.player("status")).buttons == ["Shop", "Inn", *errands]


async def test_two_potions_are_sold_in_a_week(table):
    await in_town(table)
    await give_character(table.player, "Odo", gold=1_000)
    temples = [await errand(table.player, "Temple") for _ in range(3)]
    answers = [await table.player.press(each, each.buttons[0]) for each in temples]
    assert ("no more" in answers[2], roster(table)["Odo"].gold, roster(table)["Odo"].things[0].count) == (
        True,
        600,
        2,
    )
    await table.referee("world advance", days=7)
    assert (await errand(table.player, "Temple")).buttons


async def test_the_shop_has_one_magic_item_a_season(table):
    await in_town(table)
    await give_character(table.player, "Odo", abilities=None, gold=9_000)
    shop = await errand(table.player, "Shop")
    shop = await table.player.choose(shop, shop.choices[-1])
    (thing,) = roster(table)["Odo"].things
    assert (
        bool(magic_of(thing, table.game().book)),
        5_000 <= roster(table)["Odo"].gold <= 7_500,
        "locked case" in shop,
    ) == (True, True, False)
    await table.referee("world advance", days=90)
    assert "locked case" in await errand(table.player, "Shop")


async def test_the_sage_names_an_item_without_its_curse_taking_hold(table):
    await in_town(table)
    await give_character(table.player, "Odo", "fighter", "sword", unknown("cursed sword -2"), gold=120)
    await table.referee("haul", add="unknown potion of speed")
    sage = await errand(table.player, "Sage")
    assert "Cursed sword -2" in await table.player.choose(sage, "my unknown sword")
    assert "Potion of speed" in await table.player.choose(sage, "party's unknown potion")
    odo = roster(table)["Odo"]
    assert (odo.gold, arms_in_hand(odo, table.game().book).name) == (20, "sword")


async def test_what_the_sage_tells_is_true_new_each_time_and_on_the_map(table):
    await table.referee("world create")
    await give_character(table.player, "Odo", gold=10_000)
    for question, is_so in {
        "rich hoard": lambda hoard: hoard.value >= 1_000,
        "magic": lambda hoard: hoard.magic,
    }.items():
        for _ in range(3):
            before = {each.id for each in table.game().all(LAIRS.at()) if each.found}
            said, game = await table.player.choose(await errand(table.player, "Sage"), question), table.game()
            (lair,) = (each for each in game.all(LAIRS.at()) if each.found and each.id not in before)
            assert is_so(lair.treasure)
            assert (bool(known_lair(game, lair)), game.bestiary[lair.creature].many in said) == (True, True)
    assert roster(table)["Odo"].gold == 9_400


async def test_the_sage_tells_of_a_dungeon_and_takes_no_fee_for_no_answer(table):
    await table.referee("world create")
    await give_character(table.player, "Odo", gold=1_000)
    answers = [await table.player.choose(await errand(table.player, "Sage"), "dungeon") for _ in range(6)]
    told, game = sum(not each.private for each in answers), table.game()
    assert (0 < told < 6, roster(table)["Odo"].gold) == (True, 1_000 - 100 * told)
    assert all(known_hex(game, each.at).dungeon for each in all_dungeons(game))


async def test_the_sage_knows_of_magic_under_the_town_but_not_of_a_written_room(table):
    await table.referee("world create")
    await give_character(table.player, "Odo", gold=100)
    async with table.arranging() as game:
        name = next(each.name for each in all_dungeons(game) if each.at == party_of(game).at)
        for level, note, item in [(1, "Mine", "wand of fear"), (2, "", "mace +2")]:
            game.save(
                ROOMS, Room(dungeon=name, level=level, label="1", note=note, hoard=Hoard(magic=(item,)))
            )
    said = await table.player.choose(await errand(table.player, "Sage"), "magic")
    assert "A magic mace lies on level 2" in said


async def test_a_caster_scribes_a_scroll_for_gold_and_weeks(table):
    await in_town(table)
    await give_character(table.player, "Ilse", "magic-user", level=3, gold=250)
    asked = await table.player.choose(
        await table.player.choose(await errand(table.player, "Inn"), "Scribe"), "Knock"
    )
    await table.player.press(asked, "Scribe it")
    assert (roster(table)["Ilse"].gold, today(table.game()), list(things_of(table, "Ilse"))) == (
        50,
        14,
        ["scroll of one spell: knock (magic-user)"],
    )


async def test_each_row_of_the_sages_menu_names_another_of_several_alike(table):
    await in_town(table)
    await give_character(
        table.player, "Odo", "fighter", *(unknown(f"potion of {each}") for each in "abc"), gold=150
    )
    sage = await errand(table.player, "Sage")
    for row in sage.choices[:3]:
        await table.player.choose(sage, row)
    assert all(each.is_known for each in roster(table)["Odo"].things)
