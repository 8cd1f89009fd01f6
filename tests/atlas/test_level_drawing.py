import io
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw

from bot.maps.dungeon import labels, level
from bot.maps.dungeon.frame import framed, middle_of
from bot.maps.dungeon.level import draw_level
from bot.maps.dungeon.masonry import draw_ground
from bot.maps.dungeon.outlines import Floors
from bot.maps.palette import RED, WATER
from bot.rules.dungeon.charts import ChartedRoom, ChartedWay, LevelChart
from bot.rules.dungeon.plan import Block, Corridor, Space, Square, Stair, shifted, shifted_space


def room(label, *blocks, walls="straight", sides=0, pillars=(), water=(), stairs=(), **marks):
    space = Space(tuple(Block(*each) for each in blocks), walls, sides, pillars, tuple(water), stairs)
    return ChartedRoom(space, label, **marks)


def way(*turns, doors=(), rough=False, opening="door", **more):
    path = [Square(*turns[0])]
    for turn in turns[1:]:
        while path[-1] != turn:
            path.append(path[-1].towards(path[-1].heading_to(Square(*turn))))
    return ChartedWay(Corridor(tuple(path), doors, rough), opening, **more)


def chart(rooms, ways=(), level=1):
    return LevelChart(
        for_referee=True, dungeon="The Barrow of Ælfric", level=level, rooms=tuple(rooms), ways=tuple(ways)
    )


def sampler():
    """Every kind of space, door and mark."""
    pillars = tuple((x, y) for x in (10, 12, 14, 16) for y in (1, 5))
    both = (Stair(Square(2, 21), "up"), Stair(Square(2, 21), "down"))
    cave = ((20, 12, 5, 1), (18, 13, 8, 3), (19, 16, 8, 2), (22, 18, 4, 2))
    rooms = [
        room("1", (0, 1, 4, 4), stairs=(Stair(Square(1, 1), "up"),), party=True),
        room("2", (9, 0, 8, 6), pillars=pillars, monsters=((20, "orcs"), (1, "ogre")), treasure=True),
        room("3", (21, 0, 7, 7), walls="round", water=Block(23, 4, 3, 2).squares(), trap=True),
        room("4", (0, 9, 5, 5), walls="round", sides=8, monsters=((0, "ghouls"),)),
        room("5", (9, 10, 3, 3), monsters=((12, "skeletons"),), treasure=True, trap=True),
        room("6", (12, 10, 2, 2), treasure=True),
        room("7", *cave, walls="rough", water=Block(22, 16, 4, 4).squares(), monsters=((3, "trolls"),)),
        room("The Hall of the Sleeping Kings", (0, 18, 7, 4), (0, 22, 3, 2), stairs=both),
        room("A", (10, 16, 1, 5), (11, 18, 3, 1)),
        room("8", (14, 22, 5, 4), walls="rough", stairs=(Stair(Square(15, 25), "down", "south"),)),
        room("9", (23, 23, 5, 5), walls="round", sides=6),
    ]
    ways = [
        way((3, 3), (9, 3), doors=(1, 11)),
        way((16, 2), (21, 2), doors=(1,), door="locked", trap=True),
        way((2, 4), (2, 9), opening="steps"),
        way((10, 5), (10, 10), doors=(4,), opening="portcullis"),
        way((11, 10), (12, 10), doors=(1,), door="secret"),
        way((4, 10), (6, 10), (6, 12), (9, 12), doors=(13,), opening="passage"),
        way((22, 6), (22, 9), (23, 9), (23, 12), rough=True, opening="passage"),
        way((10, 12), (10, 16), doors=(1,)),
        way((10, 20), (6, 20), doors=(7,), door="secret"),
        way((13, 18), (16, 18), (16, 15), (18, 15), rough=True, doors=(1,)),
        way((22, 19), (20, 19), (20, 23), (18, 23), rough=True, opening="passage"),
        way((18, 25), (23, 25), doors=(1,)),
        way((5, 21), (5, 24), opening="passage", unexplored=True),
        way((0, 19), (-1, 19), doors=(1,), unexplored=True),
    ]
    return chart(rooms, ways)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def test_a_level_is_a_small_picture_of_the_usual_width():
    png = draw_level(sampler())
    assert 1_200 < opened(png).width < 1_450
    assert len(png) < 400 * 1024


