"""/treasure, and how a hoard reads in every subject."""

from collections.abc import Iterator, Sequence

from discord import app_commands

from bot.chat import Interaction, Subject, Suggestion, help_topic, renders, suggests
from bot.chat.text import lines, plain
from bot.engine import Game, Reply, button
from bot.play.ledger import TakeHoard
from bot.play.treasure import RollTreasure, Shares, TreasureFound, TreasureRolled
from bot.rules import counted, either
from bot.rules.treasure.hoards import Hoard, Lot
from bot.rules.treasure.tables import TYPES
from cogs.options import DungeonLevel, Headcount

help_topic(
    "treasure",
    """
**Treasure** (referees)
`/treasure type:D` rolls a treasure type. `type:1,000 gp + C` works too.
`/treasure type:ogre count:4` rolls a creature's hoard, smaller for a small lair.
`/treasure level:3` rolls a dungeon room's.
**Reveal** posts the coins, gems, jewelry and experience, but not what a magic item is or where a map leads.
**Loot** puts it in the `/haul`. The roster, or `/party size:5`, divides it into shares.
-# Amounts and values are the 1974 game's. The magic items are a reconstruction.
""",
    to="Roll treasure",
)


@suggests(referee=True)
def _types(game: Game, typed: app_commands.Namespace) -> Iterator[Suggestion]:
    yield from (row.type for row in game.book[TYPES].values())
    for creature in game.bestiary.creatures:
        if creature.treasure:
            yield creature.name, creature.treasure


class TreasureCog(Subject):
    @app_commands.command(description="Referee: roll treasure by type, creature or dungeon level")
    @app_commands.describe(
        type="A treasure type such as D or 1,000 gp + C, or a creature",
        level="A dungeon level, in place of a type",
        count="How many creatures the hoard belongs to",
    )
    @app_commands.autocomplete(type=_types)
    async def treasure(
        self,
        interaction: Interaction,
        type: str = "",
        level: DungeonLevel | None = None,
        count: Headcount | None = None,
    ) -> None:
        await self.answer(interaction, RollTreasure(type, level, count))


@renders
def _treasure_rolled(report: TreasureRolled) -> Reply:
    hoard = report.hoard
    worth = hoard_worth(hoard)
    verdict = f"**Treasure: {worth}**" if worth else "**Nothing rolled**" if hoard else "**No treasure**"
    unshared = " · `/party size:5` divides it" if hoard.value and not report.shares.party else ""
    return Reply(
        lines(
            f"{verdict} for {plain(report.rolled_for)}",
            hoard_lines(hoard),
            shares_line(report.shares) + unshared,
        ),
        (button("Loot", TakeHoard(hoard)),) if worth else (),
    )


@renders
def _treasure_found(report: TreasureFound) -> Reply:
    worth = _worth(report.valuables, (report.items, "unidentified item"), (report.maps, "map"))
    verdict = f"**The party finds {worth or 'no treasure'}.**"
    return Reply(lines(verdict, hoard_lines(report.valuables), shares_line(report.shares)))


def hoard_worth(hoard: Hoard) -> str:
    """A hoard's total for referees, such as `4,350 gp and 2 magic items`."""
    return _worth(hoard, (len(hoard.magic), "magic item"), (len(hoard.maps), "map"))


def _worth(hoard: Hoard, *others: tuple[int, str]) -> str:
    value = [f"{hoard.value:,} gp"] if hoard.value else _coins(hoard)
    return either([*value, *(counted(*other) for other in others if other[0])], "and")


def shares_line(shares: Shares) -> str:
    """What a hoard is worth in experience, and to each of the party. Empty if it is worth none."""
    each = f", {shares.experience // shares.party:,} each for {shares.party}" if shares.party else ""
    if shares.full_share is not None:
        each = f", {shares.full_share:,} for a full share"
    return f"Experience: {shares.experience:,} if brought home{each}" if shares.experience else ""


def hoard_line(hoard: Hoard) -> str:
    """A hoard on one line for referees, such as `4,350 gp in all: 2,000 sp, 3 gems, 2 magic items`."""
    counts = [
        (sum(lot.count for lot in hoard.gems), "gem", ""),
        (sum(lot.count for lot in hoard.jewelry), "piece of jewelry", "pieces of jewelry"),
        (len(hoard.magic), "magic item", ""),
        (len(hoard.maps), "map", ""),
    ]
    parts = [*_coins(hoard), *(counted(*count) for count in counts if count[0])]
    if hoard.unread:
        parts.append(_unread(hoard))
    listed = ", ".join(parts) or "no treasure"
    return listed if hoard.value == hoard.gold else f"{hoard.value:,} gp in all: {listed}"


def hoard_lines(hoard: Hoard) -> str:
    """For referees: everything in a hoard, a line for each sort of thing. It leaves out the total."""
    return lines(
        _listed("Coins", _coins(hoard)),
        _listed("Gems", [_lot(lot) for lot in hoard.gems]),
        _listed("Jewelry", [_lot(lot) for lot in hoard.jewelry]),
        *(f"Magic: {plain(item)}" for item in hoard.magic),
        *(f"A map to {plain(place)}" for place in hoard.maps),
        _listed("Also", [plain(each) for each in hoard.sought]),
        hoard.unread and f"Not rolled: {_unread(hoard)}",
    )


def _coins(hoard: Hoard) -> list[str]:
    coins = {"gp": hoard.gold, "sp": hoard.silver, "cp": hoard.copper}
    return [f"{number:,} {metal}" for metal, number in coins.items() if number]


def _lot(lot: Lot) -> str:
    if lot.count == 1:
        return f"{plain(lot.name)} ({lot.each:,} gp)"
    return f"{lot.count:,} {plain(lot.name)} ({lot.each:,} gp each)"


def _listed(heading: str, things: Sequence[str]) -> str:
    return f"{heading}: {', '.join(things)}" if things else ""


def _unread(hoard: Hoard) -> str:
    return f"“{plain(hoard.unread)}” by your own tables"
