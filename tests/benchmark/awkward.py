"""Files that are inside the limits, and made to keep the interpreter in one long step."""

import json

from tests.benchmark.bench import FULL, succeed
from tests.support.loopback import Upload


def _times(sizes, full):
    return full * sizes.table_rows // FULL.table_rows


async def _send(bot, *files):
    """Each is a command, a file's name and its text. It may be read or refused."""
    for command, name, text in files:
        assert (await bot.discord.ask(command, file=Upload(name, text.encode()))).text


def _in_every_reader(text):
    return (
        ("dungeon import", "key.txt", f"1. Hall. {text}"),
        ("table import", "omens.txt", text),
        ("hex import", "map.txt", f"0101 forest {text}"),
        ("table import", "beasts.json", json.dumps([{"name": "Imp", "hd": 1, text: 1}], ensure_ascii=False)),
    )


def _heap(marks):
    return "a" + "\u0301\u0316" * (marks // 2)


async def _heap_of_accents(bot, sizes):
    marks = _times(sizes, 80_000)
    files = (
        *_in_every_reader(_heap(marks)),
        ("table import", "escaped.json", json.dumps([{"name": "Imp", "hd": 1, _heap(marks): 1}])),
        ("dungeon import", "many.txt", "1. Hall. " + _heap(200) * _times(sizes, 1_900)),
    )
    return f"One letter with {marks:,} accents, in each kind of file", _send(bot, *files)


async def _long_ligatures(bot, sizes):
    count = _times(sizes, 399_000)
    return f"{count:,} ligatures of 18 letters each", _send(bot, *_in_every_reader("\ufdfa" * count))


async def _long_line(bot, sizes):
    size = _times(sizes, 390_000)
    wrapped = "dungeon import", "wrapped.txt", "1. Hall. (" + f"{'a ' * 49}a\n" * (size // 100) + ")"
    files = *_in_every_reader(f"({'a ' * (size // 2)})"), wrapped
    return f"One line of {size // 1_000} KB in brackets", _send(bot, *files)


async def _empty_rows(bot, sizes):
    rows = _times(sizes, 690_000)
    text = '{"rooms":[],"cells":[' + ",".join(["[]"] * rows) + "]}"
    files = (
        ("dungeon import", "donjon.json", text),
        ("table import", "rows.json", text.replace("cells", "rows")),
    )
    return f"{rows:,} empty rows of JSON", _send(bot, *files)


async def _rolling(bot, sizes, text, **options):
    await succeed(bot, "table import", file=Upload("omens.csv", text.encode()))

    async def deed():
        for _ in range(min(sizes.repeats, 5)):
            assert "crows" in (await bot.discord.ask("table roll", table="omens", **options)).text

    return deed()


async def _kept_dice(bot, sizes):
    text = f"roll ({'+'.join(['17d2ro1kh1'] * 8)}),result\n8-12,crows\n13-16,owls"
    return "Entering a total for eight `17d2ro1kh1`", await _rolling(bot, sizes, text, roll=9)


async def _rolling_again(bot, sizes):
    others = [f"{number},{'[a]' * 600}[omens]" for number in range(2, 2 + _times(sizes, 40))]
    rows = ["d1 + modifier,result", f"1,{'[omens]' * 3}", *others, f"{len(others) + 2},crows"]
    return "Rolling again and again, among rows full of brackets", await _rolling(bot, sizes, "\n".join(rows))


DEEDS = (_heap_of_accents, _long_ligatures, _long_line, _empty_rows, _kept_dice, _rolling_again)
