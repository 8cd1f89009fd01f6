"""The referee's moves that the bot makes, in the commit of a player's press."""

import pytest
from msgspec.structs import replace

from bot.play.dungeon import room_here
from bot.play.party import haul_of, save_haul
from bot.play.party.roster import save_character
from bot.play.situation.clock import CLOCK, Clock
from bot.rules.boons import Boon
from bot.rules.conditions import Condition
from bot.rules.dungeon.features import ODDITIES, oddities_given_out
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.magic.effects import effect_called
from bot.rules.magic.spells import may_turn_up, spells_in, spells_of
from bot.rules.party.haul import Haul
from bot.rules.party.things import Thing
from bot.rules.tables import Rulebook
from bot.rules.treasure.hoards import Hoard, roll_hoard
from tests.dungeon.support import change, key_of
from tests.party.support import give_character, roster
from tests.players.support import card, put
from tests.referee import support
from tests.referee.support import (
    NO_SURPRISE,
    along,
    clear_the_level,
    fight,
    place,
    press,
    under_the_bot,
    waiting,
    walk_into,
)
from tests.support.dice import seeded


def entries(table):
    return table.env.bot.store.reader._connection.execute("SELECT count(*) FROM journal").fetchone()[0]


@pytest.mark.parametrize(
    ("creature", "reaction", "attacks"),
    [
        ("orc", support.ATTACKS, True),
        ("orc", support.HOSTILE, False),
        ("orc", support.UNCERTAIN, False),
        ("orc", support.FRIENDLY, False),
        ("wolf", support.HOSTILE, True),
        ("skeleton", (), True),
    ],
)
async def test_the_hostile_attack_unless_they_can_name_a_price_and_the_rest_wait(
    table, creature, reaction, attacks
):
    await under_the_bot(table)
    said = await walk_into(table, creature, 2, *NO_SURPRISE, *reaction, *support.PARTY_FIRST)
    assert bool(fight(table) and fight(table).in_sight) == attacks
    assert {"Flee", "Leave them"} & set(said.buttons)


async def test_talk_that_turns_them_to_attack_starts_the_fight(table):
    await under_the_bot(table)
    await walk_into(table, "orc", 2, *NO_SURPRISE, *support.HOSTILE)
    await press(table, "Talk", 1, 1)
    assert fight(table).in_sight


async def test_danger_is_told_before_the_party_is_committed(table):
    await under_the_bot(table)
    await put(table, "2", "mummy", 2)
    said = await table.player("play")
    assert ("By the east door" in said, "Explore" in said.moves) == (True, False)
    met = await press(table, "East door", *NO_SURPRISE, *support.UNCERTAIN)
    assert "**deadly**, and need magic" in met
    assert "**deadly**" in await press(table, "Talk", 3, 3)
    assert "You left monsters beyond the east door" in await press(table, "Leave them")


async def test_one_press_is_the_try_the_monsters_blows_and_the_next_round_in_one_commit(table):
    await under_the_bot(table, hit_points=200)
    await support.in_a_long_fight(table)
    before = entries(table)
    table.dice.queue(1, *[20] * 12, sides=20)
    said = await press(table, "Attack")
    assert (entries(table) - before, fight(table).round, waiting(table)) == (1, 2, ["Odo"])
    assert roster(table)["Odo"].lost
    assert (said.private, said.earlier, "Referee" in said.moves) == (False, [], False)


async def test_a_second_tap_does_not_spend_the_next_round(table):
    await under_the_bot(table, hit_points=200)
    first = await support.in_a_long_fight(table)
    await table.player.press(first, "Attack")
    before = table.snapshot()
    again = await table.player.press(first, "Attack")
    assert (again.private, "Round 2" in again, table.snapshot()) == (True, True, before)
    await table.player.press(again, "Attack")
    assert fight(table).round == 3


async def test_surprise_and_initiative_are_enforced(table):
    await under_the_bot(table, hit_points=200)
    await walk_into(table, "zombie", 3, 1, 6, 1)
    assert (fight(table).round, waiting(table)) == (2, ["Odo"])
    await press(table, "Flee")
    await press(table, "East door", *NO_SURPRISE, *support.MONSTERS_FIRST)
    assert (fight(table).round, fight(table).melee.monsters_acted, waiting(table)) == (1, 0, ["Odo"])


