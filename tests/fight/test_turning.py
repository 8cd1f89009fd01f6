from tests.support.fights import add_house_creatures

HOURS = 3600


async def test_a_turn_needs_no_set_up(fresh_table):
    fresh_table.dice.queue(4, 5, 1, 3)
    said = await fresh_table.player("turn", undead="Ghouls", level=2, count=7)
    assert not said.private
    assert said.text == (
        "**Cleo repels 4 of 7 ghouls.** They stay 10 ft from Cleo this round, but can attack anyone else.\n"
        "Round 1 · 2d6 (4, 5) = 9, needed 9 (28%)\n"
        "-# 2d6 (1, 3) = 4 affected"
    )
    assert said.buttons == ["Turn again", "Next round"]


async def test_two_repels_a_restart_and_the_old_button_routs_them(table):
    first = await table.player("turn", undead="ghoul", level=4, count=2)
    second = await table.player.press(first, "Turn again")
    assert "2 repelled two rounds running: once more and they flee" in second
    assert "done already" in await table.player.press(first, "Turn again")
    await table.restart()
    third = await table.player.press(second, "Turn again")
    assert third.verdict == "**Cleo repels both ghouls, and they flee.**"
    assert "That fight is over" in await table.player.press(second, "Next round")

    assert "the 2 that had gone are back" in await table.player.press(third, "A round was skipped")
    status = await table.player("status")
    assert "round 4" in status
    assert "2 ghouls · Cleo holds 2 at 10 ft\n" in status


async def test_each_verdict(table):
    for undead, level, verdict in [
        ("zombie", 1, "Cleo fails to turn the zombie."),
        ("wight", 1, "Cleo has no effect on the wight."),
        ("specter", 7, "Cleo fails to turn the spectre."),
        ("skeleton", 4, "Cleo destroys the skeleton."),
        ("mummy", 7, "Cleo repels the mummy.** It stays 35 ft from Cleo this round, which shelters everyone"),
    ]:
        assert verdict in await table.player("turn", undead=undead, level=level, count=1, roll=2)
    said = await table.player("turn", undead="zombie", level=1, roll=8, modifier=1)
    assert "2d6 = 8 (entered), +1 makes 9, needed 9 (42%)" in said


async def test_channels_and_threads_do_not_mix(table):
    thread, sibling = await table.add_thread("side"), await table.add_channel("other")
    await table.player("turn", undead="ghoul", level=4, count=2)
    assert "Round 1" in await table.player("turn", undead="ghoul", count=2, where=thread)
    assert "level" in await table.player.is_refused("turn", undead="ghoul", where=sibling)
    assert "Round 1" in await table.player("turn", undead="ghoul", level=4, where=sibling)
    assert "Round 2" in await table.player("turn")


async def test_turn_again_is_for_the_pressers_own_cleric(table):
    bea = await table.add_person("Bea")
    mine = await table.player("turn", undead="ghoul", level=4, count=2, cleric="**x @everyone")
    assert r"**\*\*x @everyone repels" in mine
    assert "/turn level:3" in await bea.press(mine, "Turn again")
    await bea("turn", level=5)
    assert "Round 1" in await table.player("turn", cleric="Aldo", level=1, roll=2)
    hers = await bea.press(mine, "Turn again")
    assert "Bea repels" in hers
    assert "Round 2 · no roll needed at level 4" in await table.player.press(mine, "Turn again")
    assert await table.player.suggestions("turn", "cleric") == ["**x @everyone", "Aldo"]


async def test_an_unknown_number(table):
    table.dice.queue(3, 4, 2, 2, 1, 2)
    assert "repels up to 7 ghouls" in await table.player("turn", undead="ghoul", level=4)
    await table.player("turn")
    said = await table.player("turn")
    assert "repels up to 3 ghouls, and they flee" in said
    assert "Do any remain?" in said
    assert "No ghouls remain" in await table.player.press(said, "None remain")
    await table.player("undo")
    assert "both ghouls" in await table.player("turn", count=2)


async def test_of_an_unknown_number_those_who_flee_are_up_to_so_many(table):
    table.dice.queue(1, 2, 1, 2, 2, 2)
    for _ in range(3):
        said = await table.player("turn", undead="ghoul", level=4)
    assert "repels up to 4 ghouls, and up to 3 flee.** Any held off stay 10 ft" in said


async def test_a_different_count_offers_a_new_fight(table):
    await table.player("turn", undead="ghoul", level=4, count=2)
    said = await table.player("turn", undead="ghoul", count=1)
    assert "I count 2 here, not 1" in said
    fresh = await table.player.press(said, "New fight")
    assert "repels the ghoul" in fresh
    assert "Round 1" in fresh
    assert "That fight is over" in await table.player.press(said, "Turn again")


