"""The crawl: doors, time, traps and monsters. A door sticks on a 1 of d3, and wanderers come on a 6."""

import random

import pytest
from msgspec.structs import replace

from bot.play.atlas.dungeons import known_room
from bot.play.fight.state import current_fight
from bot.play.party.haul import haul_of
from bot.play.party.roster import living
from bot.play.situation.clock import days_passed
from bot.play.situation.place import situation_of
from bot.rules.dungeon.rooms import Address, Cache, Trap
from bot.rules.treasure.hoards import Hoard
from tests.dungeon.support import NAME, change, key_of, press, torch_of, visit_of

PIT = Trap("a pit", "The dust is unbroken", "The floor tips under {who}", "1d6", "stone")


@pytest.fixture
async def inside(cellar_table):
    return cellar_table, await cellar_table.referee("dungeon enter")


async def test_a_turn_passes_for_each_120_feet_and_burns_the_torch(inside):
    table, said = inside
    said = await press(table, said, "to room 2", 2)
    said = await press(table, said, "to room 1")
    assert (visit_of(table).turns, torch_of(table)) == (0, 6)
    await press(table, said, "to room 2", 1)
    assert (visit_of(table).room, visit_of(table).turns, torch_of(table)) == ("2", 1, 5)
    assert days_passed(table.game()) > 0


async def test_an_old_message_cannot_move_the_party_twice(inside):
    table, first = inside
    await press(table, first, "to room 2", 2)
    before = table.snapshot()
    for label in ("to room 2", "Search", "Reveal"):
        assert "moved on" in await press(table, first, label)
    assert table.snapshot() == before


@pytest.mark.parametrize(("heaves", "surprised"), [((1,), True), ((6, 2), False)])
async def test_a_failed_force_gives_up_surprise(inside, heaves, surprised):
    table, said = inside
    await table.referee("room set", room="2", monster="2 orcs")
    stuck = await press(table, said, "to room 2", 1)
    assert visit_of(table).room == "1"
    await press(table, stuck, "Force", *heaves, 6, 1)
    meeting = situation_of(table.game()).meeting
    assert (visit_of(table).room, meeting.surprise.monsters, visit_of(table).turns) == ("2", surprised, 0)
    assert meeting.feet <= 30
    assert meeting.reaction


async def test_a_lock_takes_a_thief_or_an_axe_and_a_wandering_check(inside):
    table, said = inside
    await table.player("character add", name="Odo", **{"class": "fighter"})
    locked = await press(table, await press(table, said, "to room 2", 2), "to room 3")
    assert "Pick the lock" not in locked.buttons
    met = await press(table, locked, "Break it down", 6)
    assert situation_of(table.game()).meeting.foes
    await press(table, met, "Go on")
    assert visit_of(table).room == "3"
    for _ in range(3):
        await table.referee.undo()
    await table.player("character add", name="Wat", **{"class": "thief"})
    await press(table, await press(table, await table.referee("status"), "to room 3"), "Pick the lock", 15)
    assert visit_of(table).room == "3"


async def test_a_key_that_is_found_opens_its_door(inside):
    table, said = inside
    room = key_of(table)["2"]
    exits = tuple(replace(way, key_in="2") if way.is_locked else way for way in room.exits)
    await change(table, "2", exits=exits, key="a tin key, on a nail")
    found = await press(table, await press(table, said, "to room 2", 2), "Search", 1)
    assert "tin key" in found
    assert "key fits" in await press(table, found, "to room 3")


@pytest.mark.parametrize(
    ("role", "face", "found"), [("fighter", 2, True), ("fighter", 3, False), ("elf", 4, True)]
)
async def test_a_search_takes_a_turn_and_may_find_a_secret_door(inside, role, face, found):
    table, said = inside
    await table.player("character add", name="Odo", **{"class": role})
    assert "secret" not in await press(table, said, "Reveal")
    searched = await press(table, said, "Search", face, 1)
    assert any(each.startswith("North secret door") for each in searched.choices) == found
    assert visit_of(table).turns == 1


@pytest.mark.parametrize(
    ("monster", "face", "heard"), [("orc", 1, True), ("orc", 2, False), ("zombie", 1, False)]
)
async def test_listening_is_free_and_the_undead_are_silent(inside, monster, face, heard):
    table, said = inside
    await table.referee("room set", room="2", monster=monster)
    told = await press(table, await press(table, said, "Listen", face), "Reveal")
    assert ("east door" in told, monster in told, visit_of(table).turns) == (heard, False, 0)