async def test_those_who_surprise_the_party_and_wait_have_no_free_round_later(table):
    await under_the_bot(table)
    await walk_into(table, "orc", 2, 1, 6, 1, *support.UNCERTAIN)
    await press(table, "Fight")
    assert (fight(table).round, fight(table).surprised) == (1, "")


async def test_someone_who_cannot_strike_holds_back_and_the_round_goes_on(table):
    await under_the_bot(table, hit_points=200)
    await give_character(table.player, "Ilse", "magic-user", rank="rear", last_played=9e9)
    await support.in_a_long_fight(table)
    await press(table, "All attack")
    assert fight(table).round == 2
    await press(table, "Hold back")
    assert fight(table).round == 3


@pytest.mark.parametrize(("face", "lives"), [(20, True), (1, False)])
async def test_the_fallen_save_when_the_party_next_moves_and_not_when_it_loots(table, face, lives):
    await under_the_bot(table)
    await change(table, "1", hoard=Hoard(value=50))
    await give_character(table.player, "Ulf", lost=20)
    assert not {"Tend", "Dead", "Heal"} & set((await table.player("play")).moves)
    await press(table, "Loot")
    assert roster(table)["Ulf"].left == 0
    said = await press(table, "Search", face)
    assert (roster(table)["Ulf"].dead, "Roll a new character" in said.buttons) == (not lives, not lives)


async def test_when_all_are_lost_their_goods_lie_where_they_fell_and_a_new_party_starts_in_town(fresh_table):
    table = fresh_table
    await support.from_nothing(table)
    await support.past_the_sentries(table)
    (first,), room = along(table), room_here(table.game())
    async with table.arranging() as game:
        save_haul(game, Haul(300, (Thing("a crown"),)))
        save_character(game, replace(roster(table)[first], lost=99))
    table.dice.queue(1, sides=20)
    lost = await table.player("play")
    assert (place(table), along(table), haul_of(table.game()).gold) == ("town", [], 0)
    await table.player.press(lost, "Roll a new character")
    await press(table, "Enter the dungeon")
    assert room_here(table.game()).address == room.address
    await press(table, "Gather the lost party's goods")
    assert (haul_of(table.game()).gold, haul_of(table.game()).things) == (300, (Thing("a crown"),))
    assert "Gather the lost party's goods" not in card(table).moves


async def test_a_party_that_is_beaten_is_dead(table):
    await under_the_bot(table, hit_points=1)
    await support.in_a_long_fight(table)
    table.dice.queue(1, *[20] * 12, sides=20)
    said = await press(table, "Attack")
    assert (roster(table)["Odo"].dead, place(table), said.buttons[0]) == (
        True,
        "town",
        "Roll a new character",
    )
    assert (key_of(table)["2"].head_count, "hit Odo" in said) == (12, True)


@pytest.mark.parametrize(("until", "lives"), [(0.01, True), (0, False)])
async def test_a_party_that_is_all_helpless_waits_it_out_or_is_lost(table, until, lives):
    await under_the_bot(table)
    async with table.arranging() as game:
        helpless = Condition("asleep" if lives else "petrified", helpless=True, until=until)
        save_character(game, replace(roster(table)["Odo"], conditions=(helpless,)))
    table.dice.queue(1, 1, 1, 1, sides=6)
    await table.player("play")
    assert (along(table), place(table)) == ((["Odo"], "1") if lives else ([], "town"))


async def test_with_no_light_no_food_and_no_gold_there_is_a_way_on_and_a_way_home(fresh_table):
    table = fresh_table
    await support.from_nothing(table)
    async with table.arranging() as game:
        save_character(game, replace(*roster(table).values(), things=(), gold=0, stake=0, hit_points=500))
    await press(table, "Enter the dungeon")
    start = place(table)
    await clear_the_level(table)
    assert "no light" in await table.player("play")
    assert not (await press(table, "Explore")).private
    assert place(table) != start
    home = await press(table, "Go home")
    assert (place(table), home.text.count("Next: ")) == ("town", 1)


async def test_whoever_meddles_bears_the_result(table):
    await under_the_bot(table)
    bram = await support.with_bram(table)
    cloak = next(each for each in table.game().book[ODDITIES] if each.thing.startswith("A cloak hangs"))
    await change(table, "1", oddity=cloak)
    await bram("play")
    await press(table, "Meddle", 4, by=bram)
    assert (roster(table)["Odo"].lost, roster(table)["Ulf"].lost) == (0, 4)


