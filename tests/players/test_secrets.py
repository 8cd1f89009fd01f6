"""Twin parties walk one level. Wherever they stand, one has secrets about it that the other has not."""

import random

import pytest
from msgspec.structs import replace

from bot.engine.journal import Press
from bot.play.atlas.dungeons import ROOMS, get_room, new_room
from bot.play.campaign.seat import ChangeSetting, StartCampaign
from bot.play.dungeon import EnterDungeon
from bot.play.party.characters import AddCharacter
from bot.play.situation import EndFight, change_situation, fight_in_sight, situation_of
from bot.play.status import ShowStatus
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.rooms import Cache, Exit, Trap
from bot.rules.treasure.hoards import Hoard
from bot.store.database import Bounds, Store
from bot.store.entries import Entry, pack
from tests.books.twins import PLAYERS, REFEREE, Campaign

ONLOOKER, STEPS = 9, 25
PIT = Trap("a pit", "", "The floor tips under {who}", "1d6", "stone")


def with_secrets(game, room):
    """The room with a secret door, traps, a hidden hoard and a lurker, wherever it has no such thing yet."""
    vault = game.save(ROOMS, new_room(game, situation_of(game).visit.floor, "Vault"))
    troll = RoomGroup("troll", 1, game.bestiary["troll"].hit_dice[0])
    exits = tuple(replace(way, trap=way.trap or PIT) for way in room.exits)
    room = replace(
        room, exits=(Exit(vault.address, "secret", heading="north"), *exits), trap=room.trap or PIT
    )
    if not room.has_treasure:
        room = replace(room, hoard=Hoard(gold=500, value=500), cache=Cache("hidden", "under a flagstone"))
    return replace(room, groups=(*room.groups, troll), hidden=("troll",))


async def write(twin, game):
    entry = Entry(next(twin.ids), game.campaign, 0, 0, 0, "view", *[None] * 3, False, *[b"{}"] * 4)
    await twin.store.commit(entry, pack(game.changes()))


async def all_that_is_shown(twin, old_card):
    """A player's card, and how an onlooker's press and a stale one are answered."""
    status = await twin.ask(PLAYERS[0], ShowStatus())
    looking_on = await twin.ask(ONLOOKER, ShowStatus())
    presses = [(ONLOOKER, looking_on.press(label)) for label in looking_on.labels[:3]]
    presses += [(PLAYERS[0], status.press("Referee"))]
    presses += [(PLAYERS[0], Press(old_card, "public", 0))] if old_card else []
    answers = [status, *[await twin.ask(user, press, rehearse=True) for user, press in presses]]
    return [(each.text, each.labels) for each in answers]


@pytest.mark.parametrize("seed", range(3))
async def test_no_card_move_or_refusal_betrays_a_secret_door_a_trap_a_hoard_or_a_lurker(tmp_path, seed):
    store, pick = await Store.open(tmp_path / "twins.db", Bounds(10_000, 2**26)), random.Random(seed)
    twins, old_cards, rooms = (Campaign(store, 100), Campaign(store, 200)), [None, None], set()
    try:
        for twin in twins:
            for request in (StartCampaign(), ChangeSetting("reveal", "at-once"), EnterDungeon()):
                await twin.ask(REFEREE, request, seed=seed)
            await twin.ask(PLAYERS[0], AddCharacter(name="Odo", role="fighter", hit_points=90, armour=2))
        for step in range(STEPS):
            game = twins[1].game()
            visit = situation_of(game).visit
            rooms.add((room := get_room(game, visit.floor, visit.room)).label)
            game.save(ROOMS, with_secrets(game, room))
            await write(twins[1], game)
            plain, secret = [await all_that_is_shown(*each) for each in zip(twins, old_cards, strict=True)]
            assert plain == secret
            (game := twins[1].game()).save(ROOMS, room)
            await write(twins[1], game)
            cards = [await twin.ask(PLAYERS[0], ShowStatus()) for twin in twins]
            labels = [
                each
                for each in cards[0].labels
                if not each.startswith(("Referee", "Leave", "Stairs", "Flee", "Offer"))
            ]
            label = pick.choice([*labels, *labels[:1] * 5])
            for number, (twin, shown) in enumerate(zip(twins, cards, strict=True)):
                answer = await twin.ask(PLAYERS[0], shown.press(label), seed=step)
                old_cards[number] = shown.message.entry if answer.is_public else old_cards[number]
                if fight_in_sight(game := twin.game()):
                    await twin.ask(REFEREE, EndFight())
                    (game := twin.game()).save(ROOMS, get_room(game, visit.floor, visit.room).vacated())
                    change_situation(game, meeting=None)
                    await write(twin, game)
    finally:
        await store.close()
    assert len(rooms) > 3, "the party hardly moved, so little was tested"


async def test_letting_the_players_lead_asks_before_it_shows_a_meeting(fresh_table):
    table = fresh_table
    start = await table.referee("campaign start")
    await table.referee("party", hex="0304")
    await table.referee("encounter", monster="troll")
    asked = await table.referee.press(start, "Let the players lead")
    assert (table.game().reveals_at_once, "troll" in table.seen_by(table.player)) == (False, False)
    assert "troll" in await table.referee.press(asked, "Let the players lead")
