"""Seats, places and settings."""


async def test_a_referees_command_offers_the_empty_seat_and_then_runs(fresh_table):
    table = fresh_table
    offer = await table.referee("campaign settings", option="hex-miles", value="6")
    assert offer.private
    result = await table.referee.press(offer, "Be the referee")
    (announcement,) = result.earlier
    assert "is now the referee" in announcement
    assert not announcement.private
    assert "hex-miles is now 6" in result
    assert result.private
    assert "done already" in await table.referee.press(offer, "Be the referee")


async def test_a_taken_seat_refuses_players(table):
    assert "referee" in await table.player.is_refused("campaign settings")
    assert "already has a referee" in await table.player.is_refused("campaign start")
    assert "Manage Channels" in await table.player.is_refused("campaign referee", user=table.player.actor)


async def test_co_referees_and_reassigning_the_seat(table):
    added = await table.referee("campaign referee", user=table.player.actor)
    assert not added.private
    panel = await table.player("campaign settings")
    assert "Campaign settings" in panel
    keeper = await table.add_person("Keeper", manages_channels=True)
    await keeper("campaign referee", user=keeper.actor, change="replace")
    await table.referee.is_refused("campaign settings")
    assert "Only this campaign's referee" in await table.player.choose(panel, "hex-miles")
    assert "at least one" in await keeper.is_refused("campaign referee", user=keeper.actor, change="remove")
    assert "final" in await keeper.is_refused("undo")


async def test_a_thread_plays_its_parents_campaign_and_a_sibling_does_not(table):
    category = table.env.guild.create_category("games")
    thread, sibling = await table.add_thread("crypt"), await table.add_channel("other", category=category)
    await table.referee("campaign settings", option="hex-miles", value="6", where=thread)
    assert "hex-miles: **6**" in await table.referee("campaign settings")
    assert "has none yet" in await table.referee("campaign settings", where=sibling)


async def test_a_thread_can_start_a_campaign_of_its_own(table):
    thread = await table.add_thread("side game")
    await table.referee("campaign settings", option="hex-miles", value="6")
    await table.player("campaign start", where=thread)
    assert "at their defaults" in await table.player("campaign settings", where=thread)
    await table.player.is_refused("campaign settings")


async def test_only_its_referee_links_a_channel_to_a_campaign(table):
    dice = await table.add_channel("dice")
    assert "Only that campaign's referee" in await table.player(
        "campaign link", channel=table.channel, where=dice
    )
    assert not (await table.referee("campaign link", channel=table.channel, where=dice)).private
    await table.referee("campaign settings", option="hex-miles", value="5", where=dice)
    assert "hex-miles: **5**" in await table.referee("campaign settings")
    assert "Unlink" in await table.player("campaign start", where=dice)
    await table.referee("campaign link", where=dice)
    assert "has none yet" in await table.referee("campaign settings", where=dice)


async def test_a_direct_message_is_a_campaign_whose_user_referees(table):
    assert "Campaign settings" in await table.player.in_private("campaign settings")


async def test_the_panel_changes_an_option_in_place(table):
    panel = await table.referee("campaign settings")
    changed = await table.referee.choose(await table.referee.choose(panel, "Table"), "player-undo → off")
    assert changed.message.id == panel.message.id
    assert "player-undo: **off**" in changed
    assert await table.referee.suggestions("campaign settings", "value", option="hex-miles") == [
        "10",
        "6",
        "5",
    ]
    assert "10, 6 or 5" in await table.referee.is_refused("campaign settings", option="hex-miles", value="7")
