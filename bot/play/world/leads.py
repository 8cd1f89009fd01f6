"""The real places that someone in a town would send a party to, and how things stand at each."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.engine import Game
from bot.play import atlas
from bot.play.creatures import edition_of
from bot.play.party import living
from bot.play.situation import Floor
from bot.rules import Coord, broad_kind, fold, limits
from bot.rules.colour.stories import can_talk
from bot.rules.dungeon.purchase import RoomGroup
from bot.rules.dungeon.sites import site_groups
from bot.rules.dungeon.walking import Threat, hit_dice_in, levels_in, threat_by_numbers, threat_of
from bot.rules.lairs.lair import Lair
from bot.rules.world.jobs import JOB_FIGURES, Job, Lead
from bot.rules.world.news import NEARBY

Progress = Literal["to do", "achieved", "gone"]

_THREATS: tuple[Threat, ...] = ("", "dangerous", "deadly")


def lair_of(game: Game, lead: Lead) -> Lair | None:
    """The lair that a lead points to. None if it has gone, or the lead is to a dungeon."""
    return game.get(atlas.LAIRS.at(lead.at, lead.lair)) if lead.lair else None


def dungeon_of(game: Game, lead: Lead) -> atlas.Dungeon | None:
    """The dungeon or site that a lead points to. None if it is no longer there, or the lead is to a lair."""
    dungeon = game.get(atlas.DUNGEONS.at(fold(lead.dungeon))) if lead.dungeon else None
    return dungeon if dungeon and dungeon.at == lead.at else None


def strength_of_party(game: Game) -> int:
    """The party's levels, or those of a new party if its roster does not say."""
    return levels_in(living(game)) or game.book[JOB_FIGURES].new_party


def fights_at(game: Game, lead: Lead) -> list[Sequence[RoomGroup]]:
    """The monsters of each fight that a lair or a site would take. A whole dungeon's are not known."""
    if lair := lair_of(game, lead):
        kinds = [(lair.creature, lair.population, lair.hit_dice)]
        kinds += [(lair.retinue.creature, lair.retinue.count, None)] if lair.retinue else []
        known = ((game.bestiary.get(name), count, hit_dice) for name, count, hit_dice in kinds if count)
        return [
            [
                RoomGroup(kind.name, count, hit_dice or kind.hit_dice[0])
                for kind, count, hit_dice in known
                if kind
            ]
        ]
    dungeon = dungeon_of(game, lead)
    if not (dungeon and dungeon.site) or lead.about == "dungeon":
        return []
    rooms = atlas.rooms_on(game, Floor(dungeon.name, 1))
    if not rooms:
        return [[group] for group in site_groups(dungeon.site, game.book)]
    return [tuple(room.living.values()) for room in rooms if room.living]


def hit_dice_at(game: Game, lead: Lead) -> float:
    """All the Hit Dice that a lead would have a party face. A dungeon is reckoned by its depth."""
    if lead.about == "dungeon":
        return game.book[JOB_FIGURES].dungeon_hit_dice * lead.level
    return sum(map(hit_dice_in, fights_at(game, lead)))


def danger_of(game: Game, lead: Lead) -> Threat:
    """How dangerous a lead's worst fight is for the party."""
    levels = strength_of_party(game)
    if lead.about == "dungeon":
        return threat_by_numbers(hit_dice_at(game, lead), levels, game.book)
    threats = (threat_of(groups, levels, edition_of(game), game.book) for groups in fights_at(game, lead))
    return max(threats, key=_THREATS.index, default="")


def progress_of(game: Game, job: Job) -> Progress:
    """Whether the world is as a job's patron wants it, whoever has made it so, or can no longer be."""
    lead = job.lead
    if lead.lair:
        return _at_lair(lair, lead) if (lair := lair_of(game, lead)) else "gone"
    if (dungeon := dungeon_of(game, lead)) is None:
        return "gone"
    if lead.about == "dungeon":
        return "achieved" if game.all(atlas.KNOWN_ROOMS.at(fold(dungeon.name), lead.level), 1) else "to do"
    rooms = atlas.rooms_on(game, Floor(dungeon.name, 1))
    left = {
        "menace": any(room.occupied for room in rooms),
        "prisoners": any(room.captive and (room.occupied or not room.entered) for room in rooms),
        "hoard": any(room.hoard and job.sought in room.hoard.sought for room in rooms),
    }
    return "to do" if left[lead.about] or not rooms else "achieved"


def _at_lair(lair: Lair, lead: Lead) -> Progress:
    """A lair is cleared once none is left at home. Its hoard and prisoners go together, when it is looted."""
    if lead.about == "menace":
        return "to do" if lair.at_home else "achieved"
    if lair.prisoners if lead.about == "prisoners" else lair.treasure:
        return "to do"
    return "achieved" if lair.looted else "gone"


def leads_near(game: Game, town: Coord) -> list[Lead]:
    """What the dice have put within reach of a town that is worth a job: dungeons to go down, and lairs."""
    near = set(atlas.grid_of(game).within(town, NEARBY))
    dungeons = (each for each in atlas.all_dungeons(game) if each.at in near and not each.site)
    leads = [
        Lead("dungeon", each.at, dungeon=each.name, level=level)
        for each in dungeons
        if each.at and (level := _level_to_reach(game, each))
    ]
    return leads + [
        lead for at in sorted(near) for lair in atlas.lairs_in(game, at) for lead in _leads_to(game, lair)
    ]


def _level_to_reach(game: Game, dungeon: atlas.Dungeon) -> int | None:
    """The level below the deepest that the party has seen, and at least the second.

    One that the referee placed has only the levels that they give it, so its top one is asked for, once.
    """
    known = game.search(atlas.KNOWN_ROOMS.at(fold(dungeon.name))).values()
    deepest = max((each.level for each in known), default=0)
    if not dungeon.entrance:
        return None if deepest else 1
    return level if (level := max(2, deepest + 1)) <= limits.DUNGEON_LEVEL else None


def _leads_to(game: Game, lair: Lair) -> Iterator[Lead]:
    """The reasons to send a party to a lair.

    Nobody is sent against the lawful, the harmless or a lone great one.
    """
    creature = atlas.kind_of(game, lair)
    is_wild = broad_kind(creature, game.book) in ("beasts", "flyers", "mindless")
    is_a_menace = "L" not in creature.alignment and ("C" in creature.alignment or is_wild)
    if lair.plot and lair.at_home and is_a_menace and creature.most_appearing > 1 and not lair.locked:
        yield Lead("menace", lair.at, lair.id)
        if lair.treasure:
            yield Lead("hoard", lair.at, lair.id)
        if lair.prisoners and can_talk(creature, game.book):
            yield Lead("prisoners", lair.at, lair.id)
