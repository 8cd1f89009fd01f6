"""All that a campaign knows of its world, gathered for reading."""

from collections import defaultdict

from msgspec import Struct

from bot.engine.game import Game
from bot.play.atlas.documents import HEXES, LAIRS, SETTLEMENTS, party_of, today
from bot.play.atlas.dungeons import DUNGEONS, Dungeon
from bot.play.atlas.rooms import ROOMS
from bot.play.lairs.showing import Listed, listed
from bot.play.people import Household, household_of
from bot.play.world.realms import realms_of
from bot.rules.bestiary import Bestiary
from bot.rules.calendar import date_in_words
from bot.rules.dungeon.rooms import Room, key_order
from bot.rules.grid import Coord
from bot.rules.hexes.ground import Hex
from bot.rules.names import fold
from bot.rules.people.settlements import Settlement
from bot.rules.world.realms import Realm


class Place(Struct, frozen=True):
    hex: Hex
    settlement: Settlement | None
    household: Household | None
    lairs: list[Listed]


class Gazetteer(Struct, frozen=True):
    date: str
    party_at: Coord | None
    realms: tuple[Realm, ...]
    places: list[Place]
    dungeons: list[tuple[Dungeon, list[Room]]]
    bestiary: Bestiary


def gazetteer_of(game: Game) -> Gazetteer:
    lairs: defaultdict[Coord, list[Listed]] = defaultdict(list)
    for each in listed(game, game.all(LAIRS.at())):
        lairs[each.lair.at].append(each)
    settlements = {settlement.at: settlement for settlement in game.all(SETTLEMENTS.at())}
    households = {at: household_of(game, settlement) for at, settlement in settlements.items()}
    places = [
        Place(hex_, settlements.get(hex_.at), households.get(hex_.at), lairs[hex_.at])
        for hex_ in sorted(game.all(HEXES.at()), key=lambda hex_: hex_.at)
    ]
    dungeons = [
        (dungeon, sorted(game.all(ROOMS.at(fold(dungeon.name))), key=key_order))
        for dungeon in game.all(DUNGEONS.at())
    ]
    date = date_in_words(today(game), game.book)
    return Gazetteer(date, party_of(game).at, realms_of(game), places, dungeons, game.bestiary)
