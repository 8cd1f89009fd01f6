"""What each released version stored and offered still works. Never edit or remake its files."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from bot.engine.documents import shelf_of
from bot.engine.replies import Record, decode_record
from bot.play.situation import fight_in_sight
from tests.evenings.support import Evening
from tests.party.support import roster
from tests.released.evening import play_an_evening
from tests.released.make import offered, stored_schema
from tests.released.schema import breaks

RELEASES = [Path(__file__).with_name(name) for name in ("version_1", "release_2", "release_3")]
RELEASE_1, RELEASE_2, RELEASE_3 = RELEASES  # of format versions 1, 1 and 2
# What the step to version 2 converts, which test_upgrades.py covers. Requests are not kept at all.
CONVERTED = (
    "fight.tries",
    "town",
    "link",
    "meeting-tally",
    "hireling",
    "secret-hireling",
    "user-characters",
    "visit",
    "lights",
    "sighting",
)
RESHAPED = ("request ", "document fight.attempts", *(f"document {each}" for each in CONVERTED))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def version(request):
    return request.param


async def open_database(table, version, name="lairkeeper.sqlite"):
    table.database = shutil.copy(version / name, table.database.with_name("released.db"))
    await table.restart()


def holds_all_of(new, old):
    if isinstance(old, dict):
        return all(
            holds_all_of(new[field], value) if field in new else not value for field, value in old.items()
        )
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds_all_of, new, old))
    return new == old


async def test_all_that_was_offered_still_is(fresh_table, version):
    released = json.loads((version / "offered.json").read_text("utf-8"))
    assert {line for line in released if not line.startswith("request ")} <= set(offered(fresh_table))


def test_all_that_it_could_store_is_read_as_it_was_meant(version):
    released = json.loads((version / "schema.json").read_text("utf-8"))
    reshaped = () if version == RELEASE_3 else RESHAPED
    stored = {path: fact for path, fact in released.items() if not path.startswith(reshaped)}
    today = {path: fact for path, fact in stored_schema().items() if not path.startswith(reshaped)}
    assert list(breaks(stored, today)) == []


async def test_its_database_opens_whole(fresh_table, version):
    await open_database(fresh_table, version)
    game = fresh_table.game()
    released = json.loads((version / "campaign.json").read_text("utf-8"))["documents"]
    converted = ("counter",) if version == RELEASE_3 else (*CONVERTED, "character", "counter")
    unconverted = {path for path in released if not any(each in path for each in converted)}
    assert unconverted <= fresh_table.snapshot().keys()
    for path, stored in fresh_table.snapshot().items():
        assert holds_all_of(
            json.loads(msgspec.json.encode(shelf_of(path).decode(stored))), json.loads(stored)
        ), path
    entries = list(game.reader.every_entry(game.campaign))
    assert len(entries) > 20
    for record in (decode_record(entry.outcome) for entry in entries):
        assert record.part(record.first_part) or record == Record()  # as a scene set by a test leaves it


async def test_its_export_imports_as_the_same_campaign(fresh_table, version):
    table = fresh_table
    await open_database(table, version)
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    export = ("campaign.json", (version / "campaign.json").read_bytes())
    assert "is imported" in await table.referee("campaign import", file=export, where=elsewhere)
    imported, opened = (
        {path: shelf_of(path).decode(stored) for path, stored in table.snapshot(where).items()}
        for where in (elsewhere, table.channel)
    )
    imported.pop("unlinked", None)
    # The same referee sits in both, and what ties a campaign to its channels stays behind.
    assert imported == {path: opened[path] for path in opened if shelf_of(path).portable or path == "seat"}
    assert "The Dark" in await table.referee("lair list", where=elsewhere)


async def test_all_that_is_new_works_on_a_campaign_of_release_1(fresh_table):
    table = fresh_table
    await open_database(table, RELEASE_1)
    await table.referee("campaign settings", option="play-by-post", value="on")
    await table.referee("fight end")
    assert "want" in await table.referee("lair show", lair="0505/11")
    key = await table.referee("room list", dungeon="Castle Blackmoor", level=3)
    assert (await table.referee.press(key, "Draw a map")).attachments
    assert "Exits:" in await table.referee("dungeon enter", dungeon="Castle Blackmoor")
    await table.referee("fight add", monster="orc", count=2)
    await play_an_evening(table)


async def test_a_campaign_of_release_1_is_one_party_whose_cleric_and_hireling_can_join_the_roster(
    fresh_table,
):
    table = fresh_table
    await open_database(table, RELEASE_1)
    before = table.snapshot()
    assert "1 party" in await table.referee("campaign party")
    assert (table.snapshot(), roster(table)) == (before, {})
    for name in await table.player.suggestions("character add", "name"):
        await table.player("character add", name=name)
    assert [(each.level, each.score) for each in roster(table).values()] == [(3, None), (None, 8)]


@pytest.mark.parametrize("kept_as", ["database", "export"])
async def test_a_fight_under_the_bot_of_release_3_goes_on(fresh_table, kept_as):
    table, export = fresh_table, (RELEASE_3 / "under_the_bot.json").read_bytes()
    if kept_as == "database":
        await open_database(table, RELEASE_3, "under_the_bot.sqlite")
    else:
        await table.player("campaign start")
        await table.player("campaign import", file=("campaign.json", export))
    stored = {path: json.loads(each) for path, each in table.snapshot().items()}
    released = {path: each for path, each in json.loads(export)["documents"].items() if "counter" not in path}
    assert holds_all_of(stored, released)
    assert (table.game().bot_referees, bool(fight_in_sight(table.game()))) == (True, True)

    evening = Evening(table, table.player)
    evening.pause = 13 * 3600  # it is played by post, and the other player has gone
    await evening.type(table.player, "play")
    for _ in range(30):
        await evening.fight_a_round()
    assert fight_in_sight(table.game()) is None
