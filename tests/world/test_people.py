from bot.play.atlas import HEXES, SETTLEMENTS
from bot.play.people import masters_about, people_at, settle
from bot.play.settings import CHOICES, Choices
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.people.settlements import Castle, Settlement, Troop
from tests.world.scenes import HERE

OPEN = Hex(at=HERE, terrain="open", lair_count=0)
CASTLE = Castle(
    name="Crow Keep",
    master="Odo the Red",
    character="sly and in mourning",
    demand="a joust or 300 gp",
    troops=(Troop("master", "lord", 1), Troop("retainers", "ogre", 3), Troop("men", "man", 90)),
)


async def build_castle(table):
    async with table.arranging() as game:
        game.put(HEXES.at(HERE), OPEN)
        game.put(SETTLEMENTS.at(HERE), Settlement(at=HERE, kind="villages", count=3, castle=CASTLE))


async def test_a_hex_is_rolled_once_even_if_nobody_lives_there(table):
    game, woods = table.game(), Hex(at=Coord(9, 9), terrain="woods")
    table.dice.queue(31, 60)
    nobody, people = people_at(game, woods), people_at(game, OPEN)
    rolled = len(game.dice.rolled)
    assert (nobody, people.at) == (None, HERE)
    assert (people_at(game, woods), people_at(game, OPEN), len(game.dice.rolled)) == (None, people, rolled)


async def test_a_swamp_has_people_only_when_its_plots_say_so(table):
    game, swamp = table.game(), Hex(at=HERE, terrain="swamp")
    assert people_at(game, swamp) is None
    settlement = settle(game, swamp)
    assert settlement
    assert people_at(game, swamp) == settle(game, swamp) == settlement


async def test_an_imported_keep_stays_and_gets_a_master_even_where_no_people_are_rolled(table):
    game = table.game()
    game.put(CHOICES.at(), Choices({"people": "none"}))
    assert people_at(game, OPEN) is None
    assert not game.dice.rolled
    game.put(SETTLEMENTS.at(HERE), Settlement(at=HERE, kind="keep", name="Owl Tor"))
    keep = people_at(game, OPEN)
    assert (keep.in_words, keep.castle.name, keep.castle.has_master) == (
        "the keep of Owl Tor",
        "Owl Tor",
        True,
    )


async def test_a_master_two_hexes_off_comes_out_only_on_a_one(table):
    await build_castle(table)
    lake = Hex(at=Coord(3, 6), terrain="water")
    table.dice.queue(1, 2)
    assert [household.castle for household in masters_about(table.game(), lake)] == [CASTLE]
    assert masters_about(table.game(), lake) == []


async def test_a_master_is_met_in_an_encounter_and_reveal_shows_only_who_is_seen(table):
    await build_castle(table)
    table.dice.queue(6, 1, 1, 2, 2)
    said = await table.referee("encounter", hex="0304", force=True)
    assert said.verdict == "**Odo the Red, lord, comes out from Crow Keep with 3 ogres: hostile.**"
    assert "Sly and in mourning. Demands a joust or 300 gp." in said
    assert "3 ogres" in await table.referee.press(said, "Reveal")
    for secret in ("Odo", "joust", "hostile", "90 men"):
        assert secret not in table.seen_by(table.player)


async def test_a_slain_master_is_met_no_more_until_a_spring_brings_another(table):
    await build_castle(table)
    table.dice.queue(6, 1)
    await table.referee.press(await table.referee("encounter", hex="0304", force=True), "Start fight")
    await table.referee("fight hit", group="lord", kills=1)
    assert masters_about(table.game(), OPEN) == []
    table.dice.queue(50)
    assert "takes the castle in 0304" in await table.referee("world advance", days=360)
    (household,) = masters_about(table.game(), OPEN)
    assert household.castle.name == "Crow Keep"
