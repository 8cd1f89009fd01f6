"""The stocking procedure, as a campaign's settings and own tables would have it."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import OFF, ON, Game, Setting
from bot.play.atlas import find_dungeon, level_of
from bot.play.material import TableResult, roll_for_level
from bot.play.situation import Floor
from bot.play.treasure import with_real_maps
from bot.rules import fold, limits
from bot.rules.dungeon import purchase as purchases
from bot.rules.dungeon.features import explained, furnish
from bot.rules.dungeon.rooms import Room

ANY = "any"

METHOD = Setting(
    "stocking-method",
    subject="Dungeon",
    values={
        "boggs": "level × 3.5 × 1d10 points",
        "arneson": "1d10 × Arneson's figure for the level",
        "megarry": "1d10 × a gentler figure for the level",
        "1d10x15": "15 to 150 points on every level",
        "3d6x10": "30 to 180 points on every level",
        "1d20x10": "10 to 200 points on every level",
        "gloomen": "3d6x10 points, and Gloomen's own monsters",
        "alexander": "Arneson's figure with no die, at Chainmail costs",
    },
)
COSTS = Setting(
    "monster-costs",
    subject="Dungeon",
    values={"hit-points": "a creature costs its average hit points", "chainmail": "or its Chainmail points"},
)
OCCUPANCY = Setting(
    "occupancy",
    subject="Dungeon",
    values={
        "blackmoor": "half the rooms are occupied from level 3",
        "tonisborg": "half from level 7",
        "lively": "half from level 3, and never under a third",
    },
)
WILDCARD = Setting(
    "wildcard",
    subject="Dungeon",
    values={ON: "now and then points are multiplied or divided", OFF: "points stand as rolled"},
)
MONSTERS = Setting(
    "dungeon-monsters",
    subject="Dungeon",
    values={"level": "creatures come from the level's table", ANY: "any creature can be on any level"},
)
DRESSING = Setting(
    "dressing",
    subject="Dungeon",
    values={ON: "a bare room gets a line of colour", OFF: "bare rooms stay bare"},
)


class Purchase(NamedTuple):
    """What a budget bought."""

    groups: tuple[purchases.RoomGroup, ...]
    budget: purchases.Budget | None  # None if a referee's table gave its own number, or no creature
    bought: tuple[purchases.Bought, ...] = ()
    row: TableResult | None = None  # of a referee's table, if it says more than the groups do


def read_monster(game: Game, typed: str) -> str:
    """What a `monster` option asks for: a creature's name, `ANY`, or nothing."""
    if fold(typed) in ("", ANY):
        return fold(typed)
    return game.bestiary.find(typed, hint="/stock room monster:ogre").name


def with_maps_placed(game: Game, room: Room) -> Room:
    """A room whose new hoard's treasure maps lead to real ones, near the dungeon if they can."""
    if not (room.hoard and room.hoard.maps):
        return room
    return replace(room, hoard=with_real_maps(game, room.hoard, find_dungeon(game, room.dungeon).at))


def market_for(game: Game, method: purchases.MethodName) -> purchases.Market:
    """Where points buy monsters: at Chainmail costs if the method or the campaign says so."""
    chainmail = game.book[purchases.METHODS][method].chainmail or game.setting(COSTS) == "chainmail"
    return purchases.Market(game.book, game.dice, chainmail)


class Stocker:
    """Stocks one level, by the method named, or else the level's, or else the campaign's."""

    def __init__(self, game: Game, floor: Floor, method: purchases.MethodName | None = None) -> None:
        self.game, self.floor = game, floor
        level = level_of(game, floor)
        self.method = game.book[purchases.METHODS][method or level.method or game.setting(METHOD)]
        self._gentle = level.gentle

    def check(self) -> purchases.OccupancyRoll:
        """Roll whether a room on this level is occupied."""
        game = self.game
        return purchases.roll_occupancy(
            self.floor.level, "lively" if self._gentle else game.setting(OCCUPANCY), game.book, game.dice
        )

    def budget(self) -> purchases.Budget:
        """Roll the points for one room, or one band of wanderers, on this level."""
        game = self.game
        wildcard = game.is_on(WILDCARD) and not self._gentle
        return purchases.roll_budget(
            self.method.method, self.floor.level, game.book, game.dice, wildcard=wildcard
        )

    def stock(
        self, room: Room, budget: purchases.Budget | None, monster: str = "", *, later: bool = False
    ) -> Room:
        """Fill a room that has no monsters. With no budget it is unoccupied."""
        if budget:
            room = replace(room, budget=budget, on_entry=monster, emptied=False)
            room = room if later else self.spend(room, monster)
        game = self.game
        dressing = game.is_on(DRESSING) and not room.description
        furnished = furnish(room, self.method, game.book, game.dice, dressing=dressing)
        if room.description or room.space:
            furnished = explained(furnished, game.book, game.dice)
        return furnished if room.hoard else with_maps_placed(game, furnished)

    def roll(self, room: Room, monster: str = "", *, later: bool = False) -> Room:
        """Stock a room, which may turn out to be unoccupied."""
        return self.stock(room, self.budget() if self.check().occupied else None, monster, later=later)

    def spend(self, room: Room, monster: str) -> Room:
        """The room with its points spent, and what they bought added to its monsters."""
        assert room.budget
        purchase = self.buy(room.budget, monster)
        feature = purchase.row.text if purchase.row else ""
        return replace(
            room,
            groups=(*room.groups, *purchase.groups),
            budget=purchase.budget,
            bought=purchase.bought,
            on_entry=None,
            feature=feature or room.feature,
        )

    def buy(self, budget: purchases.Budget, monster: str = "") -> Purchase:
        """Spend points on the creature named, or else on a roll of the referee's table or the usual ones."""
        game, market = self.game, market_for(self.game, budget.method)
        if monster not in ("", ANY):
            return _paid(budget, market.buy_named(budget.points, game.bestiary[monster]))
        if not monster and (served := self._from_own_table(budget, market)):
            return served
        method = game.book[purchases.METHODS][budget.method]
        if monster == ANY or (game.setting(MONSTERS) == ANY and method.monsters == "level"):
            draw = purchases.any_level_roller(game.book, game.dice)
        else:
            draw = purchases.level_roller(method, self.floor.level, game.book, game.dice)
        return _paid(budget, *market.buy_rolled(budget.points, draw))

    def _from_own_table(self, budget: purchases.Budget, market: purchases.Market) -> Purchase | None:
        """What the referee's own table for this level gives, if there is one.

        A row's own number stands, unless the referee typed points. A row with none is bought.
        """
        game = self.game
        drawn = roll_for_level(game, self.floor.dungeon, self.floor.level)
        if drawn is None:
            return None
        if drawn.creature is None:
            return Purchase((), None, row=drawn)
        creature = game.bestiary[drawn.creature]
        if drawn.count is not None and budget.working:
            count = min(max(drawn.count, 0), limits.GROUP_SIZE)
            says_more = fold(drawn.text) != fold(creature.counted(count))
            group = purchases.roll_group(creature, count, game.book, game.dice)
            return Purchase((group,), None, row=drawn if says_more else None)
        purchase = _paid(budget, *market.buy_rolled(budget.points, lambda: creature))
        return purchase._replace(row=drawn) if drawn.count is None else purchase


def _paid(budget: purchases.Budget, *bought: purchases.Bought) -> Purchase:
    return Purchase(tuple(each.group for each in bought), budget, bought)
