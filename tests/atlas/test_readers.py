from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.maps.reading import read_map
from bot.rules import limits
from bot.rules.errors import Refusal
from tests.atlas.maps import GRID

CLEAN = {"0304": ("wooded hills", "Château"), "0310": ("open", "")}


def read(text):
    return read_map(text if isinstance(text, bytes) else text.encode(), GRID)


def hexes_of(text):
    return {str(at): (entry.terrain, entry.name) for at, entry in read(text).hexes.items()}


@pytest.mark.parametrize(
    "text",
    [
        '0304 light-green forest-hill "Château"\n0310 grass',
        '0304 forest-hill note="steep" name="Château"\n0310 grass note="flat"',
        '# Mine\r\n\r\n  0304\xa0Forest-Hill “Château” 20\r\n03.10 GRASS # "not a name"\r\n',
        '0304\tgreen\tfir-hill\t"Château"\n0310\tlight-green\tbush',
        '0304 green\n0310 grass\n0304 trees hill "Château"\ntext font-size="20pt"\n<path d="M 1,200,3"/>',
        "0304, wooded hills, Château\n0310, open",
        "0304 wooded hills - Château\n0310: grass, light-green",
        "3,4, wooded hills, Château\n3,10, open",
        "3 4, wooded hills, Château\n3 10, open",
        "The Vale;;\n;;\nHex;Terrain;Name\n304;Wooded Hills;Château\n;;\n310;Open;\nTotal: 2;;".encode(
            "cp1252"
        ),
        "\ufeffName,TERRAIN,Hex\nChâteau,wooded hills,0304\n,open,0310\n",
        "hex\tterrain\tname\n0304\twooded hills\tChâteau\n0310\topen\t".encode("utf-16"),
        "x,y,terrain,name\n3,4,wooded hills,Château\n3,10,open,",
        "| Hex | Terrain | Name |\n|---|---|---|\n| 0304 | wooded hills | Château |\n| 0310 | open | |",
        '"0310","","open"\n"0304","Château","wooded hills"',
        "Château,wooded hills,0304\n,open,0310",
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(text):
    assert hexes_of(text) == CLEAN
    assert not read(text).strange


@pytest.mark.parametrize(
    ("words", "terrain"),
    {
        "grass": "open",
        "dust bush": "open",
        "trees": "woods",
        "dark-green fir-forest": "woods",
        "sand hill": "hills",
        "rock forest-mountains": "mountain",
        "blue-green marsh": "swamp",
        "grey swamp2": "swamp",
        "sand": "desert",
        "ocean": "water",
    }.items(),
)
def test_text_mappers_words(words, terrain):
    assert hexes_of(f"103.104 {words}") == {"103.104": (terrain, "")}


@pytest.mark.parametrize(
    ("terrain", "words"),
    {
        "open": "grass plain bush bushes brushland fields tundra",
        "woods": "tree trees forest fir firs fir-forest woodland jungle apoc-forest",
        "hills": "hill fin",
        "wooded hills": "forest-hill fir-hill",
        "mountain": "mountain mountains fir-mountain fir-mountains forest-mountain forest-mountains volcano",
        "swamp": "marsh swamp swamp2 wetland",
        "desert": "desert sand",
        "water": "water ocean sea lake coast",
    }.items(),
)
def test_every_stock_terrain_is_understood(terrain, words):
    file = read("".join(f"01{row:02} {word}\n" for row, word in enumerate(words.split())))
    assert ({entry.terrain for entry in file.hexes.values()}, file.strange) == ({terrain}, {})


def test_stock_symbols_are_named_apart_from_strange_words():
    file = read("0101 dark-soil grass large-town law cliff3\n0102 poisoned hill cave lava\n0101-0102 canyon")
    assert (file.symbols, file.strange) == ({"law", "cliff", "poisoned", "cave", "canyon"}, {"lava": 2})


@pytest.mark.parametrize("text", ["0101, coast", "0101 coast grass", "0101 coast town\n0102 sea"])
def test_a_coast_is_land_unless_text_mapper_draws_nothing_on_it(text):
    assert hexes_of(text)["0101"] == ("open", "")


def test_negative_hexes_and_their_rivers_are_shifted_and_keep_their_neighbours():
    text = '0000 grass\n-0100 marsh "Mire"\n-01.-02 hill\nHex 0001 sea\n-01-01--0100-0000 river'
    assert hexes_of(text) == {
        "0202": ("open", ""),
        "0102": ("swamp", "Mire"),
        "0100": ("hills", ""),
        "0203": ("water", ""),
    }
    assert [(str(at), way) for at, way in read(text).crossings] == [("0101", "south"), ("0102", "south-east")]


def test_a_path_fills_in_the_hexes_between_its_points():
    crossings = read('0301-0303 – 0403 river "Arn"').crossings
    assert [(str(at), way) for at, way in crossings] == [
        ("0301", "south"),
        ("0302", "south"),
        ("0303", "south-east"),
    ]


def test_a_list_can_have_rivers_places_and_notes():
    chart = read("hex,terrain,river,place,notes\n0101,open,yes,Town,Mills, and a ford\n0102,open,no,,")
    first, second = chart.hexes.values()
    assert (first.river, first.places, first.note) == (True, ["town"], "Mills, and a ford")
    assert not second.river


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no hex with a terrain"),
        ("d6,result\n1,orc\n2,elf", "Line 2: I cannot read “1” as a hex"),
        (b"PK\x03\x04\x00\x00", "not text"),
        ('0101 grass\n0102 grass "Ash', "Line 2: A name's quotation mark"),
        ('0101,open,"Ash\n0102,open,Elm', "Line 1: A quotation mark"),
        ("0101 grass\n01022 grass", "Line 2: I cannot read “01022”"),
        ("03-04 grass\n03-05 grass", "Line 1: .* numbered from 0000"),
        ("-0101 grass\n999.001 grass", "Line 2: .* past 999"),
        ("010101 grass", "Line 1: .* a level"),
        ("hex,terrain\n0101,open\nO102,open", "Line 3: I cannot read “O102”"),
        ("0101,open\n\n0101,woods", "Line 3: Hex 0101 is given differently on line 1"),
        ("3.04,open\n3.1,open", "Line 2: “3.1” may have lost a last 0"),
        (f"0101,open,{'x' * 81}", "Line 1: A name can have at most 80"),
    ],
)
def test_a_broken_map_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_small_file_cannot_ask_for_endless_work():
    with pytest.raises(Refusal, match="rivers are longer"):
        read("000.000-999.999 river\n" * 1000)
    with pytest.raises(Refusal, match="at most 100,000 lines"):
        read("0101,open\n" * 100_001)
    with pytest.raises(Refusal, match="at most 20,000 hexes"):
        read("".join(f"{n // 200:03}.{n % 200:03} grass\n" for n in range(limits.MAP_HEXES + 1)))


