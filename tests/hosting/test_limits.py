"""Each limit, through the real process: a request at it is done, and one past it is refused by name."""

from bot.chat.dispatcher import APOLOGY
from tests.support.loopback import Upload


def rows(count):
    return Upload("omens.txt", "".join(f"Omen of {number} crows\n" for number in range(count)).encode())


def table_file(size):
    return Upload("omens.txt", rows(100).data.ljust(size))


def hexes(count):
    return Upload("map.txt", "\n".join(f"{n % 200:03}.{n // 200:03}, open" for n in range(count)).encode())


# The limit, how a refusal words it, the command, and its options for a given size.
LIMITS = [
    (1_000, "1,000", "roll", lambda n: {"dice": f"{n}d6"}),
    (10_000, "10,000", "roll", lambda n: {"dice": f"d{n}"}),
    (200, "200", "roll", lambda n: {"dice": "d6" + "+1".rjust(n - 2)}),
    (80, "80", "turn", lambda n: {"undead": "ghouls", "level": 3, "cleric": "C" * n}),
    (2_000, "2,000", "hex set", lambda n: {"hex": "0304", "terrain": "open", "note": "n" * n}),
    (10_000, "10,000", "fight add", lambda n: {"monster": "orcs", "count": n}),
    (50, "50", "stock room", lambda n: {"level": n}),
    (500, "500", "stock level", lambda n: {"level": 1, "rooms": n}),
    (20_000, "20,000", "hex import", lambda n: {"file": hexes(n)}),
    (25, "25", "hex generate", lambda n: {"hex": "3030", "radius": n}),
    (3_600, "3,600", "world advance", lambda n: {"days": n}),
    (2 * 2**20, "2 MiB", "table import", lambda n: {"file": table_file(n)}),
    (10_000, "10,000", "table import", lambda n: {"file": rows(n)}),
]


async def test_every_limit_holds_exactly(host, discord):
    for channel, (limit, words, command, options) in enumerate(LIMITS, 2):
        await discord.ask("campaign start", channel=channel)
        documents = host.query("SELECT * FROM documents WHERE campaign = ?", channel)
        refused = await discord.ask(command, channel=channel, **options(limit + 1))
        assert refused.private, refused.text
        assert words in refused.text, refused.text
        assert host.query("SELECT * FROM documents WHERE campaign = ?", channel) == documents
        done = await discord.ask(command, channel=channel, **options(limit))
        assert done.text != APOLOGY, host.output
        assert "**" in done.text.splitlines()[0], done.text


async def test_undo_goes_back_fifty_changes(discord):
    for _ in range(51):
        await discord.ask("stock room", level=1)
    undone = [(await discord.ask("undo")).text for _ in range(51)]
    assert [text.startswith("**") for text in undone] == [True] * 50 + [False]
    assert "50" in undone[-1]


async def test_tables_nest_twenty_deep(discord):
    imports = []
    for depth in range(1, 22):
        row = f"Then [[step{depth - 1}]]\n" if depth > 1 else "The end\n"
        imports.append(await discord.ask("table import", file=Upload(f"step{depth}.txt", row.encode() * 2)))
    assert [each.text.startswith("**") for each in imports] == [True] * 20 + [False]
    assert "20 deep" in imports[-1].text
    assert "The end" in (await discord.ask("table roll", table="step20")).text
