"""Monsters attack: rolled for the referee to see, and then applied."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.play.creatures import edition_of
from bot.play.fight import fighters
from bot.play.fight.attacks import MakeAttack
from bot.play.fight.card import with_card
from bot.play.fight.state import latest_fight, require_round, save_fight
from bot.play.fight.views import ShowFight
from bot.play.party import living, party_size, save_character
from bot.play.situation import days_passed
from bot.rules import limits
from bot.rules.calendar import CALENDAR
from bot.rules.conditions import condition_called
from bot.rules.fight.blows import ANYONE, Blow, MonstersTurn, effect_of, still_stands
from bot.rules.fight.groups import FightGroup, reaching_number
from bot.rules.fight.melee import roll_initiative
from bot.rules.fight.rounds import Fight, Melee
from bot.rules.party.characters import Character

_UNCOUNTED_PARTY = 4


class MonstersAttack(Request, frozen=True):
    """Roll the monsters' blows for this round. Whatever is None stays as the fight has it."""

    fight: int
    narrow: bool | None = None
    unsheltered: bool | None = None
    without_figures: bool = False  # asked for those that the roster lacks, the referee went on without
    though_surprised: bool = False


class ApplyBlows(Request, frozen=True):
    """Take off what the monsters did, and post it."""

    asked: MonstersAttack
    round: int
    blows: tuple[Blow, ...]


class SpareCharacter(Request, frozen=True):
    """Show the same attack again, with nothing falling on one character."""

    rolled: ApplyBlows
    name: str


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


class BlowsLanded(Public, frozen=True):
    struck: tuple[Struck, ...]
    forestalled: int  # creatures that were killed, routed or held off after it was rolled
    hirelings: tuple[str, ...]  # who have just seen someone fall
    attack: MakeAttack | None


class BlowsRolled(Secret, frozen=True):
    struck: tuple[Struck, ...]
    apply: ApplyBlows
    narrow: bool
    sheltered: bool | None  # None with no cleric's radius in question


@action(referee=True, when=anywhere)
def monsters_attack(game: Game, request: MonstersAttack) -> Outcome:
    """Roll the monsters' blows for the referee to see. Nothing counts until they are applied."""
    fight = _fight_for(game, request)
    groups = [each for each in fight.seen if request.though_surprised or each.surprised != "monsters"]
    if not any(each.slain or not each.gone for each in groups):
        raise Question(
            "They are surprised, and lose this round.",
            {"Attack all the same": replace(request, though_surprised=True)},
        )
    party = living(game)
    standing = fighters.standing(game, fight)
    lacking = [each for each in standing if each.armour is None or each.hit_points is None]
    if lacking and not (fight.melee and fight.melee.figures_asked):
        raise fighters.ask_for_figures(lacking, request, replace(request, without_figures=True))
    targets = standing if party else [ANYONE] * min(party_size(game) or _UNCOUNTED_PARTY, limits.ROSTER_NAMES)
    blows = MonstersTurn(fight, targets, edition_of(game), game.book, game.dice).roll(groups)
    return _shown(game, fight, ApplyBlows(request, fight.round, blows))


@action(referee=True, when=anywhere, view=True)
def spare_character(game: Game, request: SpareCharacter) -> Outcome:
    """Show the rolled blows again, less those at one character."""
    rolled = request.rolled
    fight = _fight_for(game, rolled.asked)
    require_round(fight.round, rolled.round)
    return _shown(
        game,
        fight,
        replace(rolled, blows=tuple(each for each in rolled.blows if each.target != request.name)),
    )


