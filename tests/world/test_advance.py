from collections import Counter

from msgspec.structs import replace

from bot.play.atlas.documents import HEXES, LAIRS, REALMS
from bot.play.situation.clock import pass_time, today
from bot.play.world.advance import AdvanceWorld, advance_world
from bot.play.world.news import NEWS
from bot.rules.world.news import NEWS_KEPT
from tests.support.dice import seeded
from tests.world.scenes import SOUTH, add_lair


async def travel_for(table, days):
    async with table.arranging() as game:
        pass_time(game, days, "search")


async def populate(table, radius):
    await table.referee("hex populate", hex="2020", radius=radius)
    for name in ("Ten", "Egg"):
        await table.referee("world realm", name=name)


def after(table, *spans):
    """The campaign once some spans of days have passed, with the same dice each time. Nothing is kept."""
    game = table.game()
    game.dice = seeded(7)
    for days in spans:
        advance_world(game, AdvanceWorld(days))
    return game


async def test_the_world_waits_until_asked_and_then_catches_up(table):
    await add_lair(table, "troll", 4, strength=8, found=True)
    await travel_for(table, 29)
    assert "behind" not in await table.referee("status")
    await travel_for(table, 36)
    assert "behind" not in await table.player("status")
    status = await table.referee("status")
    assert "The world is 65 days behind the date." in status
    said = await table.referee.press(status, "Catch up")
    assert said.private
    assert said.verdict == "**65 days pass in the world**, to day 66 of spring, year 1."
    assert "The trolls of 0304: up from 4 to 6." in said
    assert "behind" not in await table.referee("status")


async def test_days_move_the_date_only_as_far_as_is_needed(table):
    await travel_for(table, 40)
    assert "still 10 days behind" in await table.referee("world advance", days=30)
    assert today(table.game()) == 40
    assert "the date moves on too" in await table.referee("world advance", days=30)
    assert today(table.game()) == 60


async def test_catching_up_goes_ten_years_at_a_time(table):
    await travel_for(table, 3700)
    said = await table.referee("world advance")
    assert "3,600 days pass" in said
    assert "100 days pass" in await table.referee.press(said, "Catch up")


async def test_bad_days_and_players_are_refused(table):
    for days in (0, -5, 3601):
        assert "from 1 to 3,600" in await table.referee.is_refused("world advance", days=days)
    assert "already caught up" in await table.referee.is_refused("world advance")
    for command in ("advance", "news", "realm", "rumour"):
        assert "referee" in await table.player.is_refused(f"world {command}")


async def test_ten_years_are_one_undo(table):
    await populate(table, 2)
    before = table.snapshot()
    await table.referee("world advance", days=3600)
    assert table.snapshot() != before
    await table.referee("undo")
    assert table.snapshot() == before


async def test_one_call_and_many_make_the_same_world(table):
    await populate(table, 2)
    once, piecemeal = after(table, 1800), after(table, 1, 44, 315, 700, 20, 720)
    assert once.all(LAIRS.at()) == piecemeal.all(LAIRS.at())
    assert once.get(REALMS.at()) == piecemeal.get(REALMS.at())
    assert once.get(NEWS.at()) == piecemeal.get(NEWS.at())


async def test_fifty_years_neither_explode_nor_die_out_and_spare_locked_lairs(table):
    await populate(table, 5)
    async with table.arranging() as game:
        began = game.all(LAIRS.at())
        locked = [
            replace(lair, locked=True, population=lair.population // 2, bands=None) for lair in began[::20]
        ]
        for lair in locked:
            game.put(LAIRS.at(lair.at, lair.id), lair)
    game = after(table, *[3600] * 5)
    lairs = game.all(LAIRS.at())
    living = Counter(lair.at for lair in lairs if not lair.cleared)
    assert 0.75 <= living.total() / len(began) <= 1.25
    assert all(living[place.at] <= place.lair_count for place in game.all(HEXES.at()))
    assert [lair for lair in lairs if lair.locked] == locked
    assert len({lair.id for lair in lairs} - {lair.id for lair in began}) > len(began) / 4
    assert len(game.get(NEWS.at()).elsewhere) == NEWS_KEPT


async def test_the_digest_is_short_and_leads_with_what_the_party_knows(table):
    await populate(table, 4)
    await add_lair(table, "ogre", 2, SOUTH, strength=9, found=True)
    said = await table.referee("world advance", days=1800)
    digest = [line for line in said.text.splitlines() if line]
    assert len(digest) <= 13
    assert digest[1] == "**Places the party knows**"
    assert "ogres of 0305" in digest[2]
    news, kept = await table.referee.press(said, "All the news"), table.game().get(NEWS.at())
    assert "Next" in news.buttons
    assert (await table.referee.read_all(news)).count("\n- ") == len(
        kept.known + kept.realms + kept.elsewhere
    )
    assert "0305" not in table.seen_by(table.player)
