"""Making a camp, den or ruin for a job, where the dice gave no place that suits the party."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from bot.engine import Game, Where
from bot.play import atlas
from bot.play.dungeon import clear_level
from bot.play.situation import SITUATION, Floor
from bot.play.travel import can_be_walked
from bot.play.world import leads
from bot.play.world.records import TOWNS, Town
from bot.rules import Coord, Dice, fold, limits
from bot.rules.atlas.settlements import roll_place_name
from bot.rules.colour.stories import can_talk, roll_name
from bot.rules.dungeon.sites import SITE_THEMES, SITES, Site, creatures_for
from bot.rules.dungeon.themes import SiteKind
from bot.rules.world.jobs import JOB_FIGURES, JOB_THINGS, Lead, Task


def lead_to_a_site(game: Game, town: Town, dice: Dice) -> Lead | None:
    """Make a camp, den or ruin next to a town, for a task and of a kind that the town's other jobs lack."""
    strength, book = leads.strength_of_party(game), game.book
    in_use = [each for job in town.jobs if (each := leads.dungeon_of(game, job.lead))]
    kinds, tasks = [each.site.kind for each in in_use if each.site], [job.lead.about for job in town.jobs]
    rows = [row for row in creatures_for(strength, book) if row.kind in book[SITES]]
    if not rows:
        return None
    kind = min(dict.fromkeys(row.kind for row in rows), key=lambda each: (kinds.count(each), dice.die(1_000)))
    old = _site_to_use_again(game, town.at, in_use)
    kind = old.site.kind if old and old.site and any(row.kind == old.site.kind for row in rows) else kind
    creature = game.bestiary[dice.pick([row for row in rows if row.kind == kind]).creature]
    is_a_captor = kind == "camp" and can_talk(creature, book)
    could: list[Task] = [
        each for each in get_args(Task) if each != "dungeon" and (each != "prisoners" or is_a_captor)
    ]
    task = min(could, key=lambda each: (tasks.count(each), dice.die(1_000)))
    site = Site(
        kind,
        creature.name,
        strength,
        thing=atlas.next_row(game, "job-things", book[JOB_THINGS]) if task == "hoard" else "",
        captive=roll_name(book, dice) if task == "prisoners" else "",
    )
    dungeon = (
        _emptied(game, old)
        if old and old.site and old.site.kind == kind
        else _found_site(game, town.at, kind, dice)
    )
    if not (dungeon and dungeon.at):
        return None
    return Lead(task, dungeon.at, dungeon=game.save(atlas.DUNGEONS, replace(dungeon, site=site)).name)


def _site_to_use_again(game: Game, town: Coord, in_use: Sequence[atlas.Dungeon]) -> atlas.Dungeon | None:
    """A site next to a town that no job needs: one that was never rolled, or with many there, one that was.

    None is taken that a party is in, or that the referee has written in or added to.
    """
    sites = [
        each
        for at in atlas.grid_of(game).within(town, 1)
        for each in atlas.dungeons_in(game, at)
        if each.site
    ]
    visited = {each.visit.dungeon for each in game.of_every_party(SITUATION.at()).values() if each.visit}
    free = []
    for site in (each for each in sites if each not in in_use and each.name not in visited):
        rooms = game.all(atlas.ROOMS.at(fold(site.name)))
        is_wanted = game.search(TOWNS.at(), Where("jobs[].lead.dungeon", site.name)).keys() - {
            TOWNS.at(town).path
        }
        if not (is_wanted or any(room.written or room.locked or room.level > 1 for room in rooms)):
            free.append((bool(rooms), max((room.emptied_on for room in rooms), default=0), site.name, site))
    if not free:
        return None
    is_rolled, _, _, oldest = min(free, key=lambda each: each[:3])
    return oldest if not is_rolled or len(sites) >= game.book[JOB_FIGURES].most_sites else None


def _emptied(game: Game, site: atlas.Dungeon) -> atlas.Dungeon:
    floor = Floor(site.name, 1)
    if rooms := atlas.rooms_on(game, floor):
        stocking = clear_level(game, floor, rooms)
        game.save(atlas.LEVELS, replace(atlas.level_of(game, floor), stocking=stocking))
    return site


def _found_site(game: Game, town: Coord, kind: SiteKind, dice: Dice) -> atlas.Dungeon | None:
    """A new site in the emptiest hex next to a town that can be walked to, or else in the town's own."""
    if not atlas.has_room_for_a_dungeon(game):
        return None
    around = [each.at for each in game.get_many(atlas.HEXES, atlas.grid_of(game).neighbours(town).values())]
    crowding = {
        at: (len(atlas.dungeons_in(game, at)), bool(game.get(atlas.SETTLEMENTS.at(at))), dice.die(1_000))
        for at in sorted(around)
    }
    near = (at for at in sorted(crowding, key=crowding.__getitem__) if can_be_walked(game, town, at))
    at, rows = next(near, town), game.book[SITES][kind]
    unused = atlas.deal(
        game, f"sites-{kind}", rows, lambda each: not game.get(atlas.DUNGEONS.at(fold(each.name)))
    )
    row = unused or dice.pick(rows)
    name = row.name if unused else f"{row.name} at {roll_place_name(game.book, dice)}"
    is_free = len(name) <= limits.NAME_LENGTH and not game.get(atlas.DUNGEONS.at(fold(name)))
    return atlas.Dungeon(name, at, SITE_THEMES[kind], row.entrance) if is_free else None
