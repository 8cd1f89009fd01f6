"""Doctor, backup, restore and upgrades."""

import io
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.cli import main
from bot.host import upkeep
from bot.host.config import load_config
from bot.host.faults import NEEDS_A_PERSON, Fault
from bot.rules.errors import Refusal
from bot.store import schema
from bot.store.files import Unusable


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def keys(path):
    return [key for (key,) in query(path, "SELECT key FROM documents")]


def damage(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


@contextmanager
def not_as_root():
    """Root may read any file."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.fixture
def database(env_file):
    env_file.write_text("DISCORD_TOKEN=a.b.c")
    path = env_file.with_name("lairkeeper.db")
    schema.migrate(path)
    query(path, "INSERT INTO documents VALUES (1, 'old', '{}')")
    return path


@pytest.fixture
def next_migration(tmp_path, monkeypatch, database):
    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    return schema.MIGRATIONS / "9999_scratch.sql"


def test_the_doctor_passes_a_sound_host_and_never_prints_the_token(database, capsys):
    assert main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert report.count(": OK.") == 4
    assert "1 campaign in 1 document" in report
    assert "a.b.c" not in report


@pytest.mark.parametrize(("typed", "words"), [("", "no quota"), ("2048", "may store 2,048 MiB")])
def test_the_doctor_gives_the_quota(database, capsys, monkeypatch, typed, words):
    monkeypatch.setenv("LAIRKEEPER_SERVER_MIB", typed)
    assert main(["doctor"]) == 0
    assert words in capsys.readouterr().out


def test_the_doctor_reports_every_problem(database, env_file, capsys, monkeypatch):
    def broken_table():
        raise Refusal("In turning, row 2 overlaps at 3.")

    monkeypatch.setattr("bot.host.upkeep.check_shipped_tables", broken_table)
    env_file.write_text("")
    damage(database)
    assert main(["doctor"]) == NEEDS_A_PERSON
    report = capsys.readouterr().out
    assert all(words in report for words in ("DISCORD_TOKEN is not set", "row 2 overlaps", "is damaged"))


def test_the_doctor_and_a_backup_make_no_database(env_file, capsys):
    main(["doctor"])
    assert "The first run will make" in capsys.readouterr().out
    assert main(["backup"]) == NEEDS_A_PERSON
    assert list(env_file.parent.iterdir()) == [env_file]


def test_a_backup_holds_what_is_still_in_the_write_ahead_log_and_overwrites_nothing(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as running:
        running.execute("INSERT INTO documents VALUES (1, 'recent', '{}')")
        assert main(["backup"]) == main(["backup"]) == 0
    backups = list(database.with_name("backups").iterdir())
    assert [keys(backup) for backup in backups] == [["old", "recent"]] * 2
    assert main(["backup", str(database)]) == NEEDS_A_PERSON


def test_a_restore_keeps_what_it_replaces(database):
    main(["backup", "copy.db"])
    query(database, "INSERT INTO documents VALUES (1, 'recent', '{}')")
    assert main(["restore", "copy.db"]) == 0
    (kept,) = database.parent.glob("backups/*before-restore.db")
    assert (keys(database), keys(kept)) == (["old"], ["old", "recent"])


def test_a_damaged_database_can_be_replaced_but_not_restored_from(database):
    main(["backup", "good.db"])
    damage(database)
    shutil.copy(database, "bad.db")
    assert main(["restore", "good.db"]) == 0
    for unfit in ("bad.db", "missing.db", ".env"):
        assert main(["restore", unfit]) == NEEDS_A_PERSON
    assert keys(database) == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="needs file modes")
@pytest.mark.parametrize("closed", ["in", "in/copy.db"])
def test_a_backup_that_this_user_may_not_read_is_named(database, closed):
    main(["backup", "in/copy.db"])
    config = load_config()
    for folder in (".", "in"):
        Path(folder).chmod(0o755)
    Path(closed).chmod(0)
    with not_as_root(), pytest.raises(Fault, match=r"may not read in/copy.db.\n.*restore - < FILE") as fault:
        upkeep.restore(config, Path("in/copy.db"))
    Path(closed).chmod(0o700)
    assert fault.value.code == NEEDS_A_PERSON


@pytest.mark.parametrize(("length", "code"), [(None, 0), (6000, NEEDS_A_PERSON), (0, NEEDS_A_PERSON)])
def test_a_backup_on_standard_input_is_restored_only_if_whole(database, monkeypatch, length, code):
    main(["backup", "copy.db"])
    query(database, "UPDATE documents SET key = 'recent'")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("copy.db").read_bytes()[:length])))
    assert main(["restore", "-"]) == code
    assert keys(database) == ["recent" if code else "old"]
    assert not list(database.parent.glob("*restoring*"))


def test_an_upgrade_is_backed_up_first_and_only_once(database, next_migration):
    before = schema.version_of(database)
    next_migration.write_text("UPDATE documents SET key = 'new'")
    schema.migrate(database)
    schema.migrate(database)
    (backup,) = database.with_name("backups").iterdir()
    assert (keys(backup), schema.version_of(backup)) == (["old"], before)
    assert (keys(database), schema.version_of(database)) == (["new"], before + 1)


def test_an_upgrade_that_fails_changes_nothing(database, next_migration):
    before = schema.version_of(database)
    next_migration.write_text("DELETE FROM documents; DELETE FROM nowhere")
    with pytest.raises(Unusable, match="Nothing is lost"):
        schema.migrate(database)
    assert (keys(database), schema.version_of(database)) == (["old"], before)


@pytest.mark.parametrize("kind", ["newer", "another program's", "text"])
async def test_a_file_that_this_release_must_not_use_is_refused_untouched(host, kind):
    if kind == "newer":
        schema.migrate(host.database)
        host.query("PRAGMA user_version = 9999")
    elif kind == "text":
        host.database.write_text("My campaign notes\n" * 100)
    else:
        host.query("CREATE TABLE recipes (name)")
    before = host.database.read_bytes()
    code, output = await host.lairkeeper("run")
    assert code == NEEDS_A_PERSON
    assert ("newer release" if kind == "newer" else "not a Lairkeeper database") in output
    assert len(output.splitlines()) == 2
    assert host.database.read_bytes() == before
