"""House rules and a campaign's own monsters: shipped tables replaced, extended and restored."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.engine.documents import SHELVES
from bot.engine.house_tables import HOUSE_TABLES
from bot.engine.references import path_in_words
from bot.formats.tables.files import write_table
from bot.formats.tables.monsters.bestiary import MonsterFile
from bot.formats.tables.rolled.house import as_house, padded, read_house_table
from bot.formats.tables.sheet import Sheet
from bot.rules import BESTIARY, Creature, fold, limits
from bot.rules.material.monsters import IMPORT_FIGURES, Doubt
from bot.rules.tables import SPECS, Table, widened
from bot.rules.turning.table import TURNING

MonsterRows = dict[str, tuple[str, ...]]  # a bestiary's, by folded name

_BY_HIT_DICE = "hd"
_MOST_NOTES = 15
_SAMPLE_MONSTERS = 25  # as many as a menu holds


class HouseRule(Struct, frozen=True):
    name: str
    dice: str
    rows: int
    changed: int | None  # how many rows differ from the shipped ones; None if it is the same table
    adds: bool = False  # to the shipped rows, which stay


class MonstersAdded(Struct, frozen=True):
    new: int
    changed: int
    same: int
    sample: tuple[Creature, ...]
    doubts: tuple[Doubt, ...]


def in_force(game: Game, name: str) -> Table:
    """A shipped table as this campaign plays it."""
    table, shipped = game.book.table(name), game.book.shipped[name]
    if not SPECS[name].extends:
        return table
    return replace(
        table, columns=shipped.columns, rows=tuple((_by_name(shipped) | _own_rows(game, name)).values())
    )


def _own_rows(game: Game, name: str) -> MonsterRows:
    house = game.get(HOUSE_TABLES.at(name))
    return _by_name(widened(house, game.book.shipped[name])) if house else {}


def own_monsters(game: Game) -> MonsterRows:
    """The stat lines that the campaign has added or changed."""
    return _own_rows(game, BESTIARY.name)


def replace_shipped(game: Game, sheet: Sheet, name: str, notes: list[str]) -> HouseRule:
    """Keep a sheet as a house rule. One that is the same as the shipped table restores that."""
    shipped = game.book.shipped[name]
    house, sources = read_house_table(sheet, shipped, notes, in_part=SPECS[name].extends)
    if SPECS[name].extends:
        return _add_rows(game, house, sources)
    if (house.dice, house.rows) == (shipped.dice, padded(shipped)):
        restore_shipped(game, name)
        return HouseRule(name, house.dice, len(house.rows), None)
    _put(game, house, dict(enumerate(sources, 1)))
    usual = set(padded(shipped))
    return HouseRule(name, house.dice, len(house.rows), sum(row not in usual for row in house.rows))


def _add_rows(game: Game, house: Table, sources: Sequence[str]) -> HouseRule:
    """Add rows to a table that a referee extends, beside those that they added before."""
    shipped = game.book.shipped[house.name]
    usual, new = _by_name(shipped), _by_name(house)
    own = {key: row for key, row in (_own_rows(game, house.name) | new).items() if row != usual.get(key)}
    if not own:
        restore_shipped(game, house.name)
        return HouseRule(house.name, "", len(house.rows), None)
    lines = {fold(row[0]): where for row, where in zip(house.rows, sources, strict=True)}
    numbered = {number: lines[key] for number, key in enumerate(own, len(shipped.rows) + 1) if key in lines}
    _put(game, replace(house, rows=tuple(own.values())), numbered)
    return HouseRule(house.name, "", len(house.rows), len(own.keys() & new.keys()), adds=True)


def restore_shipped(game: Game, name: str) -> None:
    """Drop a house rule, unless another depends on it."""
    with _or_unchanged(game, name):
        game.delete(HOUSE_TABLES.at(name))
        _check_rules(game, name, {})


def add_monsters(game: Game, sheet: Sheet, notes: list[str], left_out: list[str]) -> MonstersAdded:
    """Put a sheet's monsters in the campaign's bestiary. What was assumed or refused joins the two lists."""
    shipped = game.book.shipped[BESTIARY.name]
    usual, own = _by_name(shipped), own_monsters(game)
    before = usual | own
    known, as_shipped = (
        {key: dict(zip(shipped.columns, row, strict=False)) for key, row in rows.items()}
        for rows in (before, usual)
    )
    file = MonsterFile(known, as_shipped, game.book[IMPORT_FIGURES])
    read = file.read(sheet)
    notes += file.notes
    left_out += file.left_out
    sources = {}
    for where, cells in read:
        key = fold(cells["name"])
        if cells == known.get(key):
            continue
        sources[key] = where
        if cells.get("undead"):
            cells["undead"] = _turning_row(game, cells["undead"], notes)
        own[key] = tuple(
            "house" if column == "standing" else cells.get(column, "") for column in shipped.columns
        )
    if len(own) > limits.TABLE_ROWS:
        raise Refusal(
            f"A campaign can have at most {limits.TABLE_ROWS:,} monsters of its own, not {len(own):,}."
        )
    rows = enumerate(own, len(shipped.rows) + 1)
    _save_monsters(game, own, {number: sources[key] for number, key in rows if key in sources})
    new = sum(key not in before for key in sources)
    sample = tuple(game.bestiary[key] for key in list(sources)[:_SAMPLE_MONSTERS])
    return MonstersAdded(new, len(sources) - new, len(read) - len(sources), sample, tuple(file.doubts))


def remove_monsters(game: Game, keys: Iterable[str]) -> None:
    """Take monsters out of the bestiary, unless something still has one in it."""
    own = own_monsters(game)
    removed = [own.pop(key)[0] for key in keys]
    _save_monsters(game, own, {})
    _check_unused(game, [name for name in removed if not game.bestiary.get(name)])


def _turning_row(game: Game, kind: str, notes: list[str]) -> str:
    """The row of the turning table that a sheet means by `Wights` or `specter`."""
    rows = [_BY_HIT_DICE, *(row.undead for row in game.book[TURNING])]
    like = game.book[BESTIARY].get(kind)
    found = next((name for name in (kind, like.undead if like else "") if name in rows), None)
    if not found and len(notes) < _MOST_NOTES:
        notes.append(f"The turning table has no {kind[:40]}, so those turn by their Hit Dice.")
    return found or _BY_HIT_DICE


def _by_name(bestiary: Table) -> MonsterRows:
    return {fold(row[0]): row for row in padded(bestiary)}


def _save_monsters(game: Game, own: MonsterRows, sources: Mapping[int, str]) -> None:
    if own:
        _put(game, replace(as_house(game.book.shipped[BESTIARY.name]), rows=tuple(own.values())), sources)
    else:
        restore_shipped(game, BESTIARY.name)


def _put(game: Game, house: Table, sources: Mapping[int, str]) -> None:
    with _or_unchanged(game, house.name):
        game.save(HOUSE_TABLES, house)
        if write_table(in_force(game, house.name), "csv") is None:
            raise Refusal(
                f"That would take {house.name} past the limit for a table file, so it could not be exported."
            )
        _check_rules(game, house.name, sources)


@contextmanager
def _or_unchanged(game: Game, name: str) -> Iterator[None]:
    """Takes a refused change out again, since the file's other tables may still come in."""
    path = HOUSE_TABLES.at(name).path
    before = game.read(path)
    try:
        yield
    except Refusal:
        game.write(path, before)
        raise


def _check_rules(game: Game, changed: str, sources: Mapping[int, str]) -> None:
    """Refuse a change that the rules could not play, in that table or in any that depends on it."""
    for name in sorted(SPECS, key=lambda name: name != changed):
        try:
            game.book.check(name)
        except Refusal as refusal:
            message = re.sub(
                rf"\b{re.escape(changed)}, row ([0-9]+)",
                lambda row: f"{changed}, {sources[int(row[1])]}" if int(row[1]) in sources else row[0],
                refusal.message,
            )
            own_opening = "" if name in message or name == BESTIARY.name else f"That cannot replace {name}. "
            opening = own_opening if name == changed else f"That would break the table {name}. "
            raise Refusal(opening + message) from refusal


def _check_unused(game: Game, creatures: Sequence[str]) -> None:
    gone = set(creatures)
    for shelf in SHELVES.values() if gone else ():
        for path, stored in game.read_folder(shelf.name).items():
            if used := gone.intersection(shelf.creatures(shelf.decode(stored))):
                where = path_in_words(path)
                raise Refusal(f"{min(used)} is still in use, in {where}. Take it out of there first.")
