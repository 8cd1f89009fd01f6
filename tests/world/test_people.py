from bot.engine.settings import CHOSEN_SETTINGS, ChosenSettings
from bot.play.atlas.documents import HEXES, SETTLEMENTS
from bot.play.atlas.people import people_at, settle
from bot.play.encounters.castles import CastleEncounter, master_about
from bot.play.encounters.check import check_for_encounter
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Castle, Settlement, Troop
from bot.rules.grid import Coord, Grid
from tests.support.dice import seeded
from tests.world.scenes import HERE, add_lair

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
    game.put(CHOSEN_SETTINGS.at(), ChosenSettings({"people": "none"}))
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
    assert master_about(table.game(), lake).castle == CASTLE
    assert master_about(table.game(), lake) is None


async def test_a_master_is_met_in_an_encounter_and_reveal_shows_only_who_is_seen(table):
    await build_castle(table)
    table.dice.queue(1, 1, 2, 2, 3, 3, 1, 2, 3, 4)
    said = await table.referee("encounter", hex="0304", force=True)
    assert said.verdict == "**Odo the Red, lord, with 3 ogres, 100 yards away: hostile.** No surprise."
    assert "Comes out from Crow Keep, in this hex." in said
    assert "Sly and in mourning. Demands a joust or 300 gp." in said
    assert "with 3 ogres, 100 yards away" in await table.referee.press(said, "Reveal")
    await table.referee.press(said, "Start fight")
    assert "3 ogres" in await table.player("status")
    for secret in ("Odo", "lord", "joust", "hostile", "90 men"):
        assert secret not in table.seen_by(table.player)


async def test_a_slain_master_is_met_no_more_until_a_spring_brings_another(table):
    await build_castle(table)
    table.dice.queue(6)
    await table.referee.press(await table.referee("encounter", hex="0304", force=True), "Start fight")
    await table.referee("fight hit", group="lord", kills=1)
    assert master_about(table.game(), OPEN) is None
    table.dice.queue(50)
    assert "takes the castle in 0304" in await table.referee("world advance", days=360)
    household = master_about(table.game(), OPEN)
    assert household.castle.name == "Crow Keep"


async def test_a_result_on_paper_comes_off_the_castle_and_a_fights_dead_are_not_taken_twice(table):
    await build_castle(table)
    table.dice.queue(6)
    met = await table.referee.press(await table.referee("hex show", hex="0304"), "Approach the castle")
    await table.referee.press(met, "Start fight")
    await table.referee("fight hit", group="ogres", kills=1)
    assert "records nothing" in await table.referee.press(met, "Record result")
    assert "0 to 3" in await table.referee.press(met, "Record result", killed="lord, 4 ogres")
    said = await table.referee.press(met, "Record result", killed="the lord and 2 ogres")
    assert said.text.split("\n") == [
        "**Recorded: 1 lord and 2 ogres killed.**",
        "1 of those had been counted already.",
        "Crow Keep has lost its master, and holds 1 ogre and 90 men.",
    ]


async def test_an_old_result_cannot_be_recorded_against_a_castle_that_has_changed_hands(table):
    await build_castle(table)
    met = await table.referee("encounter", hex="0304", force=True)
    await table.referee("hex set", hex="0304", place="tower")
    assert "changed hands" in await table.referee.press(met, "Record result", killed="1 lord")


async def test_however_many_the_castles_their_masters_count_as_one_lair(table):
    await add_lair(table, "troll", 6)
    game = table.game()
    game.dice = seeded(1)
    game.put(CHOSEN_SETTINGS.at(), ChosenSettings({"people": "none"}))
    for at in set(Grid().within(HERE, 2)) - {HERE}:
        game.put(SETTLEMENTS.at(at), Settlement(at=at, kind="castle", castle=CASTLE))
    place = game.get(HEXES.at(HERE))
    met = [check_for_encounter(game, place, "woods", force=True).secret for _ in range(600)]
    masters = [each for each in met if isinstance(each, CastleEncounter)]
    assert 70 < len(masters) < 130  # one comes on 2 in 6, and then shares the odds with the trolls
    assert {master.hexes_off for master in masters} == {1}


async def test_a_castle_takes_the_name_that_its_hex_is_given(table):
    await table.referee("hex set", hex="0304", place="keep")
    assert "Owl Tor is held by" in await table.referee("hex set", hex="0304", name="Owl Tor")
