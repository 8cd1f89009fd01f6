import asyncio
import sqlite3

import pytest

from bot.engine.game import COUNTERS
from bot.store.database import Bounds, Store
from bot.store.entries import Change, Entry, pack

MANY = [Change(f"thing/{number}", None, b'{"text":"%b"}' % (b"x" * 1000)) for number in range(1000)]


def entry(entry_id, kind="change"):
    return Entry(entry_id, 1, 1, 1, 0, kind, None, None, None, False, b"{}", b"{}", b"[]", b"[]")


@pytest.fixture
async def store(tmp_path):
    store = await Store.open(tmp_path / "store.db", Bounds(5, 2**26))
    yield store
    await store.close()


async def test_documents_come_back_byte_for_byte(store):
    text = '{"name":"Éowyn\'s \\"lair\\" \\u0000 🐉; DROP TABLE journal","days":0.30000000000000004}'.encode()
    await store.commit(entry(1), pack([Change("lair/1", None, text)]))
    assert store.reader.document(1, "lair/1") == text
    assert store.reader.document(2, "lair/1") is None
    assert list(store.reader.changes(entry(1))) == [Change("lair/1", None, text)]


async def test_a_repeated_id_changes_nothing(store):
    await store.commit(entry(1), pack([Change("a", None, b"{}")]))
    with pytest.raises(sqlite3.IntegrityError):
        await store.commit(entry(1), pack([Change("a", b"{}", None)]))
    assert store.reader.document(1, "a") == b"{}"


async def test_simultaneous_commits_are_each_whole_or_refused(store):
    def commit(number, entry_id):
        return store.commit(entry(entry_id), pack([Change(f"thing/{number}", None, b"{}")]))

    # The last repeats an id, and takes those that share its write down with it.
    results = await asyncio.gather(*(commit(n, n % 39) for n in range(40)), return_exceptions=True)
    assert isinstance(results[-1], sqlite3.IntegrityError)
    assert results[0] is results[1] is None
    assert [bool(store.reader.document(1, f"thing/{n}")) for n in range(40)] == [not each for each in results]
    await commit(40, 40)
    assert store.reader.entry(40)


async def test_a_large_commit_is_written_in_parts(store):
    assert len(pack(MANY)) > 1
    await store.commit(entry(1), pack(MANY))
    assert store.reader.count(1, "thing") == len(MANY)
    assert list(store.reader.changes(entry(1))) == MANY


@pytest.mark.parametrize(
    ("fails_at", "documents"),
    [("INSERT ON journal", 0), ("DELETE ON unapplied_parts WHEN OLD.number = 2", 1000)],
)
async def test_a_large_commit_that_is_cut_short_is_whole_or_absent_at_the_next_start(
    store, fails_at, documents
):
    other = sqlite3.connect(store.path, isolation_level=None)
    other.execute(f"CREATE TRIGGER fault BEFORE {fails_at} BEGIN SELECT RAISE(ABORT, 'cut short'); END")
    try:
        await store.commit(entry(1), pack(MANY))
    except sqlite3.IntegrityError:
        assert not documents
    other.execute("DROP TRIGGER fault")
    reopened = await Store.open(store.path, Bounds(5, 2**26))
    assert reopened.reader.count(1, "thing") == documents
    assert bool(other.execute("SELECT count(*) FROM parts").fetchone()[0]) == bool(documents)
    other.close()
    await reopened.close()


async def test_the_journal_keeps_only_its_latest_entries(store):
    await store.commit(entry(1), pack(MANY))
    for number in range(2, 101):
        await store.commit(entry(number), pack([]))
    assert [each.id for each in store.reader.latest(1, ["change"], 100)] == [100, 99, 98, 97, 96]
    assert not list(store.reader.changes(entry(1)))
    assert store.reader.count(1, "thing") == len(MANY)


async def test_what_is_derived_is_made_again_after_a_write_at_or_beneath_its_key(table):
    game, made = table.game(), []

    def count():
        return game.derived(COUNTERS.at(), "count", lambda: made.append(1) or game.count(COUNTERS.at()))

    before = count()
    assert (count(), game.get_once(COUNTERS.at("omen")), len(made)) == (before, None, 1)
    game.new_id("omen")
    assert (count(), game.get_once(COUNTERS.at("omen")).last, len(made)) == (before + 1, 1, 2)
