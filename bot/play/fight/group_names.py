"""Finding groups and kinds by name, among only those that the caller may know."""

from collections import Counter
from collections.abc import Sequence

from bot.engine import Game, Refusal
from bot.play.fight.state import known_groups
from bot.rules import names
from bot.rules.bestiary import BESTIARY, Bestiary, Creature
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight
from bot.rules.tables import Rulebook
from bot.rules.words import either


def group_labels(groups: Sequence[FightGroup]) -> dict[int, str]:
    """What each group is called, by id. A second group of ghouls is "ghouls 2"."""
    seen: Counter[str] = Counter()
    labelled = {}
    for group in groups:
        name = group.description or group.creature.noun(group.size)
        seen[name] += 1
        labelled[group.id] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return labelled


def groups_called(
    game: Game, groups: Sequence[FightGroup], typed: str, *, exactly: bool = False, as_a_player: bool = False
) -> list[FightGroup]:
    """The groups that a name means. Only a referee can name a described group by its kind."""
    known: dict[str, list[FightGroup]] = {}
    for group, label in zip(groups, group_labels(groups).values(), strict=True):
        known.setdefault(names.fold(label), []).append(group)
    for group in groups:
        if (game.is_referee and not as_a_player) or not group.description:
            for kind in (group.creature.name, group.creature.many):
                namesakes = known.setdefault(names.fold(kind), [])
                if group not in namesakes:
                    namesakes.append(group)
    wanted = names.fold(typed).removeprefix("the ")
    if found := known.get(names.fold(typed)) or known.get(wanted):
        return found
    if creature := common_bestiary(game).get(wanted):
        # The true name of another kind is no slip for one of these.
        return known.get(names.fold(creature.name), [])
    near = [] if exactly else names.candidates(wanted, known)
    return near[0] if near and all(group in near[0] for other in near for group in other) else []


def one_group(game: Game, fight: Fight, named: str | int, *, hint: str) -> FightGroup:
    """The group that was typed, or that a button holds the id of. A fight's only group needs no name."""
    groups = known_groups(game, fight)
    if isinstance(named, int):
        found = [group for group in groups if group.id == named]
        if not found:
            raise Refusal("That group has left the fight. Nothing has changed.", hint="/status")
    else:
        found = groups_called(game, groups, named) if named.strip() else groups
    if len(found) == 1 or (found and str(named).strip()):
        return found[0]
    problem = "Say which group" if found else f"No group in the fight is called “{str(named)[:80]}”"
    raise Refusal(f"{problem}. Choose {either(list(group_labels(groups).values()))}.", hint=hint)


def common_bestiary(game: Game) -> Bestiary:
    """The creatures that come with the bot, whose names are no secret."""
    return Rulebook(game.book.shipped)[BESTIARY]


def listed_bestiary(game: Game) -> Bestiary:
    """The creatures that the caller may name."""
    return common_bestiary(game) if game.is_player else game.bestiary


def kind_called(game: Game, typed: str, *, exactly: bool = False) -> Creature | None:
    """To a player, a house creature's name is as unknown as any other."""
    listed = listed_bestiary(game)
    creature = listed.get(typed)
    if creature is None and not exactly and len(near := names.candidates(typed, listed.by_any_name)) == 1:
        return near[0]
    return creature
