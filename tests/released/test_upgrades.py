"""From format version 1 to today's: whole, at a campaign's pace, and in spite of a kill."""

import json
import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.callers import LINK, Scene
from bot.formats import versions
from bot.formats.export import read_export
from bot.play.party.roster import CHARACTERS
from bot.rules.errors import Refusal
from bot.store import schema
from bot.store.files import Unusable
from tests.support.host import ROOT

HERE = Path(__file__).parent
KILLED_AFTER = """
import os, sys
from pathlib import Path
from bot.formats.versions import upgrade
from bot.store import schema

def until_killed(documents, version, left=[int(sys.argv[2])]):
    if not left[0]:
        os._exit(9)
    left[0] -= 1
    upgrade(documents, version)

schema._SECONDS_A_COMMIT = float(sys.argv[3])
schema.migrate(Path(sys.argv[1]), until_killed)
"""


def upgraded(documents):
    stored = {key: json.dumps(each).encode() for key, each in documents.items()}
    versions.upgrade(stored, 1)
    return stored


def as_json(documents):
    return {key: json.loads(each) for key, each in upgraded(documents).items()}


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def with_three_campaigns(released, path):
    shutil.copy(HERE / released, path)
    for campaign in (1, 2):
        query(path, f"INSERT OR IGNORE INTO documents SELECT {campaign}, key, value FROM documents")
    return path


def test_each_migration_after_the_first_has_its_step():
    assert len(schema.migrations()) == versions.current_version()


@pytest.mark.parametrize("released", ["version_1/mid_fight.sqlite", "release_2/mid_crawl.sqlite"])
@pytest.mark.parametrize(("after", "seconds_a_commit"), [(0, 0), (1, 0), (2, 99)])
def test_an_upgrade_that_is_killed_goes_on_to_the_same_end(
    tmp_path, caplog, released, after, seconds_a_commit
):
    whole, killed = (with_three_campaigns(released, tmp_path / name) for name in ("whole.db", "killed.db"))
    before = query(killed, "SELECT * FROM documents")
    with caplog.at_level(logging.INFO):
        schema.migrate(whole, versions.upgrade)
    assert "Upgraded" in caplog.text
    command = [sys.executable, "-c", KILLED_AFTER, killed, str(after), str(seconds_a_commit)]
    assert subprocess.run(command, cwd=ROOT).returncode == 9
    schema.migrate(killed, versions.upgrade)
    assert query(killed, "SELECT * FROM documents") == query(whole, "SELECT * FROM documents") != before
    (backup,) = (tmp_path / "backups").glob("killed*")
    assert query(backup, "SELECT * FROM documents") == before


def test_a_campaign_that_cannot_be_converted_is_named_and_left_as_it_was(tmp_path):
    path = with_three_campaigns("release_2/lairkeeper.sqlite", tmp_path / "lair.db")
    query(path, "REPLACE INTO documents VALUES (2, 'hireling/tom', '[]')")
    before = query(path, "SELECT * FROM documents WHERE campaign = 2")
    with pytest.raises(Unusable, match="campaign 2, hireling/tom"):
        schema.migrate(path, versions.upgrade)
    assert query(path, "SELECT * FROM documents WHERE campaign = 2") == before


def test_characters_of_every_sort_keep_their_owner_and_their_sort_and_namesakes_stay_apart():
    stored = upgraded(
        {
            "character/1": {"name": "1", "listed": True, "player": 7},
            "of-party/3/character/tom": {"name": "Tom", "listed": True, "player": 8, "level": 2},
            "hireling/tom": {"name": "Tom", "score": 7},
            "hireling/chief": {"name": "Chief", "score": 9, "unrevealed": True},
            "secret-hireling/tom": {"name": "Tom", "score": 11, "unrevealed": True, "hireling": True},
            "user-characters/7": {"latest_first": [{"name": "Tom", "level": 3}, {"level": 4}]},
        }
    )
    assert stored.pop("counter/character") == b'{"last":7}'
    characters = [CHARACTERS.decode(each) for each in stored.values()]
    assert [CHARACTERS.key_of(each).path for each in characters] == list(stored)
    assert [
        (each.name, each.player, each.party, each.listed, each.hireling, each.unrevealed)
        for each in characters
    ] == [
        ("1", 7, 0, True, False, False),
        ("Tom", 8, 3, True, False, False),
        ("Chief", 0, 0, False, True, True),
        ("Tom", 0, 0, False, True, False),
        ("Tom", 0, 0, False, True, True),
        ("", 7, 0, False, False, False),
        ("Tom", 7, 0, False, False, False),
    ]
    assert characters[-1].last_played > characters[-2].last_played


def test_the_larger_of_release_1s_counts_stands_unless_a_later_one_has_it():
    assert as_json(
        {
            "meeting-tally/lair/0101/1/1/home/killed": {"in_fight": 3, "on_paper": 5},
            "meeting-tally/lair/0101/1/1/home/fled": {"in_fight": 2},
            "meeting-tally/lair/0101/1/2/home/killed": {"in_fight": 1},
            "losses/lair/0101/1/2/home": {"killed": 4},
        }
    ) == {"losses/lair/0101/1/1/home": {"killed": 5, "fled": 2}, "losses/lair/0101/1/2/home": {"killed": 4}}


def test_a_fight_a_link_and_bare_magic_take_todays_shapes():
    origin = {"kind": "room", "path": ["Pit", "1", "2", "wanderers.1", "orc"]}
    now = as_json(
        {
            "fight/0": {
                "id": 1,
                "tries": [{"who": 'a "tries": b', "feet": 5}],
                "groups": [{"origin": origin}],
            },
            "lair/0101/1": {"hoard": {"magic": ["potion of healing", "a cup: of tea"]}},
        }
    )
    assert now["fight/0"]["attempts"] == [{"who": 'a "tries": b', "feet": 5}]
    assert now["fight/0"]["groups"] == [{"origin": origin | {"kind": "wanderers"}}]
    healing, cup = now["lair/0101/1"]["hoard"]["magic"]
    assert (healing.startswith("potion of healing: "), cup) == (True, "a cup: of tea")
    assert LINK.decode(upgraded({"link": {"campaign": 1, "scene": 2}})["link"]) == Scene(1, 2)


@pytest.mark.parametrize("damaged", ["[]", '{"latest_first":7}', '{"latest_first":[7]}'])
def test_a_damaged_export_of_version_1_is_refused_with_the_cause(damaged):
    export = f'{{"format":"lairkeeper-campaign","version":1,"documents":{{"user-characters/7":{damaged}}}}}'
    with pytest.raises(Refusal, match="user-characters/7 cannot be read"):
        dict(read_export(export.encode()))
