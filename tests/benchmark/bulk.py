"""Maps, and how long other campaigns wait while one does something large."""

import io
import time

from PIL import Image

from tests.benchmark.bench import Row, longest_wait, running, settle_campaign, succeed, timed_row
from tests.support.loopback import Upload

_DEADLINE = 3
_WORLD_IN_RELEASE_2 = 0.6  # its ratio in this same measure
_ONLOOKER, _SMALL, _LARGE, _COPY, _EMPTY = range(1, 6)


async def drawing_a_map(sizes):
    async with running() as bot:
        await succeed(bot, "campaign start")
        await succeed(bot, "hex generate", hex="2020", radius=10)
        await succeed(bot, "hex populate", hex="2020", radius=10)
        drawn, encoded = [], []
        for _ in range(sizes.pictures):
            answer = await succeed(bot, "map", hex="2020", radius=10)
            drawn.append(answer.seconds)
            picture = Image.open(io.BytesIO(answer.files[0])).convert("RGB")
            started = time.perf_counter()
            picture.save(io.BytesIO(), "PNG")
            encoded.append(time.perf_counter() - started)
        size = len((await succeed(bot, "map", hex="2020", radius=6)).files[0]) / 1024
    yield timed_row("`/map` at radius 10, median", drawn, encoded, "encoding it in full colour", 2)
    yield Row("`/map` at radius 6, size", f"{size:.0f} KiB", "480 KiB", size / 480, 1)


async def generating_a_level(sizes):
    async with running() as bot:
        await succeed(bot, "campaign start")
        await succeed(bot, "hex generate", hex="2020", radius=10)
        await succeed(bot, "hex populate", hex="2020", radius=10)
        wilderness, levels = [], {20: [], 50: [], 200: []}
        for number in range(sizes.pictures):
            wilderness.append((await succeed(bot, "map", hex="2020", radius=10)).seconds)
            for rooms, times in levels.items():
                # A campaign each, so that no level has another beside it. The names set the three layouts.
                channel, name = 1000 * (number + 1) + rooms, ("Crypt", "Mine", "Caves")[number % 3]
                await succeed(bot, "campaign start", channel=channel)
                made = await succeed(
                    bot, "dungeon generate", channel=channel, level=3, rooms=rooms, dungeon=name
                )
                times.append(made.seconds)
    yield timed_row("`/dungeon generate`, 50 rooms", levels[50], wilderness, "`/map` at radius 10", 1)
    yield timed_row("`/dungeon generate`, 200 rooms", levels[200], levels[20], "20 rooms", 12)


async def creating_a_world(sizes):
    async with running() as bot:
        await succeed(bot, "campaign start")
        await succeed(bot, "hex generate", hex="2020", radius=10)
        await succeed(bot, "hex populate", hex="2020", radius=10)
        wilderness, worlds = [], []
        for channel in range(2, 2 + sizes.pictures * 2):
            wilderness.append((await succeed(bot, "map", hex="2020", radius=10)).seconds)
            await succeed(bot, "campaign start", channel=channel)
            worlds.append((await succeed(bot, "world create", channel=channel)).seconds)
    yield timed_row(
        "`/world create`, median", worlds, wilderness, "`/map` at radius 10", 1.5 * _WORLD_IN_RELEASE_2
    )


async def during_bulk_jobs(sizes):
    async with running() as bot:
        rows = []

        async def watch(what, asking):
            answer, longest = await longest_wait(bot, asking, _ONLOOKER)
            measure = f"Longest wait elsewhere during {what}"
            rows.append(Row(measure, f"{longest * 1000:.0f} ms", "3 s, deadline", longest / _DEADLINE, 0.1))
            return answer

        await settle_campaign(bot, sizes.hexes, _SMALL)
        for channel in (_COPY, _EMPTY):
            await succeed(bot, "campaign start", channel=channel)
        await _run_bulk_jobs(bot, sizes, watch)
    for row in rows:
        yield row


async def _run_bulk_jobs(bot, sizes, watch):
    def ask(command, channel, **options):
        return succeed(bot, command, channel=channel, **options)

    async def delete(channel):
        question = await bot.discord.ask("campaign delete", channel=channel)
        answer = await (await bot.discord.press(question, next(iter(question.buttons))))
        assert bot.query("SELECT 1 FROM documents WHERE campaign = ?", channel) == [], answer.text

    many, circle = sizes.hexes * 10, {"hex": "3030", "radius": sizes.radius}
    table = Upload("long.txt", "\n".join(f"Omen of {n} crows" for n in range(sizes.table_rows)).encode())
    await watch(f"`/hex generate`, radius {sizes.radius}", ask("hex generate", _EMPTY, **circle))
    await watch(f"`/map`, radius {sizes.radius}", ask("map", _EMPTY, **circle))
    await watch(
        f"`/stock level`, {sizes.rooms} rooms", ask("stock level", _EMPTY, level=5, rooms=sizes.rooms)
    )
    rooms = min(sizes.rooms, 200)
    await watch(f"`/dungeon generate`, {rooms} rooms", ask("dungeon generate", _EMPTY, level=7, rooms=rooms))
    await watch(f"`/table import`, {sizes.table_rows:,} rows", ask("table import", _EMPTY, file=table))
    await watch(f"`/hex import` and `populate`, {many:,} hexes", settle_campaign(bot, many, _LARGE))
    export = await watch("`/campaign export` of those", ask("campaign export", _LARGE))
    await watch(
        "`/campaign import` of those", ask("campaign import", _COPY, file=Upload("c.json", export.files[0]))
    )
    await watch("`/campaign delete` of those", delete(_COPY))
    advance = f"`/world advance`, {sizes.days:,} days on {sizes.hexes:,} hexes"
    await watch(advance, ask("world advance", _SMALL, days=sizes.days))
    await watch("`/undo` of that", ask("undo", _SMALL))
