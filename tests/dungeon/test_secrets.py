"""The players are told only what is marked for them, wherever it came from."""

import pytest

from bot.play.atlas.dungeons import DUNGEONS, Dungeon
from bot.play.dungeon.entering import ways_from
from bot.play.fight.state import current_fight
from tests.dungeon.files import as_file, donjon, one_page
from tests.dungeon.reading import kinds
from tests.dungeon.support import key_of, press
from tests.material.support import add


async def imported(table, text, name="key.txt"):
    await table.referee("dungeon import", level=1, file=(name, text.encode()), dungeon="Pit")
    return key_of(table, dungeon="Pit")


@pytest.mark.parametrize(
    ("lines", "aloud"),
    [
        ("> A monk tends a lamp.\n\n(He is a HERON.)", "A monk tends a lamp."),
        ("> Sacks lie about, and\nthe HERON is in one.", "Sacks lie about, and"),
        ("Read aloud: It is cold.\nbeware the HERON.", "It is cold."),
        ("Read aloud:\nIt is cold.\nbeware the HERON.", "It is cold."),
        ("Read aloud:\nIt is ||HERON|| cold.", ""),
        ("The word is HERON:\nread aloud: It is cold.", "It is cold."),
        ("> It is cold\n> and wet.\nHERON", "It is cold and wet."),
        ("> [!secret] HERON", ""),
        ("> [!warning]- Mind\n> The word\n>\n> is HERON.\n\n> It is cold.", "It is cold."),
        ("> It is cold.\n> > [!note]\n> > HERON", "It is cold."),
        ("> [!gm] The word\nis\n> HERON", ""),
        ("> **GM note:** the word\n> is HERON.", ""),
        ("> It is cold.\n> A lamp. %%HERON%%", "It is cold."),
        ("%%\n> HERON\n%%\n> It is cold.", "It is cold."),
        ("<!--\nRead aloud: HERON\n-->\n> It is cold.", "It is cold."),
        (">!HERON!<", ""),
    ],
)
async def test_only_the_marked_lines_of_a_key_are_read_aloud(table, lines, aloud):
    room = (await imported(table, f"1. Porch. Door to 2.\n{lines}\n2. Den."))["1"]
    assert (room.description, "HERON" in room.note) == (aloud, True)
    seen = await press(table, await table.referee("dungeon enter"), "Reveal")
    assert aloud in seen
    assert "HERON" not in table.seen_by(table.player)


async def test_what_follows_a_quote_or_is_in_a_callout_stocks_the_room(table):
    key = await imported(
        table,
        "1. Loft.\n> Hay is piled here:\nthree ghouls sleep in it. 90 gp in a sock.\n"
        "2. > [!secret]\n> 2 orcs.\n3. Yard.\n> It rains.",
    )
    assert [(kinds(room), room.prize, room.description) for room in key.values()] == [
        ({"ghoul": 3}, "90 gp in a sock", "Hay is piled here:"),
        ({"orc": 2}, "", ""),
        ({}, "", "It rains."),
    ]


async def serve(table, row, **options):
    await add(table, "Halls", f"1-3 {row}\n4-6 {row}")
    await table.referee("table set", table="Halls", level=1, **options)


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize(
    ("row", "seen"),
    [
        ("3 orcs, who know the word HERON", "3 orcs"),
        ("Orcs, who know HERON", "orc"),
        ("A HERON's cry", "rests"),
    ],
)
async def test_a_wandering_row_is_revealed_only_from_an_open_table(table, row, seen, is_open):
    await imported(table, "1. Porch. Empty.")
    await serve(table, row, open=is_open)
    said = await press(table, await table.referee("dungeon enter"), "Rest", 6)
    assert "HERON" in said
    assert seen in await press(table, said, "Reveal")
    assert ("HERON" in table.seen_by(table.player)) == is_open


async def test_a_row_stays_private_in_a_stocked_room_and_in_its_fight(table):
    await serve(table, "3 orcs, who know the word HERON")
    table.dice.queue(1)
    room = await table.referee("stock room")
    table.dice.queue(6)
    for said in (room, await table.referee("explore")):
        assert "HERON" in said
        assert "3 orcs" in await press(table, said, "Reveal")
    await press(table, room, "Start fight")
    await table.player("status")
    assert "HERON" not in table.seen_by(table.player)
    assert "HERON" in await press(table, await table.referee("table roll", table="Halls"), "Reveal")