async def test_rounds_by_hand(table):
    await table.referee("campaign settings", option="rounds", value="manual")
    said = await table.player("turn", undead="ghoul", level=4, count=2)
    assert "already tried in round 1" in await table.player.is_refused("turn")
    begun = await table.player.press(said, "Next round")
    again = await table.player.press(begun, "Turn again")
    assert "two rounds running" in again
    assert "A round was skipped" not in again.buttons
    assert "Round 3 begins" in await table.referee("fight round")
    assert "this is round 3" in await table.player.press(again, "Next round")
    await table.referee("fight round")
    assert "flee" not in await table.player("turn")


async def test_an_idle_fight_asks_unless_it_is_played_by_post(table):
    said = await table.player("turn", undead="ghoul", level=4, count=2)
    await table.wait(7 * 24 * HOURS)
    asked = await table.player.press(said, "Turn again")
    assert asked.private
    second = await table.player.press(asked, "Same fight")
    assert "Round 2" in second
    third = await table.player.press(second, "Next round")
    assert "Round 3" in third
    await table.player.press(third, "Next round")  # a round with no try, or the next would rout them
    await table.wait(4 * 24 * HOURS)
    assert "Round 4" in await table.player("turn")  # once is enough, for a game that moves so slowly
    await table.wait(6 * 24 * HOURS)
    assert "Round 1" in await table.player.press(await table.player("turn", count=2), "New fight")
    await table.referee("campaign settings", option="play-by-post", value="on")
    await table.wait(13 * HOURS)
    assert "Round 2" in await table.player("turn")


async def test_a_player_undoes_their_own_try(table):
    said = await table.player("turn", undead="ghoul", level=4, count=2)
    before = table.snapshot()
    await table.player.press(said, "Turn again")
    assert not (await table.player("undo")).private
    assert table.snapshot() == before
    assert "Round 2" in await table.player.press(said, "Turn again")


async def test_wards(table):
    said = await table.player("ward", item="mirror", who="Tom", roll=12)
    assert "Tom fails to ward off the vampire with a mirror" in said
    assert "(entered), needed 12 (55% to fail)" in said
    assert "Choose garlic, mirror, cross or silver" in await table.player.is_refused("ward", item="parsley")
    await table.player.is_refused("ward", item="garlic", roll=21)
    table.dice.queue(11, 11, 11)
    assert "Tom repels one vampire" in await table.player.press(said, "Ward again")
    assert "only a ward" in await table.player("turn", level=5, cleric="Tom")
    assert "it flees" in await table.player("ward", item="a silver dagger")


async def test_the_settings_reach_the_rules(table):
    await table.referee("campaign settings", option="save-symbol", value="on")
    table.dice.queue(16, 15)
    said = await table.player("turn", undead="ghoul", level=4, count=2, symbol="wooden")
    assert "repels 1 of 2 ghouls" in said
    assert "1 of 2 saved (16, 15), needing 16" in said
    await table.referee("campaign settings", option="turning", value="bx")
    table.dice.queue(1, 2)
    said = await table.player("turn")
    assert said.verdict == "**Cleo turns 1 of 2 ghouls, and it flees.**"
    assert "= 3 Hit Dice" in said


async def test_house_undead_are_turned_and_warded_but_never_listed_to_players(table):
    await add_house_creatures(
        table, {"name": "bone hound", "hd": 3, "morale": 12, "undead": "hd", "banes": "salt"}
    )
    assert await table.player.suggestions("turn", "undead", "bone") == []
    assert await table.player.suggestions("ward", "item", "sa") == []
    assert await table.player.suggestions("morale", "who", "bone h") == []
    assert "bone hound" not in await table.player.is_refused("turn", undead="bone houn", level=4)
    assert "bone hound" not in await table.player.is_refused("morale", who="bone houn")
    assert await table.referee.suggestions("turn", "undead", "bone") == ["bone hound"]
    await table.referee("fight add", monster="bone hound", count=1)
    assert "needed 7" in await table.player("turn", undead="bone hound", level=4, count=1)
    assert "no effect" in await table.player("ward", item="garlic")
    assert "repels the bone hound with salt" in await table.player("ward", item="salt", roll=15)


async def test_bad_input_says_what_would_work(table):
    for options, words in [
        ({"undead": "orc", "level": 3}, "Orcs are not undead. Choose skeleton"),
        ({"undead": "ghoul", "level": 0}, "from 1 to 99"),
        ({"undead": "ghoul"}, "level:3"),
        ({"level": 3}, "undead:ghoul"),
        ({"undead": "ghoul", "level": 9, "roll": 13}, "from 2 to 12"),
        ({"undead": "ghoul", "level": 3, "count": 10_001}, "from 1 to 10,000"),
        ({"undead": "ghoul", "level": 3, "modifier": 99}, "from -10 to 10"),
        ({"undead": "ghoul", "level": 3, "cleric": "x" * 81}, "80 characters"),
    ]:
        assert words in await table.player.is_refused("turn", **options)
