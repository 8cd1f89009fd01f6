"""Rolling and drawing a level's rooms, and keeping them: an ordinary level, or a small site."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Setting, Shelf
from bot.play import atlas
from bot.play.dungeon.stocker import ANY, Stocker
from bot.play.party import living
from bot.play.situation import Floor, change_situation, change_visit
from bot.rules import fold, limits
from bot.rules.dungeon.features import FEWEST_ROOMS, MOST_ROOMS, ROOM_RULINGS, explained, with_features
from bot.rules.dungeon.fitting import fitted, joined_by_stairs, reachable, stairs_of, with_keys
from bot.rules.dungeon.layout import lay_out
from bot.rules.dungeon.pacing import PACING_FIGURES, paced
from bot.rules.dungeon.purchase import roll_group
from bot.rules.dungeon.rooms import Depth, Label, Room, Theme, key_order, number_of
from bot.rules.dungeon.sites import SITE_FIGURES, Site, held_by, site_groups, with_master
from bot.rules.dungeon.themes import Describer, layout_of, theme_for
from bot.rules.dungeon.walking import Walk
from bot.rules.refereeing import REFEREEING
from bot.rules.treasure.hoards import Hoard

_SITES_UNLIKE = 2

TREASURE = Setting(
    "treasure",
    subject="Dungeon",
    values={
        "rolled": "a level's treasure is as the 1974 tables roll it",
        "paced": "a level that the bot makes holds about a level's gold for four",
    },
)


class HeldKey(Struct, frozen=True):
    """A key that the party has, known by the room that it lay in."""

    dungeon: str
    level: Depth
    label: Label


HELD_KEYS = Shelf(
    "held-key",
    HeldKey,
    owner="party",
    key=lambda key: [fold(key.dungeon), key.level, fold(key.label)],
    merge=lambda key, _: key,
)


def theme_of(game: Game, name: str, *, built: bool = False) -> Theme:
    """A dungeon keeps the theme that it is first given."""
    dungeon = atlas.open_dungeon(game, name)
    theme = dungeon.theme or theme_for(dungeon.name, game.book, game.dice, built=built)
    game.save(atlas.DUNGEONS, replace(dungeon, theme=theme))
    return theme


def neighbours_of(game: Game, floor: Floor) -> tuple[list[Room], list[Room]]:
    """The rooms of the level above, and of the level below."""
    return atlas.rooms_on(game, Floor(floor.dungeon, floor.level - 1)), atlas.rooms_on(
        game, Floor(floor.dungeon, floor.level + 1)
    )


def clear_level(game: Game, floor: Floor, rooms: Sequence[Room]) -> int:
    """Gives a `stocking` that none of these rooms had, so that their buttons cannot act on new ones."""
    for room in rooms:
        game.delete(atlas.ROOMS.key_of(room))
        for way in (way for way in room.exits if way.to.level != floor.level):
            if beyond := game.get(atlas.room_key(floor.dungeon, way.to)):
                game.save(atlas.ROOMS, beyond.without_exit(room.address))
    game.save(atlas.LEVELS, replace(atlas.level_of(game, floor), entrance="", story="", quiet=False))
    for party in game.parties if rooms else ():
        with game.as_party(party):
            for known in game.all(atlas.KNOWN_ROOMS.at(fold(floor.dungeon), floor.level)):
                game.delete(atlas.KNOWN_ROOMS.key_of(known))
            for key in game.all(HELD_KEYS.at(fold(floor.dungeon), floor.level)):
                game.delete(HELD_KEYS.key_of(key))
            if atlas.room_of_party(game, floor):
                change_visit(game, room="", walking=False, walk=Walk(), shown=None)
                change_situation(game, meeting=None)
    return max((room.stocking + 1 for room in rooms), default=0)


def save_level(game: Game, floor: Floor, rooms: Sequence[Room]) -> None:
    """Keep a level's rooms, with its stairs joined to the levels above and below."""
    level, highest = atlas.level_of(game, floor), max(number_of(room.label) or 0 for room in rooms)
    game.save(atlas.LEVELS, replace(level, highest=highest))
    saved = {room.address: room for room in rooms}
    above, below = neighbours_of(game, floor)
    for upper, lower in ((above, None), (None, below)):
        own = sorted((room for room in saved.values() if room.level == floor.level), key=key_order)
        changed = joined_by_stairs(own if upper is None else upper, own if lower is None else lower)
        saved |= {room.address: room for room in changed}
    for room in saved.values():
        game.save(atlas.ROOMS, room)


