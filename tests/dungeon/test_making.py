"""Generating, drawing and importing levels."""

import pytest

from bot.play.atlas.dungeons import UNNAMED, open_dungeon, rooms_on
from bot.play.dungeon.making import roll_level
from bot.play.situation.place import Floor
from bot.rules.dungeon.features import spills_out, with_features
from bot.rules.dungeon.fitting import reachable, stairs_of
from bot.rules.dungeon.purchase import roll_occupancy
from bot.rules.dungeon.rooms import Room
from tests.dungeon.files import KEY, as_file, donjon, one_page
from tests.dungeon.support import NAME, cellar, key_of, press, visit_of
from tests.support.dice import exact_odds, scripted, seeded


def assert_walkable(rooms):
    """Every room can be reached, every exit has its other side, and no two floors share a square."""
    by_address = {room.address: room for room in rooms}
    assert len(list(reachable(rooms[0], by_address.get))) == len(rooms) - 1
    assert all(by_address[way.to].exit_to(room.address) for room in rooms for way in room.exits)
    squares = [(room.level, square) for room in rooms for square in room.space.squares]
    assert len(squares) == len(set(squares))


@pytest.mark.parametrize("seed", range(10))
async def test_a_stack_of_levels_is_sound_in_whatever_order_it_is_rolled(table, book, seed):
    game = table.game()
    game.dice, name = seeded(seed), ("Crypt", "Mine", "Caves", "Keep", "Temple")[seed % 5]
    open_dungeon(game, name)
    for level in ((1, 2, 3), (3, 1, 2), (2, 3, 1))[seed % 3]:
        roll_level(game, Floor(name, level), game.dice.pick([5, 12, 20, 45, 90]))
    levels = [rooms_on(game, Floor(name, level)) for level in (1, 2, 3)]
    assert_walkable([room for rooms in levels for room in rooms])
    for upper, lower in (levels[:2], levels[1:]):
        assert sorted(stairs_of(upper, "down")) == sorted(stairs_of(lower, "up")) != []
    for rooms in levels:
        lines = [room.description for room in rooms if not room.passage]
        assert all(line and line not in lines[max(0, n - 40) : n] for n, line in enumerate(lines))
        assert all(room.cache for room in rooms if room.hoard and not room.occupied)
        assert all(room.sharing for room in rooms if len({each.creature for each in room.groups}) > 1)
        assert not any(spills_out(room, book) for room in rooms if room.space.area < 150)
        assert_keys_open_every_lock(rooms)


def assert_keys_open_every_lock(rooms):
    by_label, reached = {room.label: room for room in rooms}, {rooms[0].label}
    while more := {
        way.to.label
        for label in reached
        for way in by_label[label].exits
        if way.to.level == rooms[0].level and way.to.label not in reached
        if not way.key_in or (way.key_in in reached and by_label[way.key_in].key)
    }:
        reached |= more
    assert reached == set(by_label)


def test_one_unoccupied_room_in_six_has_a_trap_and_one_something_odd(book):
    def feature(dice):
        (room,) = with_features([Room(dungeon="D", level=1, label="1")], book, dice)
        return bool(room.trap and room.trap.sign), bool(room.oddity)

    odds = exact_odds(feature)
    assert (odds[True, False] * 6, odds[False, True] * 6, len(odds)) == (1, 1, 3)


async def test_one_command_gives_a_map_and_a_key_in_private(table):
    said = await table.referee("dungeon generate", level=1, rooms=12, dungeon="Owl Mine", hex="0304")
    picture, key = await said.file(0), (await said.file(1)).decode()
    assert said.private
    assert picture.startswith(b"\x89PNG")
    assert f"({said.attachments[0].filename})" in key
    rooms = [room for room in key_of(table, dungeon="Owl Mine").values() if not room.passage]
    assert len(rooms) == 12
    assert all(room.description[:20] in key for room in rooms)
    assert "Owl Mine" in await table.referee("hex show", hex="0304")
    assert len((await table.referee("room list")).attachments) == 2
    await press(table, said, "Enter the dungeon")
    export, copy = await (await table.referee("campaign export")).file(), await table.add_channel("copy")
    await table.referee("campaign start", where=copy)
    await table.referee("campaign import", file=("campaign.json", export), where=copy)
    assert rooms_on(table.game(copy), Floor("Owl Mine", 1)) == list(
        key_of(table, dungeon="Owl Mine").values()
    )
    assert visit_of(table, copy) == visit_of(table)


