"""Small dungeon files of each kind that can be imported."""

import json

KEY = """The Eel Cellars, level 2
Smugglers dug them.
1. Landing. Slick planks. Door north to 2. Stairs up.
2. Barracks. 5 goblins and a hobgoblin. 40 gp in a boot. Locked door east to 3. Passage to 4.
3. Shrine. A statue of a dragon. Secret door south to 5.
4. Cistern. Empty.
5. Vault. A ghoul; 600 gp. Needle trap in the lid. Stairs down.
"""

_BITS = {"#": 4, "a": 1 << 16, "d": 1 << 17, "l": 1 << 18, "t": 1 << 19, "s": 1 << 20, "p": 1 << 21}


def as_file(document):
    return json.dumps(document).encode()


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, kind, east=1, south=0):
    return {"x": x, "y": y, "dir": {"x": east, "y": south}, "type": kind}


def note(ref, text, x, y):
    return {"ref": ref, "text": text, "pos": {"x": x, "y": y}}


def one_page(**changes):
    """Hall 3 has the way out, and a door to junction A. That leads to rotunda 1, and by steps to room 4,
    which has the stairs down. Room 2 is behind a secret door in the hall."""
    doors = [
        door(0, 0, 3),
        door(5, 0, 1),
        door(9, 0, 7),
        door(7, 3, 9, 0, 1),
        door(2, -2, 6, 0, -1),
        door(7, 7, 8, 0, 1),
    ]
    rooms = [rect(1, -1, 4, 3), rect(10, -2, 5, 5, rotunda=True), rect(6, 4, 3, 3), rect(1, -5, 3, 3)]
    return {
        "version": "1.2.5",
        "title": "Crypt of the Tin Abbot",
        "story": "The monks left in a hurry.",
        "rects": [
            *rooms,
            rect(6, 0, 3, 1),
            rect(7, 1, 1, 2),
            *(rect(each["x"], each["y"]) for each in doors),
        ],
        "doors": doors,
        "notes": [
            note("2", "A dead orc, clutching a ladle.", 2.5, -3.5),
            note("1", "A dry font.", 12.5, 0.5),
        ],
        "columns": [{"x": 2, "y": 0}, {"x": 4, "y": 0}],
        "water": [{"x": 6, "y": 4}],
    } | changes


def cells(picture, bleed=0):
    """A digit is a room, # a corridor, and a letter an arch or a door: see `_BITS`."""
    rows = picture.strip("\n").split("\n")
    wide = max(map(len, rows)) + 2 * bleed
    rows = [""] * bleed + [" " * bleed + row for row in rows] + [""] * bleed
    return [
        [2 | int(mark) << 6 if mark.isdigit() else 4 | _BITS[mark] if mark in _BITS else 0 for mark in row]
        for row in (row.ljust(wide) for row in rows)
    ]


def drawn(picture, **changes):
    """A donjon file that has only a floor."""
    return {"cells": cells(picture), "rooms": [None]} | changes


def donjon(bleed=0, **changes):
    """Room 1 has a locked and trapped door to round room 2, and an arch to junction A, with the stairs up.
    A secret door there hides room 3. Another corridor, B, leads from room 2 to the stairs down."""
    picture = """
111 22222
111t22222d###
111 22222
 a  22222
 #  22222
####
   s
 333
 333
"""
    trapped = {
        "row": 1,
        "col": 3,
        "desc": "Trapped and Locked Oak Door",
        "trap": "Dart: DC 10 to find;\n  1d4",
    }
    secret = {"row": 6, "col": 3, "desc": "Secret Locked Stone Door", "secret": "It is behind a loom"}
    first = {
        "inhabited": "Bog Imp and 3 x Goblin",
        "summary": "Bog Imp and 3 x Goblin",
        "detail": {
            "monster": [
                "Bog Imp (cr 1) and 3 x Goblin (cr 1/4); hard, 350 xp",
                "--",
                "Treasure: 12 gp; 2 pp",
            ],
            "room_features": "A rug covers the floor, and a magical harp puts its player to sleep",
        },
    }
    third = {
        "summary": "Pit, Hidden Treasure",
        "detail": {
            "trap": ["Pit: DC 15 to find;\n    2d6 damage"],
            "hidden_treasure": ["Hidden Oak Chest", "--", "100 sp, 3 x agate (10 gp);\nhoard total 40 gp"],
        },
    }
    blade = {
        "summary": "Blade",
        "detail": "Blade: 1d8 damage",
        "marks": [{"row": 1 + bleed, "col": 11 + bleed}],
    }
    return {
        "cells": cells(picture, bleed),
        "rooms": [
            None,
            {"id": 1, "shape": "square", "polygon": 6, "doors": {"east": [trapped]}, "contents": first},
            {"id": "2", "shape": "circle", "doors": {"west": [trapped]}, "contents": {"summary": "Empty"}},
            {"id": 3, "shape": "square", "doors": {"north": [secret]}, "contents": third},
        ],
        "stairs": [
            {"row": 1, "col": 12, "dir": "west", "key": "down"},
            {"row": 5, "col": 0, "dir": "east", "key": "up"},
        ],
        "corridor_features": {"a": blade},
        "wandering_monsters": {str(face): f"{face + 1} x Kobold, lost" for face in range(1, 7)},
        "details": {"history": "Weavers dug it.", "special": None},
        "settings": {"name": "The Loom Halls", "level": "3"} | ({"bleed": bleed} if bleed else {}),
    } | changes
