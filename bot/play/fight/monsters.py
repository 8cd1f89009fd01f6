"""Monsters attack: rolled for the referee to see, and then applied."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, Shelf, action, anywhere
from bot.engine.actions import Several
from bot.engine.journal import Recall
from bot.play.creatures import edition_of
from bot.play.fight import fighters
from bot.play.fight.doses import group_after_dose
from bot.play.fight.morale_checks import MoraleInFull, settle_morale
from bot.play.fight.onslaught import Struck, onslaught_of, strike_party
from bot.play.fight.state import latest_fight, require_round, save_fight
from bot.play.fight.views import ShowFight
from bot.play.party import living, party_size, save_character, standing
from bot.rules import limits
from bot.rules.fight.blows import ANYONE, Blow, MonstersTurn, still_stands
from bot.rules.fight.groups import FightGroup, reaching_number
from bot.rules.fight.melee import roll_initiative
from bot.rules.fight.rounds import Fight, Melee
from bot.rules.magic.effects import Dose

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


class PendingBlows(Struct, frozen=True, omit_defaults=True):
    """The blows that the referee last looked at, so that the round cannot end and drop them unasked."""

    fight: int = 0
    round: int = 0
    blows: tuple[Blow, ...] = ()
    narrow: bool = False
    unsheltered: bool = False


PENDING_BLOWS = Shelf(
    "pending-blows",
    PendingBlows,
    owner="scene",
    note=True,
    names=lambda pending: [each.target for each in pending.blows],
    forget=lambda *_: PendingBlows(),
    usual=True,
)


class BlowsLanded(Public, frozen=True):
    struck: tuple[Struck, ...]
    forestalled: int  # creatures that were killed, routed or held off after it was rolled
    cured: bool = False  # a caster among them spent the round on itself


class BlowsRolled(Secret, frozen=True):
    struck: tuple[Struck, ...]
    apply: ApplyBlows
    narrow: bool
    sheltered: bool | None  # None with no cleric's radius in question


@action(referee=True, when=anywhere)
def monsters_attack(game: Game, request: MonstersAttack) -> Outcome:
    """Roll the monsters' blows for the referee to see. Nothing counts until they are applied."""
    fight = _as_asked(latest_fight(game, request.fight), request)
    if not any(each.slain or not each.gone for each in _unsurprised(fight, request)):
        raise Question(
            "They are surprised, and lose this round.",
            {"Attack all the same": replace(request, though_surprised=True)},
        )
    check_figures(game, fight, request, replace(request, without_figures=True))
    _, checks = settle_morale(game, latest_fight(game, request.fight))
    if broken := [each for each in checks if not each.check.holds]:
        verdicts = Several(tuple(each.verdict for each in broken))
        return Outcome(public=verdicts, secret=MoraleInFull(broken[0]), then=Recall(game.caller.id, "secret"))
    fight = _as_asked(latest_fight(game, request.fight), request)
    return _shown(game, fight, ApplyBlows(request, fight.round, _roll_blows(game, fight, request)))


def check_figures(game: Game, fight: Fight, asking: Request, without: Request) -> None:
    """Ask, once in a fight, for the hit points and armour classes that the roster lacks."""
    if fight.melee and fight.melee.figures_asked:
        return
    lacking = [
        each
        for each in standing(game, fight)
        if (each.armour is None and not each.kept) or each.hit_points is None
    ]
    if lacking:
        raise fighters.ask_for_figures(lacking, asking, without)


def _roll_blows(game: Game, fight: Fight, request: MonstersAttack) -> tuple[Blow, ...]:
    """Roll the blows of every monster that can get at someone."""
    targets = standing(game, fight)
    if not (targets or living(game)):
        targets = [ANYONE] * min(party_size(game) or _UNCOUNTED_PARTY, limits.ROSTER_NAMES)
    return MonstersTurn(fight, targets, edition_of(game), game.book, game.dice).roll(
        _unsurprised(fight, request)
    )


def pending_blows(game: Game, fight: Fight) -> ApplyBlows | None:
    """The blows that were rolled for the referee this round, if they have yet to be applied."""
    pending = game.get(PENDING_BLOWS.at(game.scene)) or PendingBlows()
    has_acted = fight.melee and fight.melee.monsters_acted is not None
    if (pending.fight, pending.round) != (fight.id, fight.round) or has_acted:
        return None
    asked = MonstersAttack(fight.id, pending.narrow, pending.unsheltered, without_figures=True)
    return ApplyBlows(asked, fight.round, pending.blows)


def _unsurprised(fight: Fight, request: MonstersAttack) -> list[FightGroup]:
    return [each for each in fight.seen if request.though_surprised or each.surprised != "monsters"]


