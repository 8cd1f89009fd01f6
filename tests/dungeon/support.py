"""A small drawn level whose every door is known, and ways to read the state of a crawl."""

from msgspec.structs import replace

from bot.play.atlas.dungeons import ROOMS, rooms_on
from bot.play.party.lights import burning_lights
from bot.play.situation.place import Floor, situation_of
from tests.dungeon.files import as_file, door, note, rect

NAME = "Eel Cellar"


def cellar():
    """Room 1 has the way out, a door east to 2 and a secret one north to 4. A locked door leads from 2 to 3,
    which has the stairs down. Rooms 1 and 2 are 40 ft apart."""
    doors = [door(0, 0, 3), door(4, 0, 1), door(8, 0, 7), door(2, -2, 6, 0, -1), door(12, 0, 8)]
    rooms = [rect(1, -1, 3, 3), rect(5, -1, 3, 3), rect(9, -1, 3, 3), rect(1, -5, 3, 3)]
    notes = [note(str(n), f"Damp {n}.", each["x"] + 1.5, each["y"] + 1.5) for n, each in enumerate(rooms, 1)]
    rects = [*rooms, *(rect(each["x"], each["y"]) for each in doors)]
    return "cellar.json", as_file(
        {"version": "1.2.5", "title": NAME, "story": "", "rects": rects, "doors": doors, "notes": notes}
    )


def key_of(table, level=1, dungeon=NAME):
    return {room.label: room for room in rooms_on(table.game(), Floor(dungeon, level))}


def visit_of(table, where=None):
    return situation_of(table.game(where)).visit


def torch_of(table):
    return sum(light.turns for light in burning_lights(table.game()))


async def change(table, label, **fields):
    async with table.arranging() as game:
        game.save(ROOMS, replace(key_of(table)[label], **fields))


async def press(table, said, label, *faces):
    """Pick a move by the words in it, with these faces for the first dice."""
    table.dice.queue(*faces)
    after = await (table.referee.press if label in said.buttons else table.referee.choose)(said, label)
    assert not table.dice.faces, after
    return after
