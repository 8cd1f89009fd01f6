"""A campaign out to a file and back in, and out of existence."""

import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.export import read_export
from bot.play.atlas.documents import HEXES
from bot.rules import limits
from bot.rules.atlas.ground import TERRAINS, Hex
from bot.rules.errors import Refusal
from bot.rules.grid import Coord
from tests.support.campaigns import play_a_little_of_everything


async def exported(table):
    said = await table.referee("campaign export")
    assert said.private
    return said.attachments[0].filename, await said.file()


async def another_campaign(table):
    channel = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=channel)
    return channel


def on_disk(table):
    return b"".join(
        path.read_bytes() for path in table.database.parent.glob("test.db*") if path.suffix != ".lock"
    )


async def test_export_then_import_gives_an_equal_campaign_whose_fight_goes_on(table):
    await play_a_little_of_everything(table)
    elsewhere = await another_campaign(table)
    said = await table.referee("campaign import", file=await exported(table), where=elsewhere)
    assert "is imported" in said
    assert table.snapshot(elsewhere) == table.snapshot()
    table.dice.queue(6, 6, 2, 2)
    assert "flee" in (await table.player("turn", where=elsewhere)).verdict


async def test_a_campaign_at_the_hex_limit_travels_gzipped(table):
    async with table.arranging() as game:
        for number in range(limits.MAP_HEXES):
            at = Coord(*divmod(number, 200))
            game.put(HEXES.at(at), Hex(at=at, terrain=TERRAINS[number % 8], note=f"Note {number}"))
    name, data = await exported(table)
    assert name == "campaign.json.gz"
    elsewhere = await another_campaign(table)
    assert "20,000 hexes" in await table.referee("campaign import", file=(name, data), where=elsewhere)
    assert table.snapshot(elsewhere) == table.snapshot()


async def test_the_gazetteer_tells_of_every_place_and_keeps_notes_as_text(table):
    await play_a_little_of_everything(table)
    gazetteer = (await (await table.referee("campaign export")).file(1)).decode()
    for words in (
        "### Dún Éadan (0505): woods",
        "The Dark",
        "## Castle Blackmoor",
        "#### Crypt: 3 wights",
        "Ten",
    ):
        assert words in gazetteer
    assert r"\# Owls \& \*\*such\*\*" in gazetteer