@action(referee=True, when=anywhere, view=True)
def spare_character(game: Game, request: SpareCharacter) -> Outcome:
    """Show the rolled blows again, less those at one character."""
    rolled = request.rolled
    fight = _as_asked(latest_fight(game, rolled.asked.fight), rolled.asked)
    require_round(fight.round, rolled.round)
    return _shown(
        game,
        fight,
        replace(rolled, blows=tuple(each for each in rolled.blows if each.target != request.name)),
    )


@action(referee=True, when=anywhere)
def apply_blows(game: Game, request: ApplyBlows) -> Outcome:
    """Land the rolled blows on the characters, and post them."""
    before = latest_fight(game, request.asked.fight)
    require_round(before.round, request.round)
    fight, landed = _land_what_stands(game, before, request)
    if before.melee is None and fight.melee:
        fight = replace(fight, melee=replace(fight.melee, initiative=roll_initiative(game.book, game.dice)))
    save_fight(game, fight)
    return Outcome(public=landed, then=ShowFight())


def strike_now(game: Game, fight: Fight) -> tuple[Fight, BlowsLanded]:
    """Land the blows that the referee has seen, or else roll some. The caller saves the fight."""
    if pending := pending_blows(game, fight):
        return _land_what_stands(game, fight, pending)
    asked = MonstersAttack(fight.id, without_figures=True)
    return _land(game, _as_asked(fight, asked), _roll_blows(game, fight, asked))


def _land_what_stands(game: Game, fight: Fight, rolled: ApplyBlows) -> tuple[Fight, BlowsLanded]:
    """Land blows that were rolled earlier, but for those whose creature or target has been stopped since."""
    fight = _as_asked(fight, rolled.asked)
    blows = [each for each in rolled.blows if still_stands(fight, each)]
    forestalled = len(_creatures(rolled.blows)) - len(_creatures(blows))
    targets = {"", *(each.name for each in standing(game, fight))}
    return _land(game, fight, [each for each in blows if each.target in targets], forestalled)


def _land(game: Game, fight: Fight, blows: Sequence[Blow], forestalled: int = 0) -> tuple[Fight, BlowsLanded]:
    struck, harmed = strike_party(game, fight, blows)
    for character in harmed:
        save_character(game, character)
    assert fight.melee
    told = (*fight.melee.onslaughts, *onslaught_of(game, fight, blows, struck))
    melee = replace(fight.melee, attacked=True, monsters_acted=len(fight.attempts), onslaughts=told)
    spells = [each for each in blows if each.manner == "spell"]
    groups = (_after_casting(game, fight, each, spells) for each in fight.groups) if spells else fight.groups
    after = replace(
        fight, groups=tuple(_after_attacking(each, blows) for each in groups), earlier=(), melee=melee
    )
    return after, BlowsLanded(struck, forestalled, any(each.on_itself for each in spells))


def _as_asked(fight: Fight, request: MonstersAttack) -> Fight:
    """The fight, with the request's choices in its melee.

    A new one has no initiative until blows are applied.
    """
    melee = fight.melee or Melee(
        round=fight.round, initiative=(1, 0), losses={each.id: each.losses for each in fight.seen}
    )
    if melee.monsters_acted is not None:
        raise Refusal(f"The monsters have attacked in round {fight.round}. Press Play the round.")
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
    pending = PendingBlows(fight.id, fight.round, apply.blows, fight.melee.narrow, fight.melee.unsheltered)
    game.put(PENDING_BLOWS.at(game.scene), pending)
    shelters = any(each.shelters for each in (*fight.attempts, *fight.earlier))
    sheltered = not fight.melee.unsheltered if shelters else None
    return Outcome(
        secret=BlowsRolled(strike_party(game, fight, apply.blows)[0], apply, fight.melee.narrow, sheltered)
    )


def _creatures(blows: Sequence[Blow]) -> set[tuple[int, int]]:
    return {(each.group, each.number) for each in blows}


def _after_casting(game: Game, fight: Fight, group: FightGroup, spells: Sequence[Blow]) -> FightGroup:
    """A group whose casters have spent their spells, and taken any that were on themselves."""
    for number, blow in {each.number: each for each in spells if each.group == group.id}.items():
        group = reaching_number(group, number)
        casters = [
            replace(each, cast=(*each.cast, blow.effect)) for each in group.members if each.number == number
        ]
        dose = blow.dose if blow.on_itself and blow.dose else Dose()
        group, _ = group_after_dose(game, fight, group, casters, dose)
    return group


def _after_attacking(group: FightGroup, blows: Sequence[Blow]) -> FightGroup:
    breathed = {each.number for each in blows if each.group == group.id and each.manner == "breath"}
    group = reaching_number(group, max(breathed, default=0))
    members = (
        replace(each, still_held_by=(), breaths=each.breaths + (each.number in breathed))
        if each.still_held_by or breathed
        else each
        for each in group.members
    )
    routed = (replace(each, still_held_by=()) for each in group.routed)
    return replace(group, members=tuple(members), routed=tuple(routed), slain=())