def roll_level(game: Game, floor: Floor, count: int | None = None, stocking: int = 0) -> None:
    """Stock first, and then draw each room to hold what it has. Last come any master, and paced treasure."""
    dungeon, level = atlas.open_dungeon(game, floor.dungeon), atlas.level_of(game, floor)
    if dungeon.site and floor.level == 1 and count is None:
        _roll_site(game, floor, dungeon.site, max(stocking, level.stocking))
        return
    stocker, blank = (
        Stocker(game, floor),
        _blank_rooms(floor, count or game.book[ROOM_RULINGS].rooms, stocking),
    )
    stocked = (
        replace(
            stocker.stock(_with_sentries(game, room), None)
            if level.gentle and room is blank[0]
            else stocker.roll(room),
            dressing="",
        )
        for room in blank
    )
    drawn = draw_around(game, floor, [explained(room, game.book, game.dice) for room in stocked])
    rooms = _from_the_stairs(drawn)
    if dungeon.master and dungeon.master.fell_to is None:
        rooms, master = with_master(rooms, dungeon.master, game.book, game.dice)
        game.save(atlas.DUNGEONS, replace(atlas.open_dungeon(game, floor.dungeon), master=master))
    if game.setting(TREASURE) == "paced":
        rooms, excess = paced(
            rooms, floor.level, level.from_above, partial(_guarded, stocker), game.book, game.dice
        )
        game.save(atlas.LEVELS, replace(level, from_above=()))
        _send_down(game, floor, excess)
    if dungeon.site and floor.level == 1:
        rooms[-1] = _with_what_is_sought(rooms[-1], dungeon.site)
    save_level(game, floor, _with_changed(drawn, rooms))