async def test_a_trap_has_a_sign_springs_once_and_takes_hit_points(cellar_table):
    table = cellar_table
    await table.player("character add", name="Odo", hp=8)
    await change(table, "1", trap=PIT)
    said = await table.referee("dungeon enter")
    seen = await press(table, said, "Reveal")
    assert (PIT.sign in seen, "pit" in seen) == (True, False)
    sprung = await press(table, said, "to room 2", 2, 2, 5, 1)
    assert (visit_of(table).room, living(table.game())[0].left) == ("1", 3)
    assert "tips under Odo" in await press(table, sprung, "Reveal")
    await press(table, sprung, "Go on")
    assert (visit_of(table).room, living(table.game())[0].left) == ("2", 3)


async def test_a_trap_that_the_players_spot_is_never_rolled_for(cellar_table):
    table = cellar_table
    await change(table, "1", trap=PIT)
    spotted = await press(table, await table.referee("dungeon enter"), "They spot the trap")
    assert "trap springs" not in await press(table, spotted, "to room 2", 2)


async def test_hidden_treasure_is_found_by_a_search_and_looted_once(cellar_table):
    table = cellar_table
    await change(table, "1", hoard=Hoard(value=90), cache=Cache("hidden", "under a slab"))
    said = await table.referee("dungeon enter")
    assert "Loot" not in said.moves
    assert "slab" not in await press(table, said, "Reveal")
    found = await press(table, said, "Search", 6, 1)
    status = await table.referee("status")
    await press(table, found, "Loot")
    assert "already" in await press(table, status, "Loot")
    assert haul_of(table.game()).gold == 90


async def test_time_stops_when_the_torch_goes_out(inside):
    table, said = inside
    for _ in range(5):
        said = await press(table, said, "Rest", 1)
    for to, faces in (("2", (2,)), ("1", ()), ("2", (1,))):
        said = await press(table, said, f"to room {to}", *faces)
    assert (visit_of(table).room, torch_of(table)) == ("1", 0)
    assert (await press(table, said, "Search")).buttons == ["Light a torch", "Go on in the dark"]
    await press(table, said, "Light a torch")
    assert (visit_of(table).room, visit_of(table).turns, torch_of(table)) == ("2", 6, 6)


async def test_a_fight_holds_the_party_and_then_takes_a_turn(inside):
    table, said = inside
    await table.referee("room set", room="2", monster="1 ogre", treasure="50 gp")
    met = await press(table, said, "to room 2", 2, 1, 6)
    panel = await press(table, met, "Start fight")
    (group,) = current_fight(table.game()).in_sight
    assert group.surprised == "party"
    assert "in a fight" in await press(table, met, "to room 1")
    looted = await press(table, await press(table, panel, "Kill one"), "Loot")
    await press(table, looted, "Go on", 1)
    await press(table, looted, "Go on")
    assert (visit_of(table).turns, haul_of(table.game()).gold) == (1, 50)


async def test_a_party_that_flees_is_back_in_the_room_that_it_came_from(inside):
    table, said = inside
    await table.referee("room set", room="2", monster="3 zombies")
    panel = await press(table, await press(table, said, "to room 2", 2), "Start fight")
    table.dice.queue(1, sides=6)
    await press(table, panel, "Flee")
    assert (visit_of(table).room, key_of(table)["2"].head_count) == ("1", 3)


@pytest.mark.parametrize(("beyond", "refuge"), [("4 goblins", "4"), ("4 ghouls", "2")])
async def test_broken_monsters_run_to_friends_and_never_to_strangers_or_past_a_lock(
    cellar_table, beyond, refuge
):
    table = cellar_table
    for room, monster in {"1": "3 orcs", "3": "9 orcs", "4": beyond}.items():
        await table.referee("room set", room=room, monster=monster)
    await press(table, await table.referee("dungeon enter"), "Start fight")
    await table.referee("morale", who="orcs", roll=12)
    assert key_of(table)["1"].ran_to.label == refuge


