"""How a whole campaign reads as one Markdown file."""

from collections.abc import Iterator
from itertools import groupby

from bot.chat.text import markdown_file, plain
from bot.play.campaign.gazetteer import Gazetteer, Place
from bot.rules.words import sentence
from cogs.dungeon.key_replies import room_section
from cogs.hex_names import ground, hex_title
from cogs.lairs.wording import belongings, lair_line
from cogs.people import castle_lines
from cogs.world.commands import realm_line


def gazetteer_markdown(gazetteer: Gazetteer) -> str:
    return markdown_file(_sections(gazetteer))


def _sections(gazetteer: Gazetteer) -> Iterator[str]:
    yield "# Gazetteer"
    party = f" The party is in hex {gazetteer.party_at}." if gazetteer.party_at else ""
    yield f"For the referee's eyes. It is {gazetteer.date}.{party}"
    if gazetteer.realms:
        yield "## Realms"
        yield from map(realm_line, gazetteer.realms)
    if gazetteer.places:
        yield "## The wilderness"
    for place in gazetteer.places:
        yield from _place(place)
    for dungeon, rooms in gazetteer.dungeons:
        yield f"## {sentence(plain(dungeon.name))}" + (f", in hex {dungeon.at}" if dungeon.at else "")
        for level, level_rooms in groupby(rooms, key=lambda room: room.level):
            yield f"### Level {level}"
            yield from (f"#### {room_section(room, gazetteer.bestiary)}" for room in level_rooms)


def _place(place: Place) -> Iterator[str]:
    yield f"### {hex_title(place.hex)}: {ground(place.hex)}" + (", revealed" if place.hex.revealed else "")
    yield plain(place.hex.note)
    if place.settlement:
        yield f"{sentence(plain(place.settlement.in_words))}."
    if place.household:
        yield castle_lines(place.household)
    for each in place.lairs:
        held = f". {belongings(each.lair)}" if each.lair.plot else ""
        yield f"**Lair** {lair_line(each.lair, each.creature)}{held}"
        yield plain(each.lair.note)
