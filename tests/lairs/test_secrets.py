"""Players know only what has been revealed."""

from bot.play.atlas.documents import KNOWN_LAIRS
from bot.play.situation.place import PARTY
from bot.rules.travel import Party
from tests.lairs.scenes import AT, lairs_of, meet


async def test_a_player_sees_nothing_unrevealed_by_any_route(trolls):
    table, player = trolls, trolls.player
    await table.referee("lair set", hex="0304", name="Grimfang", note="sleeps by day")
    said = await meet(table, at_home=True)
    for label in ("Show lair", "Evade"):
        await table.referee.press(said, label)
    await table.referee.press(said, "Record result", killed="1")
    await table.referee("undo")
    for command in ("status", "log", "undo", "lair list", "lair show", "lair clear", "lair set", "encounter"):
        await player(command)
    await player.is_refused("lair add", monster="orc", hex="0101")
    await player.is_refused("hex populate", hex="0101")
    for command, option in [("lair show", "lair"), ("lair list", "hex"), ("encounter", "monster")]:
        assert await player.suggestions(command, option) == []
    seen = table.seen_by(player).lower()
    assert [word for word in ("troll", "grimfang", "sleeps", "mill", "7,777", "hills") if word in seen] == []


async def test_revealing_a_band_gives_only_what_is_seen(trolls):
    trolls.dice.queue(100, 3, 1, 2)
    said = await trolls.referee("encounter", hex="0304", monster="troll")
    shown = await trolls.referee.press(said, "Reveal")
    assert not shown.private
    assert shown.text == "**4 trolls, 20 yards away.** You have not been noticed."
    assert not lairs_of(trolls)[0].found


async def test_revealing_an_encounter_at_the_lair_finds_it_but_tells_a_lost_party_no_hex(trolls):
    async with trolls.arranging() as game:
        game.put(PARTY.at(), Party(at=AT, believed=AT._replace(row=9)))
    trolls.dice.queue(1, 3, 3, 1, 1, 1, 1)
    said = await trolls.referee("encounter", monster="troll")
    assert "7,777" in said
    assert not lairs_of(trolls)[0].found
    shown = await trolls.referee.press(said, "Reveal")
    assert shown.text == "**6 trolls, 40 yards away.** Their lair is here: a ruined mill."
    assert lairs_of(trolls)[0].found
    assert not trolls.game().all(KNOWN_LAIRS.at())
    await trolls.referee("party", hex="0304")
    assert "1 lair" in await trolls.player("map")