@action(referee=True, when=anywhere)
def apply_blows(game: Game, request: ApplyBlows) -> Outcome:
    """Land the rolled blows on the characters, and post them.

    Those of creatures stopped since are dropped.
    """
    before = latest_fight(game, request.asked.fight)
    require_round(before.round, request.round)
    fight = _fight_for(game, request.asked)
    blows = [each for each in request.blows if still_stands(fight, each)]
    forestalled = len(_creatures(request.blows)) - len(_creatures(blows))
    fallen = {each.name for each in living(game) if fighters.why_fallen(game, each, fight)}
    blows = [each for each in blows if each.target not in fallen]
    struck, harmed = _struck(game, fight, blows)
    someone_fell = any(
        each.fell_in == (fight.id, fight.round) and not fighters.why_fallen(game, was, fight)
        for was, each in harmed
    )
    for _, character in harmed:
        save_character(game, character)
    assert fight.melee
    melee = replace(fight.melee, attacked=True, monsters_acted=len(fight.attempts))
    if before.melee is None:
        melee = replace(melee, initiative=roll_initiative(game.book, game.dice))
    groups = tuple(_after_attacking(group, blows) for group in fight.groups)
    fight = save_fight(game, replace(fight, groups=groups, earlier=(), melee=melee))
    hirelings = [each.name for each in fighters.standing(game, fight) if each.hireling]
    melee_now = fighters.melee_view(game, fight)
    attack = MakeAttack(fight=fight.id) if melee_now and melee_now.yet_to_act else None
    landed = BlowsLanded(struck, forestalled, tuple(hirelings) if someone_fell else (), attack)
    return Outcome(public=with_card(game, fight, landed), then=ShowFight())


def _fight_for(game: Game, request: MonstersAttack) -> Fight:
    """The fight, with the request's choices in its melee.

    A new one has no initiative until blows are applied.
    """
    fight = latest_fight(game, request.fight)
    melee = fight.melee or Melee(
        round=fight.round, initiative=(1, 0), losses={each.id: each.losses for each in fight.seen}
    )
    if melee.monsters_acted is not None:
        raise Refusal(f"The monsters have attacked in round {fight.round}. Press Next round first.")
    if not any(group.slain or not group.gone for group in fight.seen):
        raise Refusal(
            "None is in sight to attack. Press Bring into sight first."
            if fight.hidden
            else "That fight is over."
        )
    chosen = {
        name: value for name in ("narrow", "unsheltered") if (value := getattr(request, name)) is not None
    }
    return replace(
        fight, melee=replace(melee, figures_asked=melee.figures_asked or request.without_figures, **chosen)
    )


def _shown(game: Game, fight: Fight, apply: ApplyBlows) -> Outcome:
    assert fight.melee
    shelters = any(each.shelters for each in (*fight.attempts, *fight.earlier))
    sheltered = not fight.melee.unsheltered if shelters else None
    return Outcome(
        secret=BlowsRolled(_struck(game, fight, apply.blows)[0], apply, fight.melee.narrow, sheltered)
    )


def _creatures(blows: Sequence[Blow]) -> set[tuple[int, int]]:
    return {(each.group, each.number) for each in blows}


def _struck(
    game: Game, fight: Fight, blows: Sequence[Blow]
) -> tuple[tuple[Struck, ...], list[tuple[Character, Character]]]:
    """What to tell, and each character before and after."""
    struck, harmed = [], []
    for before in (*living(game), None):
        own = [each for each in blows if each.target == (before.name if before else "")]
        after = _after_blows(game, fight, before, own) if before and own else None
        if before and after:
            harmed.append((before, after))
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
    return fighters.after_harm(game, fight, character, damage, conditions)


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


def _after_attacking(group: FightGroup, blows: Sequence[Blow]) -> FightGroup:
    breathed = {each.number for each in blows if each.group == group.id and each.manner == "breath"}
    group = reaching_number(group, max(breathed, default=0))
    members = (
        replace(each, still_held_by=(), breaths=each.breaths + (each.number in breathed))
        for each in group.members
    )
    routed = (replace(each, still_held_by=()) for each in group.routed)
    return replace(group, members=tuple(members), routed=tuple(routed), slain=())
