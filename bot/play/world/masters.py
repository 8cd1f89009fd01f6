"""A dungeon's master: the town that they trouble, their fall, and the threat that comes after."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import Game, Public
from bot.engine.hooks import before_commit
from bot.play import atlas, situation
from bot.play.party import has_just_gained, haul_of, save_haul
from bot.play.world import leads
from bot.play.world.offers import way_from
from bot.play.world.records import TOWNS, Town
from bot.rules import Coord, fold
from bot.rules.dungeon.sites import DUNGEON_MASTERS, SITE_FIGURES, Master
from bot.rules.party.haul import Haul
from bot.rules.world.jobs import JOB_FIGURES, Lead


class TownFreed(Public, frozen=True):
    """What a town makes of a master's fall."""

    master: str
    relief: str
    bounty: int
    trouble: str = ""  # of the next master, if there is one
    threat: str = ""  # their dungeon, or else the creatures of a lair
    where: str = ""


def give_master(game: Game, dungeon: atlas.Dungeon) -> atlas.Dungeon:
    """Store a dungeon with a master, who is put in it as its levels are made."""
    rows = [row for row in game.book[DUNGEON_MASTERS] if game.bestiary.get(row.creature)]
    if not rows:
        return dungeon
    master = Master(atlas.next_row(game, "masters", rows), game.book[SITE_FIGURES].masters_level)
    return game.save(atlas.DUNGEONS, replace(dungeon, master=master))


def master_over(game: Game, town: Town) -> Master | None:
    """The master who troubles a town, fallen or not."""
    dungeon = game.get(atlas.DUNGEONS.at(fold(town.shadow))) if town.shadow else None
    return dungeon.master if dungeon else None


@before_commit
def follow_masters(game: Game) -> None:
    """Note that the party has just killed, captured or routed a master, or that a correction undoes that."""
    visit = (
        situation.situation_of(game).visit
        if game.has_written_under(atlas.ROOMS) and has_just_gained(game)
        else None
    )
    dungeon = game.get(atlas.DUNGEONS.at(fold(visit.dungeon))) if visit else None
    if not (dungeon and (master := dungeon.master) and master.room):
        return
    room = game.get(atlas.room_key(dungeon.name, master.room))
    if room and room.stocking == master.stocking and (0 in room.living) != (master.fell_to is None):
        game.save(
            atlas.DUNGEONS,
            replace(dungeon, master=replace(master, fell_to=None if 0 in room.living else game.party)),
        )


@situation.WELCOMES.at(20)
def rejoice(game: Game, at: Coord) -> Iterator[TownFreed]:
    """Change a town when those who overcame its master come back, pay them, and name the next threat."""
    town = game.get(TOWNS.at(at))
    master = master_over(game, town) if town else None
    if (
        not (town and master)
        or master.fell_to is None
        or (master.fell_to != game.party and master.fell_to in game.parties)
    ):
        return
    freed, shadow = TownFreed(master.row.name, master.row.relief, game.book[JOB_FIGURES].bounty), ""
    save_haul(game, haul_of(game) + Haul(freed.bounty))
    if lead := _next_threat(game, at):
        freed = replace(freed, where=way_from(game, at, lead))
        if lair := leads.lair_of(game, lead):
            freed = replace(freed, threat=f"the {atlas.kind_of(game, lair).many}")
            atlas.put_on_map(game, lair)
        elif (dungeon := leads.dungeon_of(game, lead)) and (heir := give_master(game, dungeon).master):
            freed, shadow = (
                replace(freed, trouble=heir.row.trouble, threat=dungeon.in_a_sentence),
                dungeon.name,
            )
            atlas.put_on_map(game, dungeon)
    game.save(TOWNS, replace(town, shadow=shadow, relief=master.row.relief))
    yield freed


def _next_threat(game: Game, town: Coord) -> Lead | None:
    """The nearest dungeon that is still to be made, and so can have a master.

    Failing that, the worst lair.
    """
    near, grid = leads.leads_near(game, town), atlas.grid_of(game)
    dungeons = ((lead, leads.dungeon_of(game, lead)) for lead in near if lead.dungeon)
    unmade = [
        lead
        for lead, each in dungeons
        if each and each.entrance and not (each.master or game.all(atlas.ROOMS.at(fold(each.name)), 1))
    ]
    if unmade:
        return min(unmade, key=lambda lead: grid.distance(town, lead.at))
    return max(
        (lead for lead in near if lead.lair), key=lambda lead: leads.hit_dice_at(game, lead), default=None
    )
