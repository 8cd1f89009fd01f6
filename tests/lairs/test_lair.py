"""/lair and /hex populate."""

from bot.play.atlas.documents import HEXES, SETTLEMENTS
from bot.play.atlas.new_hexes import IMPORTED_MAP, ImportedMap
from bot.play.atlas.people import relation_between
from bot.play.lairs.finding import search_hex
from bot.rules.grid import Coord
from bot.rules.lairs.lair import Band, Lair, Retinue
from tests.lairs.scenes import AT, TROLLS, add_neighbour, arrange, lairs_of, meet
from tests.support.dice import exact_odds


async def test_a_lair_in_full(table):
    bands = (Band(20, 2, "north", 1), Band(10, None, "south", 2))
    orcs = {"creature": "orc", "population": 90, "strength": 120, "bands": bands, "young": 12, "prisoners": 3}
    await arrange(table, orcs | {"retinue": Retinue("leaders", "ogre", 2), "name": "Red Eye"})
    await add_neighbour(table, "hostile", plot=1)
    said = await table.referee("lair show", lair="red eye")
    assert said.text.split("\n") == [
        "**Red Eye: 90 orcs of 120, a ruined mill, in hex 0304.**",
        "AC 6 · HD 1 · Move 9 · Morale 6 (8 led) · Att d6 · -1 to hit in daylight",
        "At home: 60 · leaders: 2 ogres · 12 young · 3 prisoners",
        "Out: 20 at 2 miles north · 10 over a day south",
        "In this hex: 10 trolls (hostile)",
        "**Hoard:** 7,777 gp",
        "Coins: 7,777 gp",
        "-# Lair 0304/1 · plot 50 · ranges 9 miles · not found",
    ]


async def test_a_relation_is_the_same_for_both_and_only_where_ranges_overlap(table):
    await arrange(table, {}, {"creature": "orc", "at": Coord(3, 7)})
    gnolls = await add_neighbour(table, "friendly", creature="gnoll", at=Coord(3, 6))
    trolls = await table.referee("lair show", lair="trolls")
    said = await table.referee.press(trolls, "Neighbours")
    assert (
        said.text == f"**1 neighbour of 10 trolls, none hostile.**\n0306/{gnolls.id} · 10 gnolls (friendly)"
    )
    await table.restart()
    gnolls = await table.referee("lair show", lair="gnolls")
    assert "10 trolls (friendly)" in await table.referee.press(gnolls, "Neighbours")


async def test_relations_have_the_odds_of_a_reaction_roll(table):
    game, (first, *others) = table.game(), [Lair(id=number, **TROLLS) for number in range(3_601)]
    hostile = sum(relation_between(game, first, other).hostile for other in others)
    assert 900 < hostile < 1_100  # 10 in 36


async def test_looking_at_a_lair_does_not_get_in_the_way_of_reroll_or_undo(table):
    await arrange(table, {"bands": None}, {"bands": None, "creature": "gnoll", "at": Coord(3, 5)})
    before = table.snapshot()
    met = await meet(table, monster="ogre")
    await table.referee.press(await table.referee.press(met, "Show lair"), "Neighbours")
    await table.referee("lair show", lair="trolls")
    assert "ogre" in (await table.referee.press(met, "Reroll")).verdict
    await table.referee("lair show", lair="gnolls")
    await table.referee("undo")
    assert table.snapshot() == before


async def test_the_bands_that_were_shown_are_the_bands_that_are_met(table):
    await arrange(table, {"bands": None, "population": 200})
    shown = await table.referee("lair show")
    await meet(table)
    assert lairs_of(table)[0].bands
    assert (await table.referee("lair show")).text.split("\n")[:4] == shown.text.split("\n")[:4]


async def test_a_lair_is_known_by_its_reference_hex_name_or_creature(table):
    await arrange(table, {"name": "Grimfang"}, {"creature": "ogre", "at": Coord(5, 5)})
    for typed in ("0304/1", "3,4 / 1", "0304", "grimfnag", "Trolls", "1"):
        assert "Grimfang" in await table.referee("lair show", lair=typed)
    assert await table.referee.suggestions("lair show", "lair", "ogr") == ["0505/2"]
    assert await table.referee.suggestions("lair show", "lair", hex="0304") == ["0304/1"]
    assert "no lair 0304/9" in await table.referee.is_refused("lair show", lair="0304/9")
    assert "Hex 0304 has no lair" in await table.referee.is_refused("lair show", lair="ogre", hex="0304")


async def test_a_doubt_between_lairs_is_settled_by_one_press(table):
    await arrange(table, {}, {"creature": "ogre"})
    question = await table.referee.is_refused("lair set", hex="0304", locked=True)
    await table.referee.press(question, "0304/2 · 10 ogres")
    assert [lair.locked for lair in lairs_of(table)] == [False, True]


