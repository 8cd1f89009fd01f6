"""Hooks: the real places near a settlement that someone there would send a party to."""

from collections.abc import Iterator, Sequence

from bot.engine import Game
from bot.play import atlas
from bot.play.lairs import fill_hex, prisoners_of
from bot.rules import Coord, broad_kind, fold, steady_dice
from bot.rules.atlas.settlements import Settlement
from bot.rules.colour.country import COLOUR_FIGURES
from bot.rules.colour.stories import can_talk, roll_name
from bot.rules.colour.towns import HOOKS, HOOKS_A_TOWN, Hook, Lead
from bot.rules.lairs.lair import Lair
from bot.rules.tables import filled_in
from bot.rules.words import roughly, sentence
from bot.rules.world.news import NEARBY, directions_to

_ROLLED_FOR_HOOKS = 1  # hexes
_LEAST_REWARD = 20


def with_new_hooks(game: Game, town: Settlement, hooks: Sequence[Hook]) -> tuple[Hook, ...]:
    """A town's hooks, with new ones for any that no longer hold. If too little is near, lairs are rolled."""
    kept = {hook.lead: hook for hook in hooks if still_holds(game, hook.lead)}
    if len(leads := _topped_up(game, town.at, list(kept))) < HOOKS_A_TOWN:
        around = list(atlas.grid_of(game).within(town.at, _ROLLED_FOR_HOOKS))
        atlas.roll_hexes(game, () if game.get(atlas.IMPORTED_MAP.at()) else around)
        for hex_ in filter(None, (game.get(atlas.HEXES.at(at)) for at in around)):
            fill_hex(game, hex_, atlas.lairs_in(game, hex_.at))
        leads = _topped_up(game, town.at, leads)
    return tuple(kept.get(lead) or _told(game, town, lead) for lead in leads)


def still_holds(game: Game, lead: Lead) -> bool:
    """Whether a lead is still worth following. A dungeon is no news to a party that has been down it."""
    if lead.lair is None:
        dungeon = game.get(atlas.DUNGEONS.at(fold(lead.dungeon)))
        return bool(
            dungeon and dungeon.at == lead.at and not game.all(atlas.KNOWN_ROOMS.at(fold(lead.dungeon)), 1)
        )
    lair = game.get(atlas.LAIRS.at(lead.at, lead.lair))
    return lair is not None and lead in _leads_to(game, lair)


def lair_of(game: Game, lead: Lead) -> Lair | None:
    """The lair that a lead points to. None if it has gone, or the lead is to a dungeon."""
    return game.get(atlas.LAIRS.at(lead.at, lead.lair)) if lead.lair else None


def _topped_up(game: Game, town: Coord, leads: Sequence[Lead]) -> list[Lead]:
    """Some leads, with more added until a town has enough.

    The nearest of each sort comes before a second of any. A small party's match comes before an army.
    """
    chosen, grid = list(leads), atlas.grid_of(game)
    if len(chosen) >= HOOKS_A_TOWN:
        return chosen
    near = set(grid.within(town, NEARBY))
    found = [
        Lead("dungeon", each.at, dungeon=each.name)
        for each in atlas.all_dungeons(game)
        if each.at and each.at in near
    ]
    found = [lead for lead in found if still_holds(game, lead)]
    found += [
        lead for at in sorted(near) for lair in atlas.lairs_in(game, at) for lead in _leads_to(game, lair)
    ]
    while len(chosen) < HOOKS_A_TOWN:
        taken = {(each.lair, each.dungeon) for each in chosen}
        sorts = [each.about for each in chosen]
        if not (left := [each for each in found if (each.lair, each.dungeon) not in taken]):
            break
        chosen.append(
            min(
                left,
                key=lambda each: (
                    sorts.count(each.about),
                    each.about != "dungeon",
                    _hit_dice(game, each) > game.book[COLOUR_FIGURES].hook_hit_dice,
                    grid.distance(town, each.at),
                    steady_dice(town, each).die(1_000),
                ),
            )
        )
    return chosen


def _hit_dice(game: Game, lead: Lead) -> int:
    lair = lair_of(game, lead)
    return lair.strength * atlas.kind_of(game, lair).hit_dice[0].count if lair else 0


def _leads_to(game: Game, lair: Lair) -> Iterator[Lead]:
    """The reasons to send a party to a lair.

    Nobody is sent against the lawful, the harmless or a lone great one, or out to sea.
    """
    creature, hex_ = atlas.kind_of(game, lair), game.get(atlas.HEXES.at(lair.at))
    is_wild = broad_kind(creature, game.book) in ("beasts", "flyers", "mindless")
    is_a_menace = "L" not in creature.alignment and ("C" in creature.alignment or is_wild)
    if (
        lair.plot
        and not lair.cleared
        and is_a_menace
        and creature.most_appearing > 1
        and hex_
        and hex_.terrain != "water"
    ):
        yield Lead("menace", lair.at, lair.id)
        if lair.treasure:
            yield Lead("hoard", lair.at, lair.id)
        if lair.prisoners and can_talk(creature, game.book):
            yield Lead("prisoners", lair.at, lair.id)


def _told(game: Game, town: Settlement, lead: Lead) -> Hook:
    book, dice, hex_ = game.book, atlas.colour_dice(game, town.at, lead), game.get(atlas.HEXES.at(lead.at))
    where = directions_to(
        lead.at, hex_.terrain if hex_ else None, town.at, atlas.grid_of(game), atlas.hex_miles(game)
    )
    if lair := lair_of(game, lead):
        creature = atlas.kind_of(game, lair)
        gold = _hit_dice(game, lead) * book[COLOUR_FIGURES].reward_a_hit_die
        words = {"who": creature.many, "captive": "".join(prisoners_of(game, lair)[0][:1])}
    else:
        gold = dice.roll(book[COLOUR_FIGURES].dungeon_reward)
        words = {"name": atlas.Dungeon(lead.dungeon).in_a_sentence}
        where = f"just outside {town.name or 'the place'}" if lead.at == town.at else where
    line = atlas.next_row(game, f"hooks-{lead.about}", book[HOOKS][lead.about]).hook
    reward = f"{max(roughly(gold), _LEAST_REWARD):,} gp"
    return Hook(
        lead, sentence(filled_in(line, patron=roll_name(book, dice), where=where, reward=reward, **words))
    )
