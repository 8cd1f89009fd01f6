"""What a dungeon's key brings with it: its own monsters, and its wandering list."""

from bot.engine import Game, Refusal
from bot.formats.tables.files import read_sheets
from bot.formats.tables.monsters.labels import STAT_BLOCKS, Stats, as_sheet
from bot.formats.tables.rolled.own import read_own_table
from bot.play.material.catalogue import ServedPlace, level_key, save_table
from bot.play.material.house import add_monsters
from bot.rules import first_few, fold, limits
from bot.rules.dungeon.keyed import DungeonKey
from bot.rules.dungeon.keyed_monsters import monsters_in
from bot.rules.material.monsters import Doubt

_MOST_NAMED = 5


def add_keys_monsters(game: Game, key: DungeonKey, remarks: list[str]) -> tuple[Doubt, ...]:
    """Add the monsters that a key gives figures for. One that the bestiary has stays as it is."""
    new: dict[str, tuple[str, Stats]] = {}
    known = []
    for words, stats in key.stat_blocks:
        creature = next(monsters_in(words, game.bestiary, game.dice, is_sure=True))[1]
        if creature is None:
            new.setdefault(fold(stats["name"]), ("the key", stats))
        elif (stats.get("hd", "").strip("*"), stats.get("ac", "").partition(" ")[0]) != (
            creature.hd,
            str(creature.ac),
        ):
            known.append(creature.many)
    if known:
        kinds = first_few(list(dict.fromkeys(known)), _MOST_NAMED)
        remarks.append(f"{kinds.capitalize()} keep the bestiary's figures, and not the key's.")
    for sheet in as_sheet(list(new.values()), STAT_BLOCKS):
        try:
            added = add_monsters(game, sheet, [], remarks)
        except Refusal as refusal:
            remarks.append(refusal.message)
        else:
            names = [each.name for name in new if (each := game.bestiary.get(name))]
            remarks.append(f"New in the bestiary: {first_few(names, _MOST_NAMED)}.")
            return added.doubts
    return ()


def serve_wanderers(game: Game, key: DungeonKey, dungeon: str, level: int, remarks: list[str]) -> None:
    """Keep a key's wandering list as a table that serves its level. An earlier key's stops serving."""
    name, place = f"{dungeon[: limits.NAME_LENGTH - 20]} {level} wanderers", level_key(dungeon, level)
    if (served := game.get(place)) and served.table == fold(name):
        game.delete(place)
    if not key.wanderers:
        return
    try:
        table = read_own_table(read_sheets("\n".join(key.wanderers).encode(), "txt")[0], name, [])
        save_table(game, table)
    except Refusal as refusal:
        remarks.append(f"Its wandering list is not rolled. {refusal.message}")
    else:
        game.put(place, ServedPlace(fold(name), f"level {level} of {dungeon}"))
        remarks.append(f"Its wandering list serves this level, as the table {name}.")
