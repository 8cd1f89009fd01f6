"""Several parties in one world."""

import pytest

from bot.engine import Shelf
from bot.engine.documents import FIRST_PARTY
from bot.play.atlas.known_map import known_hex, known_lair
from bot.play.dungeon.making import HELD_KEYS, HeldKey
from bot.play.fight.state import current_fight
from bot.play.party.haul import haul_of
from bot.play.party.roster import party_size
from bot.play.situation.clock import pass_time, today
from bot.play.situation.place import JOURNEY, Journey, party_of
from bot.rules import limits
from bot.rules.grid import Coord
from tests.lairs.scenes import arrange, lairs_of
from tests.party.support import bring_home, roster, thread_with_party


async def let_pass(table, days, where=None):
    async with table.arranging(where) as game:
        pass_time(game, days, "search")


async def players_map(table, where=None):
    return await (await table.player("map", where=where)).file()


async def raid(table, kills, where=None):
    met = await table.referee.press(await table.referee("lair show", lair="trolls", where=where), "Approach")
    await table.referee.press(met, "Reveal")
    await table.referee.press(met, "Record result", killed=str(kills), looted=True)


async def test_a_party_has_its_own_place_date_lights_and_fight(table, hawks):
    await table.referee("party", hex="0505")
    await table.referee("party", hex="2020", where=hawks)
    before = (await table.player("status")).text
    await table.referee("travel", to="north", where=hawks)
    await table.player("torch", where=hawks)
    await table.referee("fight add", monster="orc", count=3, where=hawks)
    assert (await table.player("status")).text == before
    assert today(table.game()) == 0 < today(table.game(hawks))
    assert party_of(table.game()).at == Coord(5, 5)


async def test_a_thread_with_no_party_plays_its_channels(table, hawks):
    aside = await table.add_thread("aside")
    await table.referee("party", hex="0505", where=aside)
    assert (party_of(table.game()).at, party_of(table.game(hawks)).at) == (Coord(5, 5), None)


async def test_a_linked_channel_can_share_a_threads_party(table, hawks):
    linked = await table.add_channel("tuesdays")
    await table.referee("campaign link", channel=table.channel, where=linked)
    await table.referee("campaign party", name="hawks", where=linked)
    await table.player("character add", name="Odo", where=linked)
    await table.referee("fight add", monster="orc", count=3, where=linked)
    assert (list(roster(table, hawks)), roster(table)) == (["Odo"], {})
    assert current_fight(table.game(hawks))
    assert not current_fight(table.game())


async def test_two_parties_a_month_apart_raid_one_lair_and_learn_nothing_of_each_others_map(table, hawks):
    await arrange(table, {"bands": ()})
    await table.referee("party", hex="0304")
    await table.referee("party", hex="0909", where=hawks)
    await let_pass(table, 30, hawks)
    hawks_map = await players_map(table, hawks)

    await raid(table, 4)
    assert await players_map(table, hawks) == hawks_map
    assert "troll" not in table.seen_by(table.player, hawks)
    assert not known_lair(table.game(hawks), lairs_of(table)[0])

    await table.referee("party", hex="0304", where=hawks)
    met = await table.referee.press(await table.referee("lair show", lair="trolls", where=hawks), "Approach")
    assert "6 trolls" in met
    await table.referee.press(met, "Reveal")
    await table.referee.press(met, "Record result", killed="all")
    assert (haul_of(table.game()).gold, haul_of(table.game(hawks)).gold) == (7_777, 0)
    assert known_lair(table.game(hawks), lairs_of(table)[0]).cleared
    assert not known_lair(table.game(), lairs_of(table)[0]).cleared
    assert not known_hex(table.game(), Coord(9, 9))


async def test_a_party_that_meets_its_own_future_can_skip_ahead_once(table, hawks):
    await arrange(table, {"bands": ()})
    await let_pass(table, 30, hawks)
    await raid(table, 4, hawks)
    shown = await table.referee("lair show", lair="trolls")
    assert "30 days in this party's future" in shown
    skipped = await table.referee.press(shown, "Skip ahead")
    assert (skipped.private, today(table.game()), today(table.game(hawks))) == (True, 30, 30)
    assert "Skip ahead" not in (await table.referee("lair show", lair="trolls")).buttons


async def test_a_new_party_starts_on_the_latest_date(table, hawks):
    await let_pass(table, 12, hawks)
    assert today(table.game(await thread_with_party(table, "Owls"))) == 12