def reached(level_chart, start):
    """Whether one can walk to a square without crossing a wall. The chart's corner must be (0, 0)."""
    level_chart, frame = framed(level_chart)
    clear = draw_ground(level_chart, Floors(level_chart), frame)[1].point(lambda tone: 255 * (tone > 200))
    ImageDraw.floodfill(clear, frame.pixel(middle_of(start)), 100)
    return lambda *square: clear.getpixel(frame.pixel(middle_of(square))) == 100


def far_off():
    """It makes the squares small, and so a flood quick."""
    return room("", (40, 0, 1, 1))


def legend_of(level_chart, monkeypatch):
    monkeypatch.setattr(level, "publish", lambda _, margins: [text for text, _ in margins.legend(26)])
    return draw_level(level_chart)


def written(level_chart, monkeypatch):
    """Each text and its type size."""
    texts, words = {}, labels.words

    def noted(text, size, *more, **options):
        texts[text] = size
        return words(text, size, *more, **options)

    monkeypatch.setattr(labels, "words", noted)
    draw_level(level_chart)
    return texts


def rows_of_rooms(count, across, **marks):
    return chart(room(str(n + 1), (n % across * 7, n // across * 7, 3, 3), **marks) for n in range(count))


def test_the_picture_is_the_same_wherever_the_level_lies_and_in_any_order():
    def shifted_corridor(corridor):
        return replace(corridor, path=tuple(shifted(at, -613, 77) for at in corridor.path))

    first = sampler()
    rooms = [replace(each, space=shifted_space(each.space, -613, 77)) for each in first.rooms]
    ways = [replace(each, corridor=shifted_corridor(each.corridor)) for each in first.ways]
    with ThreadPoolExecutor(2) as pool:
        assert len({*pool.map(draw_level, [first, chart(rooms[::-1], ways[::-1])])}) == 1


@pytest.mark.parametrize("walls", ["straight", "rough"])
def test_floors_that_touch_are_parted_by_a_wall_unless_a_path_joins_them(walls):
    rooms = [room("", (0, 0, 3, 4), walls=walls), room("", (3, 0, 3, 4), walls=walls), far_off()]
    alongside = way((0, 4), (5, 4), rough=walls == "rough")
    apart = reached(chart(rooms, [alongside]), (1, 1))
    assert [apart(1, 2), apart(4, 1), apart(2, 4)] == [True, False, False]
    joined = reached(chart(rooms, [alongside, way((2, 1), (3, 1))]), (1, 1))
    assert [joined(4, 1), joined(2, 4)] == [True, False]


@pytest.mark.parametrize(("walls", "sides"), [("round", 0), ("round", 3), ("round", 8), ("rough", 0)])
@pytest.mark.parametrize("row", [0, 3, 6])
def test_a_corridor_reaches_a_room_of_any_shape(walls, sides, row):
    rooms = [room("", (0, 0, 7, 7), walls=walls, sides=sides), room("", (10, 0, 1, 7)), far_off()]
    assert reached(chart(rooms, [way((6, row), (10, row), rough=row == 6)]), (10, 3))(3, 3)


def test_rock_and_rooms_inside_a_ring_of_passage_are_kept():
    ring = room("A", (0, 0, 7, 1), (0, 6, 7, 1), (0, 1, 1, 5), (6, 1, 1, 5))
    walk = reached(chart([ring, room("1", (3, 3, 1, 1)), far_off()]), (0, 0))
    assert [walk(6, 6), walk(1, 1), walk(3, 3)] == [True, False, False]


@pytest.mark.parametrize("door", [1, 4, 5])
def test_nothing_beyond_an_unexplored_door_changes_the_picture(door):
    def seen(*turns, doors):
        return draw_level(chart([room("", (0, 0, 3, 3))], [way(*turns, doors=doors, unexplored=True)]))

    stop = 2 + (door + 1) // 2
    whole = seen((2, 1), (stop, 1), (stop, 9), doors=(door, 15))
    assert whole == seen((2, 1), (stop, 1), doors=(door,)) != seen((2, 1), (stop, 1), doors=())


def test_every_kind_of_way_and_stair_looks_different():
    def drawn(ways=(), stairs=()):
        rooms = [room("", (0, 0, 2, 2), stairs=stairs), room("", (5, 0, 2, 2))]
        return opened(draw_level(chart(rooms, ways, level=2))).crop((60, 200, 1_200, 800)).convert("L")

    kinds = [{"door": door} for door in ("open", "locked", "secret")]
    kinds += [{"opening": opening} for opening in ("passage", "portcullis", "steps")] + [{"trap": True}]
    up, down = Stair(Square(0, 0), "up"), Stair(Square(0, 0), "down")
    pictures = [drawn([way((1, 0), (5, 0), doors=(1,), **kind)]) for kind in kinds]
    pictures += [drawn(stairs=stairs) for stairs in ((up,), (down,), (up, down))]
    assert all(ImageChops.difference(*pair).getextrema()[1] > 100 for pair in combinations(pictures, 2))


def test_red_and_blue_are_on_the_map_only_where_the_chart_has_them():
    def inks(**marks):
        picture = opened(draw_level(chart([room("1", (0, 0, 4, 4), **marks)]))).crop((60, 200, 1_200, 900))
        return {RED, WATER} & {colour for _, colour in picture.getcolors()}

    assert inks() == set()
    assert inks(monsters=((2, "orcs"),)) == inks(trap=True) == inks(party=True) == {RED}
    assert inks(water=[Square(0, 0)]) == {WATER}


def test_the_legend_has_only_what_is_shown(monkeypatch):
    rooms = [room("1", (0, 0, 3, 3), stairs=(Stair(Square(0, 0), "up"),), treasure=True)]
    locked = way((2, 1), (3, 1), doors=(1,), door="locked", unexplored=True)
    assert legend_of(chart(rooms, [locked]), monkeypatch) == ["Locked door", "Way in", "Treasure"]
    assert legend_of(chart(rooms, level=2), monkeypatch) == ["Stairs up", "Treasure"]


def test_twenty_rooms_have_numbers_for_a_phone_and_their_monsters_names(monkeypatch):
    texts = written(rows_of_rooms(20, 5, monsters=((20, "orcs"),)), monkeypatch)
    assert min(texts[str(number)] for number in range(1, 21)) * 390 / 1_300 > 12
    assert "20 orcs" in texts


def test_two_hundred_rooms_keep_their_numbers_and_count_their_monsters(monkeypatch):
    texts = written(rows_of_rooms(200, 15, monsters=((300, "hobgoblins"),)), monkeypatch)
    assert set(texts) == {"300", *map(str, range(1, 201))}


def test_an_unknown_number_of_monsters_is_only_named(monkeypatch):
    assert set(written(chart([room("", (0, 0, 5, 5), monsters=((0, "rats"),))]), monkeypatch)) == {"rats"}


@pytest.mark.parametrize(
    "rooms",
    [
        [],
        [room("W" * 80, (0, 0, 1, 1), walls="rough", party=True, monsters=((9_999, "龍"),) * 6)],
        [room("🐉", (0, 0, 1, 200), walls="round", water=[Square(0, 5)])],
        [room("1", (-1_000, -1_000, 3, 3), trap=True), room("2", (990, 990, 9, 9), walls="rough")],
    ],
)
def test_awkward_levels_fit_a_bounded_sheet(rooms):
    picture = opened(draw_level(chart(rooms)))
    assert picture.width >= 1_200
    assert max(picture.size) < 3_200


def test_a_room_that_its_stairs_fill_keeps_its_number(monkeypatch):
    landing = room("7", (0, 0, 1, 1), stairs=(Stair(Square(0, 0), "down"),))
    assert "7" in written(chart([landing]), monkeypatch)
