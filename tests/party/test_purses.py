"""Shares, things, gifts and heirs."""

import re

import pytest

from bot.engine import run_within
from bot.play.party.giving import Give
from bot.play.party.haul import haul_of
from bot.play.situation.clock import today
from bot.rules import Refusal
from bot.rules.party.things import Thing
from tests.fight.support import enlist
from tests.party.support import bring_home, from_sheet, give_character, roster, things_of


def purses(table):
    return {name: each.gold for name, each in roster(table).items()}


async def give(person, what, to, **form):
    return await person.press(await from_sheet(person, "Give", what), to, **form)


@pytest.fixture
async def two(table):
    """Odo is the player's and Pip is Bran's."""
    bran = await table.add_person("Bran")
    await give_character(table.player, "Odo", "fighter", "sword", Thing("torch", count=6))
    await give_character(bran, "Pip", "thief")
    return bran


async def test_the_odd_pieces_go_by_turns(table, two):
    for gold in (11, 10, 11):
        await bring_home(table, gold)
    assert purses(table) == {"Odo": 16, "Pip": 16}


async def test_who_shares_holds_until_the_party_is_home(table, two):
    await table.referee.press(await table.referee("haul"), "Who shares", **{"sharing#0": ["Pip"]})
    await bring_home(table, 100)
    assert purses(table) == {"Odo": 0, "Pip": 100}
    await bring_home(table, 100)
    assert purses(table) == {"Odo": 50, "Pip": 150}


async def test_experience_has_the_prime_requisites_bonus_or_the_one_that_was_typed(table):
    await give_character(table.player, "Odo", abilities=(16, 9, 9, 9, 9, 9))
    await enlist(table.player, "Paper")
    await table.player("character set", name="Paper", gold=7, **{"xp-bonus": 5})
    await table.referee("haul", add="600 xp")
    await bring_home(table, 200)
    assert [(each.experience, each.gold) for each in roster(table).values()] == [(440, 100), (420, 107)]


async def test_a_players_haul_tells_of_experience_and_not_of_what_they_never_saw(table, two):
    await table.referee("fight add", monster="troll", count=2, hidden=True)
    await table.referee("fight hit", kills=1)
    assert "empty" in await table.player("haul")
    await table.referee("fight set", hidden=False)
    await table.referee("fight hit", kills=1)
    said = await table.player("haul")
    assert ("empty" in said, "experience" in said, bool(re.search(r"\d XP", said.text))) == (
        False,
        True,
        False,
    )


async def test_going_home_keeps_every_thing_for_whoever_takes_it(table, two):
    for number in range(30):
        await table.referee("haul", add=f"idol {chr(65 + number % 26)}{number}")
    home = await bring_home(table, 10)
    await two.choose(await two.choose(home, "6 more"), "D29")
    await table.player.choose(home, "A0")
    assert (await two.choose(home, "A0")).private
    assert (
        len(haul_of(table.game()).stored),
        list(things_of(table, "Pip")),
        "idol A0" in things_of(table, "Odo"),
    ) == (28, ["idol D29"], True)
    assert "Go home" not in (await table.referee("haul")).buttons


async def test_gold_and_things_are_given_and_a_gift_is_undone(table, two):
    await table.player("character set", name="Odo", gold=50)
    assert "has 50 gp" in await give(table.player, "Gold", "Pip", amount="60")
    await give(table.player, "Gold", "Pip", amount="20 gp")
    await give(table.player, "Torch", "Pip", amount="2")
    await give(table.player, "Sword", "The party")
    assert (purses(table), things_of(table, "Pip"), things_of(table, "Odo")) == (
        {"Odo": 30, "Pip": 20},
        {"torch": 2},
        {"torch": 4},
    )
    await table.player.undo()
    assert (things_of(table, "Odo")["sword"], haul_of(table.game()).stored) == (1, ())


async def test_not_even_the_referee_opens_anothers_purse(table, two):
    await table.player("character set", name="Odo", gold=50)
    assert not any("Gold" in each for each in (await from_sheet(table.referee, "Give", name="Odo")).choices)
    with pytest.raises(Refusal, match="not your character"):
        run_within(table.game(), Give("Odo", "", "Pip", "5"))


