"""Undo, the log, and buttons that outlive their process."""

from bot.engine.actions import REFEREES_ONLY


async def set_miles(table, miles, **where):
    return await table.referee("campaign settings", option="hex-miles", value=miles, **where)


async def test_undo_restores_exactly_and_names_the_change(table):
    snapshots = []
    for miles in ("6", "5"):
        snapshots.append(table.snapshot())
        await set_miles(table, miles)
    for miles in ("5", "6"):
        said = await table.referee("undo")
        assert f"hex-miles is now {miles}" in said
        assert said.private
        assert table.snapshot() == snapshots.pop()


async def test_undo_refuses_what_a_later_change_depends_on(table):
    await set_miles(table, "6")
    await set_miles(table, "5", where=await table.add_thread("elsewhere"))
    assert "depends on it" in await table.referee.is_refused("undo")


async def test_undo_goes_fifty_deep(table):
    for number in range(51):
        await set_miles(table, "56"[number % 2])
    for _ in range(50):
        assert "Undone" in await table.referee("undo")
    assert "50" in await table.referee.is_refused("undo")


async def test_a_player_cannot_undo_the_referees_change(table):
    await set_miles(table, "6")
    assert "nothing of yours" in await table.player.is_refused("undo")


async def test_the_log_brings_back_a_result_whose_buttons_work_a_week_and_a_restart_later(table):
    await table.referee("roll", dice="d6", label="trap door", show="referee")
    for _ in range(9):
        await table.player("roll", dice="d6")
    await table.wait(7 * 24 * 3600)
    await table.restart()
    assert "trap door" in await table.referee.press(await table.referee("log"), "Older")
    recalled = await table.referee.choose(await table.referee("log", search="TRAP"), "trap door")
    assert not (await table.referee.press(recalled, "Reveal")).private
    assert "done already" in await table.referee.press(recalled, "Reveal")


async def test_a_players_log_has_only_what_was_public_where_it_is_asked(table):
    thread = await table.add_thread("aside")
    await table.referee("roll", dice="d6", label="secret", show="referee")
    await table.referee("roll", dice="d6", label="whisper", where=thread)
    await table.referee("roll", dice="d6", label="open")
    log = await table.player("log")
    assert ("open" in log, "whisper" in log, "secret" in log) == (True, False, False)
    assert "Nothing in the log" in await table.player("log", search="secret")


async def test_a_referees_log_opens_nothing_once_they_have_lost_the_seat(table):
    await table.player("roll", dice="d6", label="open")
    log = await table.referee("log")
    await table.referee("campaign referee", user=table.player.actor)
    await table.player("campaign referee", user=table.referee.actor, change="remove")
    assert REFEREES_ONLY in await table.referee.choose(log, "open")


async def test_a_retry_after_a_refused_reply_gets_the_same_roll(table):
    table.dice.queue(17, 3)
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert not (await table.player.actor.slash(table.channel, "roll", dice="d20")).acknowledged
    await table.restart()
    assert "**17**" in await table.player("roll", dice="d20")
    assert "**3**" in await table.player("roll", dice="d20")


async def test_a_search_of_the_log_goes_by_folded_words_past_many_entries(table):
    await table.player("morale", who="Élodie Straße a_b", score=12)
    for _ in range(55):
        await table.player("roll", dice="d6")
    for search in ("élodie", "ELODIE", "strasse", "elodie holds", "a_b"):
        assert (await table.player("log", search=search)).choices, search
        assert not (await table.player("log", search=f"{search} zeppelin")).choices
