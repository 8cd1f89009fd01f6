"""What the monsters' blows do to the characters, and how the table is told of them."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.play.fight import fighters
from bot.play.party import after_harm, living
from bot.play.situation import days_passed
from bot.rules import limits
from bot.rules.calendar import CALENDAR
from bot.rules.conditions import condition_called
from bot.rules.fight.blows import Blow, effect_of
from bot.rules.fight.rounds import Fight, Harm, Onslaught
from bot.rules.party.characters import Character


class BlowSeen(Struct, frozen=True):
    """A blow, and who struck it as players know them."""

    blow: Blow
    one: str
    many: str
    not_at: tuple[str, ...]  # those who hold it off, if it has no target
    save_against: str  # for an effect whose save has not been rolled


class Struck(Struct, frozen=True):
    """One character as the blows leave them. With no roster, nobody."""

    character: fighters.CharacterView | None
    blows: tuple[BlowSeen, ...]


def strike_party(
    game: Game, fight: Fight, blows: Sequence[Blow]
) -> tuple[tuple[Struck, ...], list[Character]]:
    """What to tell of some blows, and the characters as they leave them. Nothing is saved."""
    struck, harmed = [], []
    for before in (*living(game), None):
        own = [each for each in blows if each.target == (before.name if before else "")]
        after = _after_blows(game, fight, before, own) if before and own else None
        if after:
            harmed.append(after)
        if own:
            view = fighters.character_view(game, after, fight) if after else None
            struck.append(Struck(view, tuple(_as_seen(game, fight, each) for each in own)))
    return tuple(struck), harmed


def _after_blows(game: Game, fight: Fight, character: Character, blows: Sequence[Blow]) -> Character:
    damage, conditions = sum(each.damage for each in blows if each.lands), []
    for blow in (each for each in reversed(blows) if each.save and not each.save.made):
        if effect := effect_of(blow.effect, game.book):
            until = days_passed(game) + blow.turns / game.book[CALENDAR].turns_a_day if blow.turns else 0
            condition = condition_called(effect.condition, game.book)
            conditions.append(
                replace(
                    condition,
                    until=until,
                    fight=fight.id if effect.fells else 0,
                    helpless=condition.helpless or effect.fells,
                )
            )
            if effect.fells:
                damage += limits.HIT_POINTS
    last = next((_as_seen(game, fight, each) for each in reversed(blows) if each.lands), None)
    return after_harm(game, fight, character, damage, conditions, last.one if last else "")


def _as_seen(game: Game, fight: Fight, blow: Blow) -> BlowSeen:
    group = fight.group(blow.group)
    assert group
    holding = (
        made.who
        for member in (*group.members, *group.slain)
        if member.number == blow.number and not blow.target
        for made in fight.holding_off(member)
    )
    effect = None if blow.save else effect_of(blow.effect, game.book)
    against = effect.save if effect else "breath" if blow.manner == "breath" and not blow.save else ""
    one, many = (group.description or name for name in (group.creature.name, group.creature.many))
    return BlowSeen(blow, one, many, tuple(dict.fromkeys(holding)), against)


def onslaught_of(fight: Fight, struck: Sequence[Struck]) -> tuple[Onslaught, ...]:
    """Some blows in brief, for the card. There is nothing to tell of those that the referee must settle."""
    seen = [blow for each in struck for blow in each.blows]
    harms = tuple(
        Harm(each.character.name, sum(one.damage for one in landed), _notes(landed))
        for each in struck
        if each.character and (landed := [one.blow for one in each.blows if one.blow.lands])
    )
    if not harms and (not seen or any(each.blow.lands or each.blow.best_armour is not None for each in seen)):
        return ()
    is_lone = len({(each.blow.group, each.blow.number) for each in seen}) == 1
    group = fight.group(seen[0].blow.group)
    is_lone = is_lone and bool(group and (not group.description or group.size == 1))
    names = {each.one if is_lone else each.many for each in seen}
    return (Onslaught(fight.round, names.pop() if len(names) == 1 else "", is_lone, harms),)


def _notes(landed: Sequence[Blow]) -> tuple[str, ...]:
    """What more than damage some blows brought: a breath or a gaze, a save, and effects that are stated."""
    saves = [each.save.made for each in landed if each.save]
    stated = Counter(each.effect for each in landed if each.effect and not each.save)
    return (
        *dict.fromkeys(each.manner for each in landed if each.manner != "blow"),
        *(["saves" if all(saves) else "fails to save"] if saves else []),
        *(effect + (f" ×{count}" if count > 1 else "") for effect, count in stated.items()),
    )
