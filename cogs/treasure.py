"""/treasure, and how a hoard reads in every subject."""

from collections.abc import Sequence

from bot.chat.text import counted, lines, plain
from bot.rules.treasure import Hoard, Lot


def hoard_line(hoard: Hoard) -> str:
    """For referees: `4,350 gp in all: 2,000 sp, 3 gems, 1 piece of jewelry, 2 magic items`."""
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
        _listed("Magic", [plain(item) for item in hoard.magic], "; "),
        *(f"A map to {plain(place)}" for place in hoard.maps),
        hoard.unread and f"Not rolled: {_unread(hoard)}",
    )


def _coins(hoard: Hoard) -> list[str]:
    coins = {"gp": hoard.gold, "sp": hoard.silver, "cp": hoard.copper}
    return [f"{number:,} {metal}" for metal, number in coins.items() if number]


def _lot(lot: Lot) -> str:
    if lot.count == 1:
        return f"{plain(lot.name)} ({lot.each:,} gp)"
    return f"{lot.count:,} {plain(lot.name)} ({lot.each:,} gp each)"


def _listed(heading: str, things: Sequence[str], joint: str = ", ") -> str:
    return f"{heading}: {joint.join(things)}" if things else ""


def _unread(hoard: Hoard) -> str:
    return f"“{plain(hoard.unread)}” by your own tables"