async def test_generating_over_a_level_asks_and_can_be_undone(table):
    await table.referee("dungeon generate", level=2, rooms=5)
    await table.referee("dungeon generate", level=1, rooms=30)
    old = await table.referee("dungeon enter")
    before = table.snapshot()
    await press(table, await table.referee.is_refused("dungeon generate", level=1, rooms=6), "Replace them")
    rooms = [*key_of(table, 1, UNNAMED).values(), *key_of(table, 2, UNNAMED).values()]
    assert_walkable(rooms)
    assert "30" not in key_of(table, 1, UNNAMED)
    assert "moved on" in await press(table, old, "Search")
    assert not (await table.player("map")).attachments
    await table.referee.undo()
    assert table.snapshot() == before


async def test_a_locked_room_stops_its_level_being_replaced(table):
    await table.referee("dungeon generate", level=1, rooms=5)
    await table.referee("room set", room="3", locked=True)
    assert not (await table.referee.is_refused("dungeon generate", level=1)).buttons


async def test_a_map_is_drawn_around_a_stocked_level_and_changes_none_of_its_monsters(table):
    stocked = await table.referee("stock level", level=3, rooms=15)
    await table.referee("room link", room="1", to="2", door="locked")
    await table.referee("room enter", room="1")
    before = key_of(table, 3, UNNAMED)
    await press(table, stocked, "Draw a map")
    after = key_of(table, 3, UNNAMED)
    assert_walkable(list(after.values()))
    assert all((room.groups, room.hoard) == (after[n].groups, after[n].hoard) for n, room in before.items())
    assert after["1"].exit_to(after["2"].address).door == "locked"
    assert (await table.player("map")).attachments


async def test_stocking_a_drawn_room_keeps_its_shape_and_says_if_the_crowd_spills_out(cellar_table):
    table, before = cellar_table, key_of(cellar_table)["2"]
    said = await press(
        table, await table.referee("stock room", room="2", points=350, monster="orc"), "Stock over it"
    )
    after = key_of(table)["2"]
    assert (after.space, after.exits, after.head_count) == (before.space, before.exits, 100)
    assert "spill out" in said


def test_a_lively_first_level_has_a_third_of_its_rooms_occupied(book):
    assert [roll_occupancy(level, "lively", book, scripted()).at_most for level in (1, 2, 3)] == [2, 2, 3]


@pytest.mark.parametrize(
    "data", [as_file(one_page()), as_file(donjon()), KEY.encode()], ids=["page", "donjon", "key"]
)
async def test_each_kind_of_file_can_be_stocked_and_entered(table, data):
    said = await table.referee("dungeon import", file=("level.txt", data), level=1, dungeon="Pit")
    before = key_of(table, dungeon="Pit")
    await press(table, said, "Stock the rest")
    after = key_of(table, dungeon="Pit")
    assert not any(room.awaits_stocking for room in after.values())
    for label, room in before.items():
        assert after[label].note == room.note
        assert room.awaits_stocking or (after[label].groups, after[label].prize) == (room.groups, room.prize)
    await press(table, said, "Enter the dungeon")
    assert "up" in after[visit_of(table).room].stairs


@pytest.mark.parametrize("data", [b"", cellar()[1][:200], b"Nothing but prose.", b"1. A\n" * 2**19])
async def test_a_broken_or_oversized_file_changes_nothing(table, data):
    await table.referee.is_refused("dungeon import", file=("level.json", data))


async def test_importing_twice_offers_the_next_level_and_joins_the_two(cellar_table):
    table = cellar_table
    await press(table, await table.referee.is_refused("dungeon import", file=cellar()), "Make it level 2")
    assert_walkable([*key_of(table).values(), *key_of(table, 2).values()])
    assert key_of(table)["3"].exit_to(key_of(table, 2)["1"].address).opening == "stairs"
    assert NAME in await table.referee.suggestions("dungeon enter", "dungeon")


async def test_stock_the_rest_says_how_many_rooms_the_dice_filled(table):
    said = await table.referee("dungeon import", file=cellar())
    said, counts = await press(table, said, "Stock the rest"), set()
    while len(counts) < 3 or 0 not in counts:
        rooms = key_of(table).values()
        counts.add(filled := sum(each.has_contents for each in rooms))
        assert f"Of 4 rooms rolled for, the dice filled {filled or 'none'}." in said
        said = await table.referee.press(said, "Reroll")