def _with_sentries(game: Game, room: Room) -> Room:
    """The first room of a gentle level. Under the bot it has a small band, so that play begins at once."""
    figures = game.book[REFEREEING]
    kinds = [kind for name in figures.sentries.split(",") if (kind := game.bestiary.get(name.strip()))]
    if not (game.bot_referees and kinds):
        return room
    count = max(1, len(living(game)) // figures.characters_a_sentry)
    return replace(room, groups=(roll_group(game.dice.pick(kinds), count, game.book, game.dice),))


def _blank_rooms(floor: Floor, count: int, stocking: int) -> list[Room]:
    numbers = range(1, count + 1)
    return [
        Room(dungeon=floor.dungeon, level=floor.level, label=str(each), stocking=stocking) for each in numbers
    ]


def _from_the_stairs(drawn: Sequence[Room]) -> list[Room]:
    """A level's rooms without its passages, by how many doors lie between each and the way in."""
    by_address = {room.address: room for room in drawn}
    first = next((room for room in drawn if "up" in room.stairs), drawn[0])
    reached = [first, *(room for room, _ in reachable(first, by_address.get))]
    return [room for room in dict.fromkeys((*reached, *drawn)) if not room.passage]


def _with_changed(drawn: Sequence[Room], changed: Sequence[Room]) -> list[Room]:
    return list({room.address: room for room in (*drawn, *changed)}.values())


def _guarded(stocker: Stocker, room: Room) -> Room:
    """A room with monsters bought for it. A referee's own table may give none, and the usual ones then do."""
    room = held_by(room, ())
    guarded = stocker.spend(replace(room, budget=stocker.budget()), "")
    return guarded if guarded.living else stocker.spend(replace(room, budget=stocker.budget()), ANY)


def _send_down(game: Game, floor: Floor, hoards: Sequence[Hoard]) -> None:
    """Leave some hoards for the first level below that is yet to be made."""
    below = (Floor(floor.dungeon, each) for each in range(floor.level + 1, limits.DUNGEON_LEVEL + 1))
    if hoards and (unmade := next((each for each in below if not atlas.rooms_on(game, each, 1)), None)):
        level = atlas.level_of(game, unmade)
        game.save(atlas.LEVELS, replace(level, from_above=(*level.from_above, *hoards)))


def _roll_site(game: Game, floor: Floor, site: Site, stocking: int) -> None:
    """Draw a few rooms with no secret door, and put the monsters deepest in, with whatever they hold."""
    book, dice = game.book, game.dice
    count = min(max(dice.roll(book[SITE_FIGURES].rooms), FEWEST_ROOMS), MOST_ROOMS)
    drawn = [
        replace(
            room,
            exits=tuple(replace(way, door="open") if way.door == "secret" else way for way in room.exits),
        )
        for room in draw_around(game, floor, _blank_rooms(floor, count, stocking), site)
    ]
    entrance, *inner = _from_the_stairs(drawn)
    groups = site_groups(site, book)[-len(inner) :]
    places = [len(inner) * (step + 1) // len(groups) - 1 for step in range(len(groups))]
    for place, group in zip(places, groups, strict=True):
        inner[place] = held_by(inner[place], [group])
    held = [inner[place] for place in places]
    if game.setting(TREASURE) == "paced":
        level = max(1, site.strength // book[PACING_FIGURES].fighters)
        _, *held = paced([entrance, *held], level, (), lambda room: room, book, dice, size=count)[0]
    else:
        held = [Stocker(game, floor).stock(room, None) for room in held]
    game.save(atlas.LEVELS, replace(atlas.level_of(game, floor), quiet=True))
    last = held[-1] if held else inner[-1]
    save_level(game, floor, _with_changed(drawn, [*held, _with_what_is_sought(last, site)]))


def _with_what_is_sought(room: Room, site: Site) -> Room:
    hoard = (room.hoard or Hoard()) + Hoard(sought=(site.thing,)) if site.thing else room.hoard
    return replace(room, hoard=hoard, captive=site.captive)


def draw_around(game: Game, floor: Floor, rooms: Sequence[Room], site: Site | None = None) -> list[Room]:
    """Some rooms described and drawn, with their passages, doors and keys. A site has no stairs down."""
    book, dice, theme = game.book, game.dice, theme_of(game, floor.dungeon)
    above, below = neighbours_of(game, floor)
    seen = _rooms_of_sites(game, site) if site else above
    used = (room.description for room in seen if not room.passage)
    describer = Describer(theme, book, dice, used, site.kind if site else None)
    described, wishes = zip(*map(describer.plan, with_features(rooms, book, dice)), strict=True)
    doors = [
        (room.label, way.to.label) for room in rooms for way in room.exits if way.to.level == floor.level
    ]
    plan = lay_out(
        wishes,
        book,
        dice,
        style=layout_of(theme, book),
        up=stairs_of(above, "down") or None,
        down=() if site or floor.level == limits.DUNGEON_LEVEL else stairs_of(below, "up") or None,
        entrance=floor.level == 1,
        joined=[pair for pair in doors if pair[0] < pair[1]],
    )
    passages = (
        Room(dungeon=floor.dungeon, level=floor.level, label=label, stocking=rooms[0].stocking, passage=True)
        for label in sorted(plan.passages)
    )
    drawn = fitted([*described, *map(describer.describe, passages)], plan)
    return list(with_keys(drawn, drawn[0].address, book, dice))


def _rooms_of_sites(game: Game, site: Site) -> list[Room]:
    """The rooms of the last few sites of a kind, which a new one should not repeat."""
    alike = [each for each in atlas.all_dungeons(game) if each.site and each.site.kind == site.kind]
    levels = filter(None, (atlas.rooms_on(game, Floor(each.name, 1)) for each in alike))
    latest = sorted(levels, key=lambda rooms: max(room.emptied_on for room in rooms))[-_SITES_UNLIKE:]
    return [room for rooms in latest for room in rooms]