async def test_add_set_and_clear(table):
    said = await table.referee("lair add", monster="ogres", hex="0304", population=9, name="**x @everyone")
    assert said.verdict.startswith(r"**Lair added. \*\*x @everyone: 9 ogres, ")
    await table.referee("lair set", population=4, name="-", note="# owes a toll", site="a bridge", found=True)
    (lair,) = lairs_of(table)
    assert (lair.population, lair.strength, lair.name, lair.site, lair.found) == (4, 9, "", "a bridge", True)
    assert "Out: " in await table.referee("lair show")
    said = await table.referee("lair clear")
    assert said.verdict == "**Ogres, cleared, a bridge, in hex 0304.**"
    assert r"Note: \# owes a toll" in said
    assert "Hoard" in said
    assert "already" in await table.referee.is_refused("lair clear")


async def test_bad_input_is_refused_and_changes_nothing(trolls):
    for command, options, cause in [
        ("lair add", {"monster": "orc"}, "which hex"),
        ("lair add", {"monster": "orc", "hex": "0101", "population": 10_001}, "10,000"),
        ("lair add", {"monster": "orc", "hex": "0101", "name": "x" * 81}, "80"),
        ("lair add", {"monster": "orc", "hex": "0101", "population": 0}, "from 1"),
        ("lair set", {}, "what to change"),
        ("lair set", {"population": 0}, "/lair clear"),
        ("lair set", {"note": "x" * 2_001}, "2,000"),
        ("lair list", {"hex": "north"}, "as a hex"),
        ("hex populate", {"hex": "0101", "radius": 26}, "0 to 25"),
        ("hex populate", {"hex": "0101", "radius": -1}, "0 to 25"),
    ]:
        assert cause in await trolls.referee.is_refused(command, **options)


async def test_a_lair_outlives_its_creatures_stat_line(table):
    await arrange(table, {"creature": "snark"}, {})
    assert "10 snarks" in await table.referee("lair list")
    assert "stat line has gone" in await table.referee("lair show", lair="snark")
    assert "cleared" in await table.referee("lair clear", lair="snark")


async def test_a_list_of_any_length_can_be_paged_through(table):
    await arrange(table, *({"at": Coord(number % 50, number // 50)} for number in range(150)))
    said = await table.referee("lair list")
    assert said.verdict == "**This campaign has 150 lairs.**"
    text = await table.referee.read_all(said)
    assert all(f"{lair.at}/{lair.id} · 10 trolls" in text for lair in lairs_of(table))
    assert "any of 150" in await table.referee.is_refused("lair show", lair="troll")


async def test_a_hexs_list_offers_to_roll_the_rest_and_populating_keeps_what_is_there(table):
    await arrange(table, {}, lair_count=4)
    (trolls,) = lairs_of(table)
    listed = await table.referee("lair list", hex="0304")
    assert listed.verdict == "**Hex 0304 has 1 lair so far.** 3 more not yet met."
    populated = await table.referee.press(listed, "Populate")
    assert populated.verdict == "**Hex 0304, hills, has 4 lairs, 3 of them new.**"
    assert lairs_of(table)[0] == trolls
    before = table.snapshot()
    assert "none of them new" in await table.referee("hex populate", hex="0304")
    assert table.snapshot() == before
    assert "ruined mill" in (await table.referee.choose(populated, "0304/1")).verdict


async def test_populating_an_area_rolls_ground_lairs_and_people_as_one_undo(table):
    await table.referee("campaign settings", option="people", value="wild")
    before = table.snapshot()
    assert (await table.referee("hex populate", hex="2020", radius=5)).verdict.startswith("**91 hexes have")
    game, lairs = table.game(), lairs_of(table)
    assert len(lairs) == sum(place.lair_count for place in game.all(HEXES.at()))
    assert 2 < len(lairs) / 91 < 3
    assert game.all(SETTLEMENTS.at())
    await table.referee("undo")
    assert table.snapshot() == before


async def test_populating_an_imported_map_invents_no_hexes(trolls):
    async with trolls.arranging() as game:
        game.put(IMPORTED_MAP.at(), ImportedMap())
    assert "6 hexes not on your map" in await trolls.referee("hex populate", hex="0304", radius=1)
    assert trolls.game().count(HEXES.at()) == 1


async def test_a_search_is_likelier_to_find_a_lair_whose_creatures_have_been_met(trolls):
    def sixths():
        def finds(dice):
            game = trolls.game()
            game.dice = dice
            return search_hex(game, game.get(HEXES.at(AT))).secret.lair is not None

        return exact_odds(finds).get(True, 0) * 6

    assert sixths() == 2
    await meet(trolls)
    assert sixths() == 4
    await trolls.referee("lair set", found=True)
    assert sixths() == 0