async def test_a_monster_with_no_stat_line_is_away_and_no_note_is_read_out(table):
    await under_the_bot(table)
    await change(
        table, "2", strangers=True, feature="3 flumphs", note="The butler did it", hoard=Hoard(value=9)
    )
    said = await press(table, "East door")
    assert ("Loot" in said.moves, "Go home" in said.moves) == (False, True)
    await press(table, "Search")
    assert not any(
        word in table.seen_by(table.player) for word in ("flumph", "butler", "referee will", "treasure")
    )


def test_only_what_the_bot_can_work_is_given_out(book):
    bots = Rulebook(book.shipped, chosen={"referee": "bot"}.get)
    assert 20 <= len(oddities_given_out(bots)) < len(oddities_given_out(book))
    for role in ("cleric", "magic-user"):
        assert spells_of(role, bots).keys() == {
            name for name in spells_of(role, book) if effect_called(name, book, role)
        }
    found = [item for seed in range(300) for item in roll_hoard("type A", bots, seeded(seed)).magic]
    assert len(set(found)) > 20
    assert all(may_turn_up(item.partition(": ")[0], bots) for item in found)
    assert all(effect_called(spell, bots) for item in found for spell in spells_in(Thing(item), bots))
    assert [may_turn_up(each, bots) for each in ("potion of flying", "crystal ball", "shield +1")] == [
        False,
        False,
        True,
    ]


async def test_one_who_is_helpless_in_town_is_not_lost_when_the_others_stay_behind(fresh_table):
    table = fresh_table
    await support.from_nothing(table)
    bram = await table.add_person("Bram")
    await give_character(bram, "Ulf", conditions=(Condition("petrified", helpless=True),))
    said = await press(table, "Join")
    assert (along(table), {"Temple", "Join"} <= set(said.moves), "Dead" in said.moves) == (
        ["Ulf"],
        True,
        False,
    )


async def test_fugitives_bring_their_friends_back_while_the_fight_lasts(table):
    await under_the_bot(table, hit_points=900)
    await change(table, "2", exits=tuple(replace(way, door="open") for way in key_of(table)["2"].exits))
    await put(table, "3", "orc", 5)
    kinds = table.game().bestiary
    groups = (
        RoomGroup("orc", 2, kinds["orc"].hit_dice[0], hit_points=1),
        RoomGroup("zombie", 30, kinds["zombie"].hit_dice[0]),
    )
    await change(table, "2", groups=groups)
    await press(table, "East door", *NO_SURPRISE, *support.ATTACKS, *support.PARTY_FIRST)
    table.dice.queue(20, sides=20)
    table.dice.queue(*[6] * 3, sides=6)  # the damage, and then their morale
    await press(table, "All attack: orcs")
    assert key_of(table)["3"].head_count == 6
    for _ in range(8):
        await press(table, "Hold back")
    assert sum(each.standing for each in fight(table).in_sight if each.creature.name == "orc") == 6


async def test_emptied_rooms_refill_as_the_party_comes_back(table):
    await under_the_bot(table)
    await change(table, "2", emptied=True, authored=False, note="")
    await press(table, "Leave the dungeon")
    async with table.arranging() as game:
        game.save(CLOCK, Clock(days=700))
    await press(table, "Enter the dungeon")
    assert key_of(table)["2"].occupied


@pytest.mark.parametrize("is_diseased", [False, True])
async def test_rest_is_offered_only_if_it_would_do_some_good(fresh_table, is_diseased):
    await support.from_nothing(fresh_table)
    conditions = (Condition("diseased", boon=Boon(no_healing=True)),) * is_diseased
    await give_character(fresh_table.player, "Ulf", lost=3, conditions=conditions)
    assert ("Rest a week" in (await fresh_table.player("play")).moves) != is_diseased


async def test_with_someone_down_the_first_button_is_go_home_and_a_death_is_told_first(table):
    await under_the_bot(table)
    await support.clear_the_level(table)
    await support.with_bram(table, lost=99)
    assert card(table).buttons[0] == "Go home"
    assert (await press(table, "Explore", 1)).verdict == "**Ulf dies.**"