@pytest.mark.parametrize("file", [donjon(), one_page()], ids=["donjon", "one page"])
async def test_a_generator_marks_nothing_to_be_read_aloud(table, file):
    key = await imported(table, as_file(file).decode(), "level.json")
    assert any(room.note for room in key.values())
    assert not any(room.sights for room in key.values())
    await press(table, await table.referee("room enter", room="1"), "Reveal")
    assert not any(word in table.seen_by(table.player) for word in ("rug", "harp", "font"))


@pytest.mark.parametrize("command", ["dungeon enter", "room enter"])
@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("> Hay is piled here:\nthree ghouls sleep in it.", False),
        ("> A monk tends a lamp.\nHe is a ghoul.", False),
        ("> [!secret]\n> A niche. 3 ghouls.", False),
        ("> Hay is piled here.\n3 ghouls, led by a wight.", True),
        ("> Hay is piled here.\nMonsters: 3 ghouls (HD 2)", True),
        ("3 ghouls guard the hay.", True),
    ],
)
async def test_reveal_names_only_the_monsters_that_a_key_puts_in_sight(table, command, lines, shown):
    assert "ghoul" in kinds((await imported(table, f"1. Loft.\n{lines}"))["1"])
    said = await table.referee(command, **({"room": "1"} if command == "room enter" else {}))
    assert ("Reveal leaves out" in said) != shown
    await press(table, said, "Reveal")
    assert ("ghoul" in table.seen_by(table.player)) == shown
    assert (await table.player("turn", level=1)).private != shown
    await press(table, said, "Start fight")
    assert bool(current_fight(table.game()).in_sight) == (shown or command == "dungeon enter")


@pytest.mark.parametrize("words", ["> [!secret] Door to 2.", "The door to 2 is hidden by a rug."])
async def test_a_door_that_the_key_hides_is_not_shown(table, words):
    key = await imported(table, f"1. Porch.\n{words}\n2. Den.")
    assert [way.door for way in key["1"].exits] == ["secret"]
    assert "door" not in await press(table, await table.referee("dungeon enter"), "Reveal")


@pytest.mark.parametrize("is_rolled", [False, True])
async def test_a_files_title_is_not_told_to_the_players(table, is_rolled):
    if is_rolled:
        async with table.arranging() as game:
            game.save(DUNGEONS, Dungeon("Heron Hold", entrance="A crack in a cliff"))
    await table.referee("dungeon import", file=("level.json", as_file(one_page(title="Heron Hold"))))
    said = await table.referee("dungeon enter")
    assert (await table.player("map")).attachments
    out = await press(table, await press(table, said, "Leave"), "Reveal")
    assert ("Heron" in out, "heron" in table.seen_by(table.player).lower()) == (is_rolled, is_rolled)


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("1. Hall. Secret door to 3.\n2. Nook.\n3. Vault.\n4. Cave.", {"1-2"}),
        ("1. Hall. Secret door to 3.\n2. Nook.\n3. Vault. Door to 1.", {"1-2"}),
        ("1. Hall. Locked door to 3.\n2. Nook.\n3. Vault.", {"1-2"}),
        ("1. Hall.\n2. Vault. Secret door to 4.\n3. Nook.\n4. Den. Door to 1.", {"3-4"}),
        ("1. Hall. Secret door to 2.\n2. Vault. Door to 3.\n3. Safe.\n4. Cave.", set()),
        ("1. Porch.\n2. Hall. Door to 3. Secret door to 4.\n3. Den.\n4. Vault.\n5. Cave.", {"1-2"}),
        ("1. Porch.\n2. Hall. Locked door to 3.\n3. Vault.", {"1-2"}),
    ],
)
async def test_no_passage_is_assumed_round_a_secret_or_locked_door(table, text, assumed):
    key, game = await imported(table, text), table.game()
    ways = {
        (room.label, way.to.label)
        for room in key.values()
        for way in ways_from(game, room)[len(room.exits) :]
    }
    assert ways == {pair[::step] for pair in (tuple(each.split("-")) for each in assumed) for step in (1, -1)}


async def test_the_players_are_shown_no_way_into_a_secret_vault(table):
    await imported(table, "1. Porch.\n2. Vault. 90 gp.\n3. Hall. Secret door to 2. Door to 4.\n4. Den.")
    said = await table.referee("dungeon enter")
    assert not any("room 2" in move for move in said.moves)
    assert "passage" not in await press(table, said, "Reveal")