async def test_importing_over_content_asks_first_and_can_be_undone(table):
    await table.referee("hex set", hex="0101", terrain="woods")
    file, first = await exported(table), table.snapshot()
    await table.referee("hex set", hex="0202", terrain="swamp")
    second = table.snapshot()
    question = await table.referee.is_refused("campaign import", file=file)
    await table.referee.press(question, "Replace it")
    assert table.snapshot() == first
    await table.referee("undo")
    assert table.snapshot() == second


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_an_export_saved_again_by_an_editor_imports_the_same(table, encoding):
    await table.referee("hex set", hex="0101", terrain="woods", name="Dún")
    _, data = await exported(table)
    saved = json.dumps(json.loads(data), indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    elsewhere = await another_campaign(table)
    await table.referee("campaign import", file=("copy.txt", saved), where=elsewhere)
    assert table.snapshot(elsewhere) == table.snapshot()


def export_of(documents, version=1):
    return json.dumps({"format": "lairkeeper-campaign", "version": version, "documents": documents}).encode()


HEX = {"hex/0101": {"at": [1, 1], "terrain": "open"}}
LAIR = {"id": 1, "at": [1, 1], "creature": "orc", "population": 3, "strength": 3}


async def test_a_bad_export_is_refused_with_its_cause(table):
    for data, cause in [
        (b"1-3 Orc", "not a file from `/campaign export`"),
        (export_of(HEX)[:-9], "cut short"),
        (gzip.compress(export_of(HEX))[:-9], "cut short"),
        (export_of(HEX, version=99), "upgrade"),
        (export_of({"seat": {"referees": [1]}}), "seat is nothing"),
        (export_of({"hex/0101": {"at": [1, 1], "terrain": "lava"}}), "hex/0101 cannot be read"),
        (export_of({"lair/0101/1": LAIR}), "needs hex/0101"),
        (export_of({"hex/0202": HEX["hex/0101"]}), "belongs at hex/0101"),
        (export_of({**HEX, "lair/0101/1": LAIR}), "counter/lair"),
        (export_of({"party": {"at": [-3, 1]}}), "party cannot be read"),
        (export_of({"settings": {"chosen": {"hex-miles": "7"}}}), "hex-miles"),
    ]:
        assert cause in await table.referee.is_refused("campaign import", file=("campaign.json", data))


def test_a_packed_file_that_would_expand_past_the_limit_is_refused():
    spaces = gzip.compress(b" " * 2**20)
    with pytest.raises(Refusal, match="32 MiB"):
        dict(read_export(gzip.compress(export_of({})) + spaces * 10_000))


@given(st.binary(), st.integers(0, 120), st.booleans())
def test_any_bytes_give_documents_or_a_refusal(noise, place, packed):
    data = export_of(HEX)[:place] + noise + export_of(HEX)[place:]
    with suppress(Refusal):
        assert all(
            isinstance(value, bytes)
            for value in dict(read_export(gzip.compress(data) if packed else data)).values()
        )


async def test_players_cannot_export_import_or_delete(table):
    await table.player.is_refused("campaign export")
    await table.player.is_refused("campaign delete")
    assert "referee" in await table.player.is_refused("campaign import", file=("c.json", export_of({})))


async def test_delete_asks_first_and_leaves_nothing_on_disk(table):
    elsewhere = await another_campaign(table)
    await table.referee("hex set", hex="0101", terrain="open", name="Kept Place", where=elsewhere)
    turned = await play_a_little_of_everything(table)
    assert "Dún Éadan".encode() in on_disk(table)
    question = await table.referee.is_refused("campaign delete")
    assert not (await table.referee.press(question, "Delete it for good")).private
    assert table.snapshot() == {}
    assert "Dún Éadan".encode() not in on_disk(table)
    assert b"Kept Place" in on_disk(table)
    assert "has gone" in await table.player.press(turned, "Turn again")
    assert "Nothing in the log" in await table.player("log")


async def test_forget_me_leaves_no_trace_of_a_player_and_spares_the_rest(table):
    await table.referee("campaign referee", user=table.player.actor)
    await table.referee("campaign referee", user=table.player.actor, change="remove")
    await play_a_little_of_everything(table)
    await table.player("roll", dice="d6")
    await table.referee("fight hit", group="ghoul", kills=1)
    for command in ("status", "log", "undo"):
        await table.referee(command)
    question = await table.player.is_refused("campaign forget-me")
    assert (await table.player.press(question, "Forget me")).private
    for trace in (str(table.player.id).encode(), table.player.id.to_bytes(8), b"Cleo", "Ælfgifu".encode()):
        assert trace not in on_disk(table)
    assert "Dún Éadan" in await table.referee("log", search="Éadan")
    assert "7 ghouls" in await table.referee("status")


async def test_the_only_referee_keeps_the_seat_when_forgotten_and_a_co_referee_leaves_it(table):
    forgotten = await table.referee.press(await table.referee("campaign forget-me"), "Forget me")
    assert "only referee" in forgotten
    await table.referee("campaign referee", user=table.player.actor)
    assert not (await table.player.press(await table.player("campaign forget-me"), "Forget me")).private
    await table.player.is_refused("campaign settings")


async def test_a_key_with_a_very_long_wandering_list_is_exported_and_imported(table):
    wanderers = "\n".join(f"{number}. {'狼' * 1_200}" for number in range(1, 310))
    key = f"1. Hall. Door to 2.\n2. Den.\nWandering monsters:\n{wanderers}"
    await table.referee("dungeon import", file=("key.txt", key.encode()))
    assert max(len(each.encode()) for each in table.snapshot().values()) > limits.DOCUMENT_BYTES
    export = await (await table.referee("campaign export")).file()
    elsewhere = await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    await table.referee("campaign import", file=("campaign.json.gz", export), where=elsewhere)
    assert table.snapshot(elsewhere) == table.snapshot()


async def test_play_cannot_make_a_document_that_an_import_would_refuse(table, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1_000)
    monkeypatch.setattr(HEXES, "most_bytes", 1_000)
    assert "limit" in await table.referee.is_refused("hex set", hex="0101", terrain="open", note="owl " * 400)


async def test_an_export_past_the_hosts_limit_names_the_setting_that_allows_it(table, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_MIB", 1)
    table.env.bot.export_mib = 1
    await table.referee("table import", file=("omens.txt", (b"crow " * 40 + b"\n") * 6_000))
    exported = await table.referee("campaign export")
    assert "`LAIRKEEPER_EXPORT_MIB` to 2" in exported
    file, elsewhere = ("campaign.json.gz", await exported.file()), await table.add_channel("elsewhere")
    await table.referee("campaign start", where=elsewhere)
    for where in (elsewhere, table.channel):
        assert "LAIRKEEPER_EXPORT_MIB" in await table.referee.is_refused(
            "campaign import", file=file, where=where
        )
    table.env.bot.export_mib = 2
    await table.referee("campaign import", file=file, where=elsewhere)
    assert table.snapshot(elsewhere) == table.snapshot()