async def test_parties_that_meet_can_share_maps(table, hawks):
    await table.referee("party", hex="0505")
    await table.referee("party", hex="0909", where=hawks)
    met = await table.referee("party", hex="0505", where=hawks)
    assert "Main party" not in table.seen_by(table.player, hawks)
    await table.referee.press(met, "Share maps")
    assert known_hex(table.game(), Coord(9, 9))


async def test_the_referees_map_shows_every_party(table, hawks):
    await table.referee("hex generate", hex="0505", radius=2)
    await table.referee("party", hex="0505")
    alone = await (await table.referee("map")).file()
    await table.referee("party", hex="0506", where=hawks)
    assert await (await table.referee("map")).file() != alone


async def test_creatures_in_one_partys_fight_cannot_join_anothers(table, hawks):
    await arrange(table, {"bands": ()})
    here, there = [
        await table.referee.press(await table.referee("lair show", lair="trolls", where=where), "Approach")
        for where in (None, hawks)
    ]
    await table.referee.press(here, "Start fight")
    before = table.snapshot()
    assert "another party" in await table.referee.press(there, "Start fight")
    assert "another party" in await table.referee.press(there, "Record result", killed="2")
    assert table.snapshot() == before


async def test_undo_is_blocked_only_by_play_on_the_same_thing(table, hawks):
    await arrange(table, {"bands": ()})
    await table.referee("party", hex="0505")
    await table.referee("haul", add="300 gp")
    await table.referee("party", hex="2020", where=hawks)
    await table.referee("travel", to="north", where=hawks)
    await bring_home(table, 50, hawks)
    await table.referee.undo()
    await table.referee.undo()
    assert (haul_of(table.game()).gold, party_of(table.game()).at) == (0, None)
    await table.referee("lair set", lair="trolls", population=8)
    await table.referee("lair set", lair="trolls", population=5, where=hawks)
    await table.referee.is_refused("undo")


@pytest.mark.parametrize("press", ["Rejoin Main party", "Disband"])
async def test_nothing_is_lost_when_two_parties_become_one(table, hawks, press):
    for where, name, at, gold in ((None, "Odo", "0505", 300), (hawks, "Ada", "0909", 45)):
        await table.player("character add", name=name, where=where)
        await table.referee("party", hex=at, where=where)
        await table.referee("haul", add=f"{gold} gp and {name}'s key", where=where)
    await let_pass(table, 9, hawks)
    before = table.snapshot()
    asked = await table.referee.press(await table.referee("campaign party", where=hawks), press)
    assert table.snapshot() == before
    await table.referee.press(asked, press.split()[0])
    for game in (table.game(), table.game(hawks)):
        assert (list(game.parties), today(game), party_size(game)) == ([FIRST_PARTY], 9, 2)
        assert (haul_of(game).gold, len(haul_of(game).things)) == (345, 2)
        assert known_hex(game, Coord(5, 5))
        assert known_hex(game, Coord(9, 9))
    assert not [path for path in table.snapshot() if path.startswith("of-party/")]
    await table.referee.undo(where=hawks)
    assert table.snapshot() == before


async def test_parties_do_not_rejoin_in_a_fight(table, hawks):
    await table.referee("fight add", monster="orc", count=3, where=hawks)
    before = table.snapshot()
    assert "in a fight" in await table.referee.press(await table.referee("campaign party"), "Rejoin Hawks")
    assert table.snapshot() == before


async def test_a_party_is_renamed_unless_the_name_is_taken(table, hawks):
    listed = await table.referee("campaign party", where=hawks)
    assert "is taken" in await table.referee.press(listed, "Rename", name="main PARTY")
    await table.referee.press(listed, "Rename", name="Owls")
    assert list(table.game().parties.values()) == ["Main party", "Owls"]
    await table.referee.is_refused("campaign party", name="Owls", where=hawks)
    await table.referee.is_refused("campaign party", name="Owls")
    await table.player.is_refused("campaign party", name="Mine", where=hawks)


async def test_a_button_is_refused_once_its_channel_plays_another_party(table, hawks):
    panel = await table.referee("haul", add="300 gp", where=hawks)
    await table.referee("campaign party", name="Main party", where=hawks)
    await table.referee("haul", add="5 gp")
    before = table.snapshot()
    assert (await table.referee.press(panel, "Go home")).private
    assert table.snapshot() == before


