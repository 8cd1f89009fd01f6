"""The shop."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.play.town.shop import Buy
from bot.rules import Refusal
from bot.rules.party.gear import armour_of
from tests.magic.support import change
from tests.party.support import bring_home, errand, from_sheet, give_character, in_town, roster, things_of


@pytest.fixture
async def shop(table):
    await in_town(table)
    await give_character(table.player, "Cleo", "cleric", "mace", gold=60)
    return await errand(table.player, "Shop")


async def buy(person, shop, page, row):
    return await person.choose(await person.press(shop, page), row)


async def test_what_is_bought_is_paid_for_and_worn_and_only_the_buyer_is_told(table, shop):
    posted, bought = len(table.posted()), await buy(table.player, shop, "Armour", "Plate mail")
    cleo = roster(table)["Cleo"]
    assert (cleo.gold, armour_of(cleo, table.game().book), bought.private, len(table.posted())) == (
        10,
        3,
        True,
        posted,
    )
    await table.player.undo()
    assert (roster(table)["Cleo"].gold, things_of(table, "Cleo")) == (60, {"mace": 1})


@pytest.mark.parametrize(
    ("page", "row", "cause"), [("Weapons", "Sword", "cannot use"), ("Gear", "Light horse", "has 30")]
)
async def test_a_purchase_that_cannot_be_afforded_or_used_says_why(table, shop, page, row, cause):
    await table.player("character set", name="Cleo", gold=30)
    before = table.snapshot()
    assert cause in await buy(table.player, shop, page, row)
    assert table.snapshot() == before


async def test_two_presses_at_once_never_spend_the_same_coin(table, shop):
    game = table.game()
    caller = replace(game.caller, user=table.player.id)
    asking = (
        table.env.bot.engine.perform(
            replace(caller, id=table.env.backend.snowflake()), Buy(item=item, price=price)
        )
        for item, price in {"plate mail": 50, "chain mail": 30}.items()
    )
    answers = await asyncio.gather(*asking, return_exceptions=True)
    assert (sum(isinstance(each, Refusal) for each in answers), roster(table)["Cleo"].gold) == (1, 10)


async def test_four_shop_at_once_from_one_message(table):
    people = [table.player, *[await table.add_person(name) for name in "ABC"]]
    for number, person in enumerate(people):
        await give_character(person, f"P{number}", gold=10)
    home = await bring_home(table, 4)
    shops = [await person.press(home, "Shop") for person in people]
    for person, own in zip(people, shops, strict=True):
        await person.choose(own, "6 torches")
    assert [(each.gold, each.things[0].count) for each in roster(table).values()] == [(10, 6)] * 4


async def test_the_shop_buys_at_half_price_but_not_what_starting_gold_bought(table, shop):
    await table.player.choose(await table.player.press(shop, "Sell"), "Mace")
    assert (roster(table)["Cleo"].gold, things_of(table, "Cleo")) == (62, {})
    await give_character(table.referee, "New", gold=9, stake=9)
    bought = await table.referee.choose(await from_sheet(table.referee, "Shop"), "Mirror")
    assert (await table.referee.press(bought, "Sell")).choices == []


@pytest.mark.parametrize(("kind", "has_plate"), [("town", True), ("village", False)])
async def test_a_villages_shop_is_smaller_and_has_silver_too(table, kind, has_plate):
    await in_town(table, kind)
    await give_character(table.player, "Odo")
    shop = await errand(table.player, "Shop")
    weapons = await table.player.press(shop, "Weapons")
    armour = await table.player.press(weapons, "Armour")
    assert (
        any("Plate" in each for each in armour.choices),
        any("Silver" in each for each in weapons.choices),
    ) == (has_plate, True)


async def test_a_price_that_has_changed_and_a_shop_that_was_left_sell_nothing(table, shop):
    armour = await table.player.press(shop, "Armour")
    await table.referee("campaign settings", option="classes", value="bx")
    assert "at that price" in await table.player.choose(armour, "Chain mail")
    await table.referee("dungeon enter")
    assert "not in a town" in await table.player.choose(armour, "Shield")
    assert roster(table)["Cleo"].gold == 60


async def test_someone_with_no_character_is_offered_one(table):
    await in_town(table)
    assert (await errand(table.player, "Shop")).buttons == ["Roll a character"]


async def test_what_other_gold_buys_is_no_starting_kit(table):
    await give_character(table.player, "Heir", gold=103, stake=3)
    await table.player.choose(await from_sheet(table.player, "Shop"), "Holy water")
    assert (roster(table)["Heir"].stake, roster(table)["Heir"].things[0].kit) == (3, 0)


async def test_one_who_is_down_cannot_shop(table, shop):
    await change(table, "Cleo", lost=20)
    assert "Cleo is down" in await table.player.choose(shop, "Rope")
    assert roster(table)["Cleo"].gold == 60
