from msgspec.structs import replace

from bot.play.atlas.dungeons import ROOMS


async def test_the_referee_writes_a_room_under_any_label(table, key):
    asked = await table.referee.is_refused(
        "room set", room="North Hall", monster="2 ogres, 10 goblins", treasure="A tin crown"
    )
    await table.referee.press(asked, "Add it to the key")
    said = await table.referee("room show", room="north hal")
    assert said.verdict == "**Room North Hall: 2 ogres and 10 goblins, with treasure**"
    assert "Did you mean North Hall?" in await table.referee.is_refused("room clear", room="South Hall")
    await table.referee("room set", room="north hall", monster="wight", count=3, treasure="none")
    assert (await table.referee("room set", room="North Hall", count=1)).verdict.endswith("now: 1 wight**")
    await table.referee("room clear", room="North Hall", what="everything")
    assert key()["North Hall"].bare


async def test_entering_a_room_that_is_not_there_offers_to_stock_it(table, key):
    asked = await table.referee.is_refused("room enter", room="7")
    await table.referee.press(await table.referee.press(asked, "Stock it and go in"), "Next room")
    assert [label for label, room in key().items() if room.entered] == ["7", "8"]


async def test_doors_go_both_ways_and_between_levels(table, stock, key):
    await stock(1, level=2), await stock(3, level=1)
    said = await table.referee("room link", room="1", to="1", to_level=2, door="locked")
    assert said.verdict == "**Room 1: a door to 1 on level 2 (locked).**"
    below = await table.referee.choose(said, "level 2")
    assert below.verdict.startswith("**Room 1: 1 ogre")
    assert "stairs up to 1 on level 1 (locked" in below
    await table.referee("room link", room="1", to="1", to_level=1, door="none")
    assert not key(1)["1"].exits + key(2)["1"].exits


async def test_players_learn_only_what_their_characters_see(table, stock):
    await stock(4, treasure=True, room="Vault", dungeon="Tonisborg")
    await stock(1), await stock(1)
    await table.referee("room link", room="Vault", to="1", door="secret")
    await table.referee("room link", room="Vault", to="2", door="locked")
    await table.referee("room set", room="Vault", note="Trapdoor", dressing="Wet straw")
    seen = await table.referee.press(await table.referee("room enter", room="Vault"), "Reveal")
    assert seen.text.startswith("**You see 4 ogres")
    assert seen.text.endswith("Wet straw.\nWays out: door.")
    await table.player.is_refused("room show", room="1")
    for command in ("room list", "explore", "stock again", "status", "log"):
        await table.player(command)
    assert not await table.player.suggestions("room show", "room")
    assert not await table.player.suggestions("room show", "dungeon")
    screen = table.seen_by(table.player)
    assert not [word for word in ("Vault", "Tonisborg", "Trapdoor", "points", "gp") if word in screen]


async def test_the_referees_words_stay_text_in_chat_and_in_the_file(table, stock):
    await stock(1, room="*x*", dungeon="../<b>")
    await table.referee("room set", room="*x*", note="[a](b) &amp;\n# big\n---\n    code\n1) one")
    said = await table.referee("room list")
    assert r"**\*x\*** 1 ogre · \[a\](b)" in said
    assert said.attachments[0].filename == "b-level-1.md"
    filed = [line for line in (await said.file()).decode().splitlines() if line]
    assert filed[:2] == [r"# Level 1 of ../\<b\>", r"## \*x\*: 1 ogre"]
    assert filed[3:8] == [r"Note: \[a\](b) \&amp;", r"\# big", r"\---", "code", r"1\) one"]


async def test_a_result_on_paper_updates_the_room_and_the_recap(table, stock, key):
    said = await stock(5, treasure=True)
    await stock(1), await stock(2)
    await table.referee("room link", room="1", to="3")
    gold = key()["1"].hoard.value
    assert "only 5" in await table.referee.press(said, "Record result", killed="6")
    assert "records nothing" in await table.referee.press(said, "Record result")
    result = await table.referee.press(said, "Record result", killed="2", fled="the rest", looted=True)
    assert result.verdict == "**Recorded: 2 ogres killed, 3 ogres fled, treasure looted.**"
    assert "They run for room 3, next door (2 ogres)." in result
    assert f"Experience: {gold:,}" in result
    assert [room.head_count for room in key().values()] == [0, 1, 5]
    assert f"1 room entered · killed 2 ogres · looted {gold:,} gp" in await table.referee("status")


