"""One contract, run over everything that holds creatures."""

import pytest
from msgspec.structs import replace

from bot.engine.actions import Question, load_request
from bot.engine.replies import decode_record
from bot.play.atlas.documents import HEXES, SETTLEMENTS
from bot.play.fight.joining import StartFight, start_fight
from bot.play.ledger.fights import free_to_fight
from bot.play.ledger.holders import HOLDERS, WANDERING_BANDS
from bot.play.ledger.losses import FLIGHTS, LOSSES, holding_of, losses_since, still_there
from bot.play.situation.clock import pass_time
from bot.play.situation.fights import all_fighters, stored_fight
from bot.rules.atlas.ground import Hex
from bot.rules.atlas.settlements import Castle, Settlement, Troop
from bot.rules.foes import Losses
from bot.rules.lairs.lair import Band, Retinue
from tests.books.invariants import census
from tests.lairs.scenes import AT, arrange, meet

CASTLE = Castle(
    name="Crow Keep",
    master="Odo",
    character="sly",
    demand="a joust",
    troops=(Troop("master", "lord", 1), Troop("retainers", "ogre", 6)),
)


async def in_a_room(table):
    await table.referee("stock room", room="2", monster="orc", points=7)
    return await table.referee("stock room", room="1", monster="ogre", points=90)


async def at_their_lair(table):
    await arrange(table, {"creature": "ogre", "population": 8, "bands": (Band(2, 2, "north", 1),)})
    return await meet(table, at_home=True, monster="ogre")


async def out_from_their_lair(table):
    await arrange(table, {"creature": "ogre", "bands": (Band(6, 2, "north", 1),)})
    return await meet(table, monster="ogre")


async def as_leaders(table):
    await arrange(table, {"retinue": Retinue("leaders", "ogre", 6)})
    return await meet(table, at_home=True)


async def from_a_castle(table):
    async with table.arranging() as game:
        game.save(HEXES, Hex(at=AT, terrain="open"))
        game.save(SETTLEMENTS, Settlement(at=AT, kind="castle", castle=CASTLE))
    table.dice.queue(6)
    return await table.referee.press(await table.referee("hex show", hex="0304"), "Approach the castle")


async def wandering_underground(table):
    await table.referee("stock room", room="2", monster="orc", points=7)
    await table.referee("table import", file=("halls.txt", b"1-6 6 ogres\n"))
    await table.referee("table set", table="halls", level=1)
    table.dice.queue(6)
    return await table.referee("explore")


async def wandering_outdoors(table):
    await table.referee("table import", file=("moor.txt", b"1-6 6 ogres\n"))
    await table.referee("table set", table="moor", terrain="open")
    return await table.referee("encounter", terrain="open", force=True)


MEETINGS = [
    in_a_room,
    at_their_lair,
    out_from_their_lair,
    as_leaders,
    from_a_castle,
    wandering_underground,
    wandering_outdoors,
]


class Ogres:
    """Six of them, and the message that told of them."""

    def __init__(self, table, met):
        self.table, self.met = table, met
        record = decode_record(
            table.game().reader.latest(table.channel.id, ("result", "change"), 1)[0].outcome
        )
        request = next(
            load_request(each.request) for each in record.secret.buttons if each.label == "Record result"
        )
        self.foes = next(each for each in request.foes if each.creature == "ogre")

    @property
    def left(self):
        return still_there(self.table.game(), self.foes)

    @property
    def losses(self):
        return losses_since(self.table.game(), self.foes)

    @property
    def fighting(self):
        return sum(
            group.standing for _, group, _ in all_fighters(self.table.game()) if group.creature.name == "ogre"
        )

    @property
    def alive(self):
        """Wherever they are."""
        game = self.table.game()
        bands = sum(band.count for band in game.all(WANDERING_BANDS.at()))
        lost = sum(
            each.killed + each.captured
            for each in game.all(LOSSES.at())
            if self.foes.origin.kind != "wanderers"
        )
        return census(game, {"ogre"}) - lost + bands

    async def start_fight(self):
        said = await self.table.referee.press(self.met, "Start fight")
        await self.table.referee("fight set", group="ogres", score=12)
        return said

    async def record(self, **form):
        return await self.table.referee.press(self.met, "Record result", **form)


@pytest.fixture(params=MEETINGS)
async def ogres(table, request):
    await table.referee("campaign settings", option="people", value="none")
    ogres = Ogres(table, await request.param(table))
    assert ogres.left == 6
    return ogres