PIECES = st.sampled_from(
    [
        *["0304", "0305", "103.104", "3", "04", "²", "000", "-", "–", ".", "#", '"', "“", "'", "&quot;", "é"],
        *[
            " ",
            " ",
            "\n",
            "\n",
            "\r",
            "\t",
            ",",
            ",",
            ";",
            "|",
            "\x0b",
            "\x85",
            "\xa0",
            "# people ",
            "include",
        ],
        *["hex", "terrain", "name", "x", "y", "notes", "forest", "open", "green", "river", "town", "castle"],
    ]
)


@settings(max_examples=600)
@given(st.one_of(st.lists(PIECES, max_size=40).map("".join), st.text(), st.binary()))
def test_any_file_gives_a_map_or_a_refusal(text):
    with suppress(Refusal):
        chart = read(text)
        assert chart.hexes or chart.crossings


@pytest.mark.parametrize("opening", ["", "0101 ", "0101,", "hex,terrain\n", "# people 0101 1 town"])
@pytest.mark.parametrize("piece", ["0", " ", '"', ",", "0101-", "a-", "1 ", "\n"])
def test_one_thing_over_and_over_does_not_hang_a_reader(opening, piece):
    with suppress(Refusal):
        assert len(read(opening + piece * 30_000).hexes) <= 1
