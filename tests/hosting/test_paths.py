"""The names that SQLite is given for a database."""

import os
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from bot.store import schema
from bot.store.files import open_read_only, read_only_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\My lair.db"), "file:////nas/games/My%20lair.db"),
        (PureWindowsPath(r"C:\Users\Zoë\lair.db"), "file:///C:/Users/Zo%C3%AB/lair.db"),
        (PurePosixPath("/srv/100%?#.db"), "file:///srv/100%25%3F%23.db"),
    ],
)
def test_the_whole_name_is_in_the_path_of_the_uri(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"


@pytest.mark.skipif(os.name == "nt", reason="it would look for a real server")
def test_sqlite_accepts_the_uri_of_a_share(tmp_path):
    schema.migrate(path := tmp_path / "lair.db")
    # Elsewhere than on Windows two slashes are the root, so this share is a local file.
    share = PureWindowsPath(f"/{path}")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(share), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM documents").fetchone() == (0,)


def test_an_awkward_name_is_opened_and_cannot_be_written(tmp_path):
    schema.migrate(path := tmp_path / "Zoë's #1 %20.db")
    with open_read_only(path) as connection, pytest.raises(sqlite3.OperationalError, match="readonly"):
        connection.execute("DELETE FROM documents")