@pytest.mark.parametrize(
    ("monster", "threat"),
    [("3 orcs", ""), ("4 orcs", "dangerous"), ("6 orcs", "deadly"), ("1 wight", "deadly")],
)
async def test_danger_is_marked_for_the_referee_with_a_sign_for_the_players(cellar_table, monster, threat):
    table = cellar_table
    assert "for this party" not in await table.referee("room set", room="2", monster=monster)
    await table.player("character add", name="Odo", level=3)
    said = await table.referee("dungeon enter")
    seen = await press(table, said, "Reveal")
    assert (f"({monster}, {threat})" if threat else f"({monster})") in said
    assert ("By the east door" in seen, monster.split()[1] in seen) == (bool(threat), False)


async def test_stairs_roll_the_next_level_and_leaving_walks_all_the_way_back(cellar_table):
    table = cellar_table
    await table.referee("room link", room="2", to="3", door="open")
    said = await press(table, await table.referee("dungeon enter"), "to room 2", 2)
    said = await press(table, said, "to room 3", 2)
    said = await press(table, said, "Stairs down")
    while visit_of(table).level == 1:
        said = await press(table, said, "Go on")
    assert key_of(table, 2)[visit_of(table).room].exit_to(Address(1, "3"))
    table.dice.queue(*[1] * 4, sides=6)
    turns = visit_of(table).turns
    await press(table, said, "Leave the dungeon")
    last = situation_of(table.game()).last_visit
    assert (visit_of(table), last.room) == (None, "1")
    assert last.turns > turns


async def test_hand_linked_rooms_take_a_turn_each(table):
    for room in ("Hall", "Crypt"):
        await table.referee.press(
            await table.referee("room set", room=room, note="Bare"), "Add it to the key"
        )
    await table.referee("room link", room="Crypt", to="Hall")
    await press(table, await table.referee("dungeon enter"), "to room Hall", 2, 1)
    assert (visit_of(table).room, visit_of(table).turns) == ("Hall", 1)


async def test_the_room_is_still_there_tomorrow_and_after_a_restart(inside):
    table, said = inside
    await press(table, said, "to room 2", 2)
    await table.wait(24 * 3600)
    await table.restart()
    assert "Room 2" in await table.referee("dungeon enter")
    await press(table, await table.referee("status"), "to room 1")
    assert visit_of(table).room == "1"


async def test_the_players_map_depends_on_nothing_that_they_have_not_seen(inside):
    table, said = inside
    await press(table, said, "to room 2", 2)
    picture = await (await table.player("map")).file()
    await table.referee("room set", room="2", monster="9 orcs", treasure="A crown")
    await table.referee("room link", room="1", to="4", door="none")
    await table.referee("room link", room="2", to="3", door="secret")
    await change(table, "3", trap=PIT, space=key_of(table)["4"].space)
    await table.referee("dungeon generate", level=2)
    assert await (await table.player("map")).file() == picture
    preview = await table.referee("dungeon map", view="players")
    assert preview.private
    assert await (await press(table, preview, "Post it")).file() == picture
    assert await (await table.referee("map")).file() != picture


async def test_each_party_maps_for_itself_until_they_share(inside):
    table, said = inside
    await press(table, await press(table, said, "They find the secret door"), "to room 4")
    thread = await table.add_thread("hawks")
    await table.referee("campaign party", name="Hawks", where=thread)
    met = await table.referee("dungeon enter", dungeon=NAME, where=thread)
    assert not known_room(table.game(thread), NAME, Address(1, "1")).exit_to(Address(1, "4"))
    assert len(met.buttons) <= 5
    await press(
        table, met, next(each for each in (*met.buttons, *met.choices) if each.startswith("Share maps"))
    )
    assert known_room(table.game(thread), NAME, Address(1, "4"))


@pytest.mark.parametrize("seed", range(3))
async def test_ten_rooms_and_a_fight_are_played_with_one_typed_command(table, seed):
    table.dice.random, fights = random.Random(seed), 0
    said = await table.referee("dungeon enter")
    for _ in range(200):
        if len(visit_of(table).entered) >= 10 and fights:
            return
        assert len(said.buttons) <= 5
        urgent = ("Light a torch", "Force", "Pick the lock", "Kill one", "Start fight", "Loot", "Go on")
        label = next((each for start in urgent for each in said.buttons if each.startswith(start)), None)
        untried = [each for each in said.choices if " to " in each and not each.endswith((")", "…"))]
        untried = [each for each in untried if not each.startswith("They")]
        if not (label or untried) and "Go back to…" in said.choices:
            said = await press(table, said, "Go back to…")
            untried = said.choices or ["Stairs down"]
        fights += label == "Start fight"
        said = await press(table, said, label or untried[0])
    pytest.fail("the party got nowhere")
