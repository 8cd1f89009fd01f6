"""What one user can cost everyone else, with inputs that are inside the limits."""

import random
import resource

import msgspec

from bot.formats.export import write_export
from bot.play.atlas.documents import HEXES
from bot.rules import limits
from bot.rules.atlas.ground import Hex
from bot.rules.grid import Coord
from bot.store.space import measure_journal, plan_cuts
from tests.benchmark import awkward
from tests.benchmark.bench import (
    MAP_COLUMNS,
    ONLOOKER,
    Row,
    longest_wait,
    peak_mebibytes,
    play,
    running,
    settle_campaign,
    succeed,
)
from tests.support.loopback import TOKEN, Upload

_MIB = 2**20
_MOST_WAIT = 0.3
_OURS, _ELSEWHERE = 1, 1_000


async def beside_a_bad_neighbour(sizes):
    for set_up, most_memory in _DEEDS.items():
        async with running(**_SETTINGS.get(set_up, {})) as bot:
            # Past twice the highest target the process fails, and does not take the machine with it.
            resource.prlimit(bot.process.pid, resource.RLIMIT_DATA, (2 * max(_DEEDS.values()) * _MIB,) * 2)
            await succeed(bot, "campaign start")
            what, deed = await set_up(bot, sizes)
            own_wait, wait = await longest_wait(bot, deed, _ELSEWHERE + 1)
            wait = max(wait, own_wait) if isinstance(own_wait, float) else wait
            assert "Traceback" not in bot.output, bot.output
            memory, journal = peak_mebibytes(bot), _largest_journal(bot)
        worst = max(wait / _MOST_WAIT, memory / most_memory, journal / limits.JOURNAL_BYTES)
        ours = f"{wait * 1000:.0f} ms, {memory:.0f} MiB, journal {journal / _MIB:.0f} MiB"
        yield Row(what, ours, f"300 ms, {most_memory:,} MiB, 64 MiB", worst, 1)


def _largest_journal(bot):
    campaigns = bot.query("SELECT DISTINCT campaign FROM journal")
    return max(plan_cuts(measure_journal(bot.database, each), 2**40).size for (each,) in campaigns)


async def _at_once(bot, command, channels, **options):
    """Each must be done, or else refused in the name of a limit."""
    sent = [await bot.discord.command(command, channel=channel, **options) for channel in channels]
    texts = [(await each).text for each in sent]
    assert texts[0].startswith("**"), texts[0]
    assert all(text.startswith("**") or "limit" in text for text in texts), texts


def _export(documents):
    return Upload("campaign.json.gz", write_export(documents)[1])


def _words(length):
    return "".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=length))


def _bestiary(rows):
    return Upload(
        "beasts.csv", "\n".join(["Name,HD,AC,ML", *(f"{_words(78)},3,5,9" for _ in range(rows))]).encode()
    )