def test_the_contract_covers_every_holder():
    assert set(HOLDERS) == {"room", "lair", "castle", "wanderers"}


@pytest.mark.parametrize("typed", ["2 ogres", "2 Ogre"])
async def test_a_result_after_a_fight_gives_totals(table, ogres, typed):
    await ogres.start_fight()
    await table.referee("fight hit", group="ogres", kills=2)
    await ogres.record(killed=typed)
    assert (ogres.left, ogres.fighting) == (4, 4)
    await ogres.record(killed="3 ogres", captured="1 ogre")
    assert (ogres.left, ogres.fighting, ogres.losses) == (2, 2, Losses(killed=3, captured=1))


async def test_a_fight_after_a_result_has_the_survivors_and_no_more_can_be_lost_than_there_are(table, ogres):
    await ogres.record(killed="2 ogres")
    await ogres.start_fight()
    assert ogres.fighting == 4
    before = table.snapshot()
    assert "from 0 to 6" in await ogres.record(killed="7 ogres")
    assert "from 0 to 4" in await ogres.record(fled="5 ogres")
    assert table.snapshot() == before


async def test_a_correction_holds_in_both(table, ogres):
    await ogres.start_fight()
    await table.referee("fight hit", group="ogres", kills=4)
    await table.referee("fight set", group="ogres", number=5)
    await table.referee("fight hit", group="ogres", kills=2)
    assert (ogres.left, ogres.fighting) == (3, 3)
    await table.referee("fight set", group="ogres", number=0)
    assert (ogres.left, ogres.fighting) == (3, 0)


@pytest.mark.parametrize(("days", "wounds"), [(0, [5]), (3, [3]), (6, [])])
async def test_wounds_outlast_the_fight_and_heal(table, ogres, days, wounds):
    table.dice.queue(*[6] * 200, sides=6)
    await ogres.start_fight()
    await table.referee("fight hit", group="ogres", damage=5)
    await table.referee("fight end")
    async with table.arranging() as game:
        pass_time(game, days, "search")
    table.dice.by_sides.clear()
    await ogres.start_fight()
    (group,) = (each for each in stored_fight(table.game()).groups if each.creature.name == "ogre")
    assert [(each.hit_points, each.wounds) for each in group.members if each.wounds] == [
        (25, each) for each in wounds
    ]


async def test_the_broken_arrive_somewhere_or_are_said_to_be_gone(table, ogres):
    await ogres.start_fight()
    before = ogres.alive
    await table.referee("fight hit", group="ogres", damage=1)
    broken = await table.referee("morale", who="ogres", score=2)
    (flight,) = table.game().all(FLIGHTS.at())
    assert (ogres.left, ogres.losses.fled, flight.foes.count) == (0, 6, 6)
    if flight.joined:
        there = holding_of(table.game(), replace(flight.foes, origin=flight.joined))
        assert [wound.lost for wound in there.wounded] == [1]
        assert flight.refuge.place in broken
    else:
        assert "No refuge is known" in broken
    assert ogres.alive == before
    await table.referee.press(broken, "They are caught")
    assert (ogres.alive, ogres.losses) == (before - 6, Losses(captured=6))


async def test_they_are_in_one_fight_at_a_time(table, ogres):
    thread = await table.add_thread("aside")
    await table.referee.press(ogres.met, "Reveal")
    await ogres.start_fight()
    async with table.arranging(thread) as game:
        assert free_to_fight(game, ogres.foes) == 0
        with pytest.raises(Question, match="another channel or thread"):
            start_fight(game, StartFight((ogres.foes,)))
        start_fight(game, StartFight((ogres.foes,), from_elsewhere=True))
    assert [scene for scene, group, _ in all_fighters(table.game()) if group.creature.name == "ogre"] == [
        thread.id
    ]


async def test_undo_puts_a_result_back(table, ogres):
    await ogres.start_fight()
    before = table.snapshot()
    await ogres.record(killed="1 ogre", captured="1 ogre", fled="the rest of the ogres")
    assert ogres.losses == Losses(1, 1, 4)
    await table.referee("undo")
    assert table.snapshot() == before


async def test_reveal_shows_those_who_are_left(table, ogres):
    await ogres.record(killed="2 ogres")
    seen = await table.referee.press(ogres.met, "Reveal")
    assert ("4 ogres" in seen, seen.private) == (True, False)