async def test_starting_gold_and_kit_stay_with_a_character_until_a_first_trip(table, two):
    await give_character(table.referee, "New", "fighter", Thing("spear", kit=1), gold=9, stake=9)
    for what in ("Gold", "Spear"):
        assert "before a first trip" in await from_sheet(table.referee, "Give", what)
    await bring_home(table, 3)
    await give(table.referee, "Spear", "Pip")
    await give(table.referee, "Gold", "Pip", amount="all")
    assert (purses(table)["Pip"], things_of(table, "Pip")) == (11, {"spear": 1})


@pytest.mark.parametrize(("stake", "heir"), [(0, 450), (100, 360)])
async def test_an_heir_has_the_purse_less_a_tenth_and_the_party_the_things(table, two, stake, heir):
    await give_character(
        table.player, "Ada", "fighter", "mirror", Thing("spear", kit=1), gold=500, stake=stake
    )
    died = await table.player("character set", name="Ada", dead=True)
    await table.player.press(died, "Roll a new character")
    new = max(roster(table).values(), key=lambda each: each.id)
    await table.player("character roll", name="Third")
    assert (
        new.gold - new.stake,
        purses(table)["Ada"],
        roster(table)["Third"].gold - roster(table)["Third"].stake,
    ) == (heir, stake, 0)
    await bring_home(table, 1)
    assert [each.name for each in haul_of(table.game()).stored] == ["mirror"]


async def test_a_haul_waits_when_all_are_dead(table):
    await give_character(table.player, "Odo", dead=True)
    asked = await bring_home(table, 100)
    assert ("Nobody is left alive" in asked, asked.moves) == (True, ["Roll a new character"])
    assert haul_of(table.game()).gold == 100


async def test_what_a_thing_really_is_stays_with_the_referee_until_they_tell(table, two):
    await table.referee("haul", add="unknown mace +2")
    await table.player.choose(await bring_home(table, 1), "Unknown mace")
    await table.player("character show")
    await from_sheet(table.player, "Give")
    assert "+2" not in table.seen_by(table.player)
    await table.referee.choose(await table.referee("character show", name="Odo"), "mace +2")
    assert "mace +2" in await table.player("character show")


@pytest.mark.parametrize(
    "words", ["2d6x100 gp", "GP: 300", "one hundred gp", "1.000 gp", "2k gold", "-1 torch"]
)
async def test_money_that_cannot_be_read_is_refused_and_is_not_kept_as_a_thing(table, words):
    await table.referee.is_refused("haul", add=words)


async def test_a_typed_in_characters_purse_is_not_taxed_until_their_heir_asks(table):
    await enlist(table.player, "Pap")
    await table.player("character set", name="Pap", gold=1_000, dead=True)
    rolled = await table.player("character roll", name="New")
    had = purses(table)
    await table.player.press(rolled, "Inherit from Pap")
    assert (had["Pap"], purses(table)) == (1_000, {"New": had["New"] + 900, "Pap": 0})


async def test_a_removed_characters_things_stay_with_the_party(table, two):
    await table.player("character remove", name="Odo")
    assert [each.name for each in haul_of(table.game()).stored] == ["sword", "torch"]


async def test_paid_hirelings_go_with_their_employer_to_another_party(table, two, hawks):
    await give_character(table.player, "Tom", hireling=True, employer=roster(table)["Odo"].id)
    await table.player.choose(await table.player("character set", name="Odo", hp=20), "Hawks")
    assert list(roster(table, hawks)) == ["Odo", "Tom"]


async def test_anyone_in_the_party_can_rest_it_once_it_is_home(table, two):
    await two.press(await bring_home(table, 10), "Rest a week")
    assert today(table.game()) == 7


async def test_the_purse_of_the_dead_is_kept_for_the_heir(table):
    await give_character(table.player, "Odo", "fighter", "rope", gold=500)
    await give_character(await table.add_person("Bran"), "Bran")
    offered = await from_sheet(table.player, "Give")
    await table.player("character set", name="Odo", dead=True)
    assert "Roll a new character" in (await table.player.choose(offered, "Gold")).moves
    assert [each for each in (await from_sheet(table.player, "Give")).moves if "Gold" in each] == []
    assert roster(table)["Odo"].gold == 500