async def _huge_table(bot, sizes):
    rows = b",".join([b'["1","x"]'] * (max(10, sizes.export_mib) * _MIB // 10))
    file = _export({"house/omens": b'{"name":"omens","rows":[%b]}' % rows})

    async def deed():
        assert "limit" in (await bot.discord.ask("campaign import", file=file)).text

    return "Importing one table of millions of rows", deed()


async def _unknown_names(bot, sizes):
    await succeed(bot, "table import", file=_bestiary(sizes.table_rows))

    async def deed():
        sent = [
            await bot.discord.command("fight add", monster=_words(80), count=1) for _ in range(sizes.repeats)
        ]
        assert all(["know no" in (await each).text for each in sent])

    return f"{sizes.repeats} unknown names, among {sizes.table_rows:,} long ones", deed()


async def _large_maps(bot, sizes):
    circle = {"hex": "3030", "radius": sizes.radius}
    await succeed(bot, "hex generate", **circle)
    await succeed(bot, "hex populate", **circle)

    async def deed():
        for _ in range(2):
            await _at_once(bot, "map", [_OURS] * limits.HEAVY_JOBS_A_USER, **circle)

    return f"Eight maps of radius {sizes.radius}", deed()


async def _long_advances(bot, sizes):
    channels = range(2, sizes.repeats + 2)
    for channel in channels:
        await settle_campaign(bot, sizes.hexes if channel < 6 else MAP_COLUMNS, channel)
    return f"{sizes.repeats} advances of {sizes.days:,} days at once", _at_once(
        bot, "world advance", channels, days=sizes.days
    )


async def _noise(bot, sizes):
    file = Upload("noise.json", random.randbytes(min(10, sizes.export_mib) * _MIB))

    async def deed():
        for _ in range(sizes.repeats):
            assert "none yet" in (await bot.discord.ask("campaign import", channel=2, file=file)).text

    return f"{sizes.repeats} uploads of noise, with no referee", deed()


async def _large_table(bot, sizes):
    await succeed(
        bot,
        "table import",
        file=Upload("long.txt", "\n".join(_words(200) for _ in range(sizes.table_rows)).encode()),
    )

    async def deed():
        for _ in range(sizes.repeats):
            await (await bot.discord.press(await succeed(bot, "table show", table="long"), "Next"))
            await succeed(bot, "table remove", table="long")
            await succeed(bot, "undo")

    return f"Showing, removing and restoring a large table {sizes.repeats} times", deed()


async def _growing_bestiary(bot, sizes):
    await succeed(bot, "table import", file=_bestiary(max(1, sizes.table_rows - 12)))

    async def deed():
        for _ in range(12):
            await succeed(bot, "table import", file=_bestiary(1))
            await play(bot, "turn")

    return "Adding a monster to a large bestiary twelve times", deed()


async def _sound_export(bot, sizes, mebibytes=limits.IMPORT_MIB - 1):
    share = min(mebibytes, sizes.export_mib) / sizes.export_mib
    await succeed(
        bot, "table import", file=Upload("omens0.txt", "\n".join(["crow " * 40] * sizes.table_rows).encode())
    )
    kept = {key: value.encode() for _, key, value in bot.documents() if "omens0" in key}
    copies = range(int(share * sizes.export_mib * _MIB) * 2 // 3 // max(_MIB, sum(map(len, kept.values()))))
    documents = {
        key.replace("omens0", f"omens{n}"): value.replace(b"omens0", b"omens%d" % n)
        for n in copies
        for key, value in kept.items()
    }
    for number in range(int(share * sizes.hexes * 10)):
        row, column = divmod(number, MAP_COLUMNS)
        hex_ = Hex(at=Coord(column, row), terrain="open", note="owl " * 500)
        documents[HEXES.key_of(hex_).path] = msgspec.json.encode(hex_)
    other = {key: value.replace(b"crow", b"rook").replace(b"owl", b"elk") for key, value in documents.items()}
    files = _export(documents), _export(other)

    async def deed():
        for file in files:
            question = await bot.discord.ask("campaign import", file=file)
            assert (await (await bot.discord.press(question, "Replace it"))).text.startswith("**")
        await succeed(bot, "undo")
        await succeed(bot, "campaign export")

    size = sum(map(len, documents.values())) / _MIB
    return f"A sound export of {size:.0f} MiB: imported twice, undone and exported", deed()


async def _largest_export(bot, sizes):
    what, deed = await _sound_export(bot, sizes, sizes.export_mib)
    return f"{what}, by the host's leave", deed


async def _exporting_the_largest(bot, sizes):
    _, importing = await _largest_export(bot, sizes)
    await importing
    await bot.stop()
    await bot.start(DISCORD_TOKEN=TOKEN)
    return "Exporting that campaign, without it", succeed(bot, "campaign export")


async def _play_behind_files(bot, sizes):
    await succeed(bot, "campaign start", channel=2)
    await settle_campaign(bot, sizes.hexes, 3)
    await succeed(bot, "campaign start", channel=_ELSEWHERE, user=ONLOOKER)
    await succeed(bot, "dungeon generate", channel=_ELSEWHERE, user=ONLOOKER, level=1)
    rooms = range(1, sizes.rooms + 1)
    key = "\n".join(f"{room}. Hall. 3 orcs and 40 gp. Door to {room % sizes.rooms + 1}." for room in rooms)

    async def deed():
        files = [await bot.discord.command("dungeon import", channel=2, file=Upload("key.txt", key.encode()))]
        files.append(await bot.discord.command("campaign export", channel=3))
        waits = []
        while not all(each.answered.is_set() for each in files) or not waits:
            waits.append((await succeed(bot, "dungeon enter", channel=_ELSEWHERE, user=ONLOOKER)).seconds)
        return max(waits)

    return f"`/dungeon enter` while others import {sizes.rooms} rooms and export", deed()


_LEAVE = {limits.IMPORT_SETTING: "128"}
_SETTINGS = {_largest_export: _LEAVE, _exporting_the_largest: _LEAVE}
_DEEDS = {
    **dict.fromkeys(
        (_huge_table, _unknown_names, _large_maps, _long_advances, _noise, _large_table, _growing_bestiary),
        500,
    ),
    **dict.fromkeys(awkward.DEEDS, 500),
    **dict.fromkeys((_play_behind_files, _sound_export), 500),
    _largest_export: 1_280,
    _exporting_the_largest: 500,
}