async def test_an_export_carries_every_party_and_the_import_says_how_to_reattach(table, hawks):
    await table.player("character add", name="Ada", where=hawks)
    await table.referee("party", hex="0909", where=hawks)
    await table.referee("fight add", monster="orc", count=3, where=hawks)
    export = await table.referee("campaign export")
    assert b"Hawks" in await export.file(1)
    elsewhere, linked = await table.add_channel("elsewhere"), await table.add_channel("linked")
    await table.referee("campaign start", where=elsewhere)
    said = await table.referee("campaign import", file=("c.json", await export.file()), where=elsewhere)
    assert "`/campaign party name:Hawks`" in said
    carried = {path: each for path, each in table.snapshot().items() if not path.startswith("party-channel/")}
    assert table.snapshot(elsewhere).items() >= carried.items()
    assert table.snapshot(elsewhere).keys() - carried.keys() == {"unlinked"}
    await table.referee("campaign link", channel=elsewhere, where=linked)
    await table.referee("campaign party", name="Hawks", where=linked)
    assert (await table.player("status", where=linked)).text == (
        await table.player("status", where=hawks)
    ).text


async def test_ordinary_commands_read_no_more_with_the_most_parties_than_with_two(table, hawks):
    async def queries_made():
        queries, reader = [], table.env.bot.store.reader
        before = table.snapshot()
        reader._connection.set_trace_callback(queries.append)
        await table.player("turn", undead="ghoul", level=3, count=7, roll=9, where=hawks)
        await table.player("morale", who="Tom", score=8, roll=2, where=hawks)
        await table.referee("room show", room="1", where=hawks)
        await table.referee("lair show", lair="trolls", where=hawks)
        reader._connection.set_trace_callback(None)
        while table.snapshot() != before:
            await table.referee.undo(where=hawks)
        return len(queries)

    await arrange(table)
    await table.referee("stock room", room="1", monster="orc", points=7, where=hawks)
    with_two = await queries_made()
    for number in range(limits.PARTIES - 2):
        await table.referee("party", hex="0304", where=await thread_with_party(table, f"Company {number}"))
    assert await queries_made() == with_two
    too_many = await table.add_thread("one more")
    assert "at most 25" in await table.referee.is_refused("campaign party", name="Zed", where=too_many)


async def test_a_party_that_rejoins_brings_its_keys_and_its_home(table):
    hawks = await thread_with_party(table, "Hawks")
    key = HeldKey("The Dungeon", 1, "3")
    async with table.arranging(hawks) as game:
        game.save(HELD_KEYS, key)
        game.save(JOURNEY, Journey(home=Coord(3, 4)))
    async with table.arranging() as game:
        game.save(JOURNEY, Journey(mode="mounted"))
    asked = await table.referee.choose(await table.referee("campaign party"), "Rejoin")
    await table.referee.press(asked, "Rejoin")
    game = table.game()
    assert game.all(HELD_KEYS.at()) == [key]
    assert game.get(JOURNEY.at()) == Journey(mode="mounted", home=Coord(3, 4))


def test_a_partys_shelf_must_say_how_it_merges():
    with pytest.raises(TypeError, match="merge"):
        Shelf("banner", HeldKey, owner="party")


@pytest.mark.parametrize("comes_back", [True, False], ids=["deleted first", "its party is not in the export"])
async def test_a_thread_that_lost_its_party_to_an_import_is_not_shown_the_first(table, comes_back):
    await table.referee("world create")
    before = ("campaign.json", await (await table.referee("campaign export")).file())
    hawks = await thread_with_party(table, "Hawks")
    if comes_back:
        export = ("campaign.json", await (await table.referee("campaign export")).file())
        await table.referee.press(await table.referee("campaign delete"), "Delete it for good")
        await table.referee("campaign start")
        await table.referee("campaign import", file=export)
    else:
        await table.referee.press(await table.referee("campaign import", file=before), "Replace it")
    for command in ("map", "status", "character list", "haul"):
        assert "/campaign party" in await table.player.is_refused(command, where=hawks)
    assert not await table.player.suggestions("map", "hex", where=hawks)
    assert not (await table.player("roll", dice="d6", where=hawks)).private
    assert "Main party" in await table.referee("campaign party", where=hawks)
    assert (await table.player("map", where=await table.add_thread("new"))).attachments
    await table.referee("campaign party", name="Hawks" if comes_back else "Main party", where=hawks)
    assert bool((await table.player("map", where=hawks)).attachments) != comes_back
