"""Dungeons: stocking rooms, making levels and walking them."""

from bot.play.dungeon.crawl import Crawl, StepSeen
from bot.play.dungeon.entering import name_for_players, room_origin, threat_to_party
from bot.play.dungeon.events import CrawlNews, DoorHolds, LockGives, LockHolds, RoomSearched, SoundsHeard
from bot.play.dungeon.hearsay import Told, tell_of_level
from bot.play.dungeon.levels import ImportDungeon
from bot.play.dungeon.making import TREASURE, clear_level, roll_level
from bot.play.dungeon.moving import CameOut, EnterDungeon, GoBack, GoThrough, LeaveDungeon, TakeStairs
from bot.play.dungeon.refilling import StockAgain
from bot.play.dungeon.rooms import EnterRoom
from bot.play.dungeon.scene import CRAWL, CrawlScene, ExitSeen, SceneSeen, as_seen, note_dangers, room_here
from bot.play.dungeon.staying import (
    Explore,
    FightHere,
    FleeHere,
    ListenAtDoors,
    LootRoom,
    Meddle,
    Relight,
    RestATurn,
    SearchRoom,
    ambush,
)
from bot.play.dungeon.walking_on import BareRoomsPassed, WalkOn