async def test_a_fight_updates_its_room_and_a_break_says_where_they_run(table, stock, key):
    said = await stock(4)
    table.dice.queue(6, 6)
    await table.referee("stock room")
    await stock(2), await stock(9)
    await table.referee("room link", room="1", to="2")
    await table.referee("room link", room="2", to="4", door="secret")
    await table.referee.press(said, "Start fight")
    table.dice.queue(6, 6)
    broken = await table.referee("fight hit", kills=1)
    assert "room 4, 2 doors away" in broken
    assert "9 ogres" in broken
    assert "room 3" not in broken
    assert sum(room.head_count for room in key().values()) == 14
    await table.referee("undo")
    assert [room.head_count for room in key().values()] == [4, 0, 2, 9]


async def test_restocking_alters_only_emptied_rooms_that_are_not_written_or_locked(table, key):
    await table.referee("stock level", level=3, rooms=200)
    fates = [{}, {"note": "Mine"}, {"authored": True}, {"locked": True}]
    async with table.arranging() as game:
        for number, room in enumerate(list(key(3).values())[:160]):
            room = room if number % 5 == 4 else room.vacated()
            game.save(ROOMS, replace(room, emptied=True, **fates[number % 4]))
    before = key(3)
    await table.referee("stock again")
    changed = [(before[label], room) for label, room in key(3).items() if room != before[label]]
    assert len(changed) > 10
    for was, now in changed:
        assert int(was.label) in range(1, 161, 4)
        assert not was.occupied
        assert was.hoard in (None, now.hoard)


async def test_status_recaps_the_last_visit_and_restocks_by_the_levels_method(table):
    table.dice.queue(1, 4, 1, 4, 6)
    await table.referee("stock level", level=1, rooms=1, method="1d10x15")
    await table.referee.press(await table.referee("room enter", room="1"), "Record result", killed="all")
    await table.wait(30 * 24 * 60 * 60)
    status = await table.referee("status")
    assert "room 1, level 1 of The Dungeon\n1 room entered · killed 17 orcs" in status
    table.dice.queue(6, 6, 1, 1, 1, 1, 2, 6)
    nothing = await table.referee.press(status, "Restock")
    assert "0 of 1 emptied room changed" in nothing
    assert "Restock" not in (await table.referee("status")).buttons
    assert "**1** 6 goblins" in await table.referee("stock again")


async def test_bad_room_commands_are_refused(table, stock):
    await stock(1)
    for command, options, cause in [
        ("room show", {"room": "2"}, "no room “2”"),
        ("room show", {"room": "1", "level": 0}, "from 1 to 50"),
        ("room show", {"room": "1", "dungeon": "Moria"}, "no dungeon"),
        ("room list", {"level": 2}, "no rooms yet"),
        ("room enter", {"room": "1", "monster": "orc"}, "no points waiting"),
        ("room set", {"room": "1"}, "what to change"),
        ("room set", {"room": "1", "monster": "jabberwock"}, "no creature"),
        ("room set", {"room": "1", "count": -1}, "from 0 to 10,000"),
        ("room set", {"room": "1", "note": "x" * 2_001}, "at most 2,000"),
        ("room clear", {"room": "1", "what": "treasure"}, "no treasure"),
        ("room set", {"room": "1", "monster": ","}, "names no monster"),
        ("room link", {"room": "1", "to": "1"}, "two different"),
        ("room link", {"room": "1", "to": "9"}, "no room “9”"),
    ]:
        assert cause in await table.referee.is_refused(command, **options)


async def test_several_doors_are_linked_at_once_or_not_at_all(table, key):
    await table.referee("stock level", level=1, rooms=5)
    assert "no room “9”" in await table.referee.is_refused("room link", room="1", to="2, 9")
    said = await table.referee("room link", room="1", to="2, 3,5,")
    assert said.verdict == "**Room 1: doors to 2, 3, 5.**"
    assert [len(room.exits) for room in key().values()] == [3, 1, 1, 0, 1]


async def test_with_no_known_doors_they_arrive_nearby_and_the_referee_may_pick_another_room(
    table, stock, key
):
    said = await stock(3)
    for _ in range(5):
        await stock(1)
    await table.referee.press(said, "Start fight")
    broken = await table.referee("morale", roll=12)
    assert "They run for room 2 (1 ogre). The way is a guess" in broken
    assert [room.head_count for room in key().values()] == [0, 4, 1, 1, 1, 1]
    picked = await table.referee.choose(broken, "room 5")
    assert [room.head_count for room in key().values()] == [0, 1, 1, 1, 4, 1]
    await table.referee.choose(broken, "room 5")
    await table.referee.choose(await table.referee.choose(picked, "clean away"), "room 6")
    assert [room.head_count for room in key().values()] == [0, 1, 1, 1, 1, 4]
