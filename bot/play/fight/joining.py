"""Groups joining a fight, and coming into the players' sight."""

from collections.abc import Sequence
from functools import partial, reduce

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Question, Refusal, Request, Secret, action, anywhere
from bot.engine.cards import ShowCard
from bot.play import ledger
from bot.play.creatures import edition_of
from bot.play.fight import state
from bot.play.fight.sightings import forget_sighting, note_sighting, sighted_now, was_shown
from bot.play.fight.views import ROUND, FightPanel, GroupView, ShowFight, group_labels, panel_of, view_of
from bot.play.situation import WITH_MONSTERS, Moves, fight_in_sight, situation_of
from bot.rules import Creature, HitDice, limits, pick_variety, sentence
from bot.rules.dungeon.purchase import count_in_words
from bot.rules.encounters.approach import Surprise
from bot.rules.fight.groups import FightGroup, merge_declared, roll_front_rank_hp, with_standing, with_wounded
from bot.rules.fight.numbers import COMBAT_FIGURES
from bot.rules.fight.rounds import Fight, new_fight_after, with_unseen_rounds
from bot.rules.foes import Foes
from bot.rules.magic.spells import roll_spells

_MOST_GROUPS = 20
_ADD_HINT = "/fight add monster:ghoul count:7"


class AddToFight(Request, frozen=True):
    monster: str
    count: int
    description: str = ""
    hidden: bool = False


class StartFight(Request, frozen=True):
    """What a Start fight button asks for. Groups join the fight hidden, unless Reveal has shown them."""

    foes: tuple[Foes, ...]
    revealed: bool = False  # they are in sight, whatever the players have been shown
    from_elsewhere: bool = False  # the referee was asked, and takes them out of another scene's fight
    surprise: Surprise = Surprise()


class BringBack(Request, frozen=True):
    """Those who fled from a group return with their friends."""

    fight: int
    group: int


class BringIntoSight(Request, frozen=True):
    """Show hidden groups to the players. With no groups, it asks which."""

    groups: tuple[int, ...]


class RevealFoes(Request, frozen=True):
    """What Reveal does for a message that tells of creatures. If fewer are there now, it shows those."""

    foes: tuple[Foes, ...]


class FoesSeen(Public, frozen=True):
    groups: tuple[str, ...]  # such as "3 trolls"
    earlier: bool = False  # and they may since have gone


class GroupsJoined(Secret, frozen=True):
    groups: tuple[FightGroup, ...]
    panel: FightPanel
    instead: state.NewFight | None  # if they joined others, who may be left over from an earlier fight


class CameIntoSight(Public, frozen=True):
    views: tuple[GroupView, ...]
    moves: Moves


def new_group(
    game: Game, creature: Creature, count: int | None, hit_dice: HitDice | None = None
) -> FightGroup:
    """A group that is in no fight yet, with its hit dice and spells rolled. A count of None is unknown."""
    if count is not None:
        limits.within(count, 1, limits.GROUP_SIZE, "The count", hint=_ADD_HINT)
    return FightGroup(
        id=game.new_id("group"),
        creature=creature,
        hit_dice=hit_dice or game.dice.pick(creature.hit_dice),
        reserve=count,
        score=creature.morale,
        bx_die=game.book[COMBAT_FIGURES].hit_die_bx if edition_of(game) == "bx" else 0,
        spells=roll_spells(creature, game.book, game.dice),
    )


def with_newcomer(game: Game, fight: Fight, group: FightGroup) -> Fight:
    """The fight with one more group. A fight that is full refuses it."""
    if len(state.known_groups(game, fight)) >= _MOST_GROUPS:
        raise Refusal(f"A fight holds at most {_MOST_GROUPS} groups at once.", hint="/fight end")
    # The record of those long gone makes way, so that a fight cannot grow without end.
    gone = [each.id for each in fight.groups if each.gone and each.hidden == group.hidden]
    kept = tuple(each for each in fight.groups if each.id not in gone[:-_MOST_GROUPS])
    late = (group.id,) if group.hidden and fight.seen and not fight.in_sight else ()
    return replace(fight, groups=(*kept, group), latecomers=fight.latecomers + late)


def with_group_shown(game: Game, fight: Fight, group: FightGroup) -> Fight:
    """Show a group. If players had named these creatures for themselves, the two become one."""
    if not fight.in_sight and group.id in fight.latecomers:
        fight = replace(new_fight_after(fight, game.new_id("fight")), round=fight.unseen_round or 1)
    elif not fight.in_sight:
        fight = with_unseen_rounds(fight)
    group = replace(fight.group(group.id) or group, hidden=False) if group.hidden else group
    twin = next((each for each in fight.in_sight if _is_the_same(group, each)), None)
    if twin is None:
        return fight.with_groups(group)
    others = tuple(each for each in fight.groups if each is not twin)
    return replace(fight, groups=others).with_groups(merge_declared(group, twin))


def _is_the_same(placed: FightGroup, named: FightGroup) -> bool:
    if placed.declared or not named.declared or placed.description or named.description:
        return False
    reinforcing = named.standing is not None and named.id < placed.id and not placed.origin
    return named.creature.name == placed.creature.name and not reinforcing


@action(referee=True, when=anywhere)
def add_to_fight(game: Game, request: AddToFight) -> Outcome:
    """Add creatures that have no holder to the scene's fight, which begins if none is on."""
    creature = game.bestiary.find(request.monster, hint=_ADD_HINT)
    description = limits.tidy_name(request.description, "A description") if request.description else ""
    group = replace(
        new_group(game, pick_variety(creature, game.book, game.dice), request.count),
        hidden=request.hidden,
        description=description,
    )
    return _join(game, request, [group])


@action(referee=True, party=True, when=anywhere)
def start_fight(game: Game, request: StartFight) -> Outcome:
    """Bring in those of some foes who are free to fight. If all are in another scene's fight, ask first."""
    fighters = [each for foes in request.foes for each in ledger.fighters_among(game, foes)]
    elsewhere = {
        each.group.id: each for each in fighters if each.scene != game.scene and each.party == game.party
    }
    for each in elsewhere.values() if request.from_elsewhere else ():
        ledger.change_group(game, each, with_standing(each.group, 0))
    coming = ledger.those_free(game, request.foes)
    if coming:
        return _join(game, request, [_arriving(game, foes, request) for foes in coming])
    ledger.check_own_fight(game, fighters)
    if elsewhere and not request.from_elsewhere:
        raise Question(
            "They are in the fight of another channel or thread.",
            {"Bring them here": replace(request, from_elsewhere=True)},
        )
    state.ask_if_idle(game, state.current_fight(game), request, request)
    raise Refusal(
        "They are in the fight already." if fighters else "None of them is left to fight.", hint="/status"
    )


def _arriving(game: Game, foes: Foes, request: StartFight) -> FightGroup:
    group = new_group(game, game.bestiary[foes.creature], min(foes.count, limits.GROUP_SIZE), foes.hit_dice)
    score = (foes.led and group.creature.led) or group.score
    hidden, surprise = not (foes.shown and (request.revealed or was_shown(game, foes))), request.surprise
    if surprise.party != surprise.monsters:
        group = replace(group, surprised="party" if surprise.party else "monsters")
    group = replace(
        group, origin=foes.origin, away=foes.away, hit_points=foes.hit_points, score=score, hidden=hidden
    )
    return with_wounded(group, ledger.take_wounded(game, foes, foes.count))


def _join(game: Game, request: Request, groups: Sequence[FightGroup]) -> Outcome:
    under_way = state.current_fight(game)
    state.ask_if_idle(game, under_way, request, request)
    fight = state.fight_to_join(game, hidden=all(group.hidden for group in groups))
    instead = (
        state.new_fight_request(fight, request) if under_way and isinstance(request, StartFight) else None
    )
    for group in groups:
        group = roll_front_rank_hp(group, game.book, game.dice)
        fight = with_newcomer(game, fight, group)
        if not group.hidden:
            fight = with_group_shown(game, fight, group)
    if isinstance(request, StartFight):
        forget_sighting(game, request.foes)
    fight = state.save_fight(game, fight)
    joined = GroupsJoined(tuple(groups), panel_of(game, fight), instead)
    if not fight.melee or all(group.hidden for group in groups):
        return Outcome(secret=joined)
    if any(group.description for group in groups):  # the command says what they are, so Reveal posts it
        return Outcome(secret=joined)
    return Outcome(secret=joined, then=ShowCard(), open_options=True)


def with_sighted(game: Game, fight: Fight, foes: Sequence[Foes]) -> Fight:
    """The fight with foes that Reveal has shown brought into it, as Start fight would bring them."""
    forget_sighting(game, foes)
    for each in ledger.those_free(game, foes):
        group = roll_front_rank_hp(_arriving(game, each, StartFight((), revealed=True)), game.book, game.dice)
        fight = with_group_shown(game, with_newcomer(game, fight, group), group)
    return fight


def fall_upon_those_met(game: Game) -> None:
    """Where players make the party's moves, start a fight with any whom it faces, for a blow or a spell."""
    meeting, foes = situation_of(game).meeting, sighted_now(game) if game.reveals_at_once else ()
    if ledger.those_free(game, foes) and not fight_in_sight(game):
        start_fight(
            game, StartFight(foes, revealed=True, surprise=meeting.surprise if meeting else Surprise())
        )


@action(referee=True, when=anywhere)
def bring_back(game: Game, request: BringBack) -> Outcome:
    """Bring a group's fugitives back into the fight with their friends, all in sight."""
    group = state.latest_fight(game, request.fight).group(request.group)
    if not (coming := ledger.reinforcements(game, group) if group else ()):
        raise Refusal("They are back already, or have no friends there now. Nothing has changed.")
    return replace(start_fight(game, StartFight(coming, revealed=True)), then=ShowCard())


def reveal_foes(game: Game, revealed: Sequence[Foes]) -> None:
    """For a Reveal: the party has met those that it shows, and any who are in the fight come into sight."""
    shown = {foes.origin for foes in revealed if foes.shown and foes.origin}
    fight = state.current_fight(game)
    if fight and (coming := [group for group in fight.hidden if group.origin in shown]):
        state.save_fight(game, reduce(partial(with_group_shown, game), coming, fight))
    for foes in revealed:
        ledger.note_met(game, foes)
    fighting = fight and any(group.origin in shown for group in fight.present)
    note_sighting(game, () if fighting else revealed)


@action(referee=True, when=anywhere)
def reveal_those_left(game: Game, request: RevealFoes) -> Outcome:
    """Reveal those of some foes who are still there. If their numbers have changed, post the new ones."""
    left = [replace(foes, count=count) for foes in request.foes if (count := ledger.still_there(game, foes))]
    if not left:
        raise Refusal("None of them is there now, so there is nothing to reveal.")
    reveal_foes(game, left)
    told, now = ([foes for foes in each if foes.shown] for each in (request.foes, left))
    if now == told:
        return Outcome()
    if not now:
        raise Refusal("Those that it would show are not there now.")
    return Outcome(
        public=FoesSeen(tuple(count_in_words(each.creature, each.count, game.bestiary) for each in now))
    )


@action(referee=True, when=WITH_MONSTERS)
def bring_into_sight(game: Game, request: BringIntoSight) -> Outcome:
    """Show hidden groups to the players, or ask which if the request names none."""
    fight = state.require_fight(game)
    if not request.groups and fight.hidden:
        labels = group_labels(fight.present)
        answers = {sentence(labels[each.id]): BringIntoSight((each.id,)) for each in fight.hidden}
        everyone = BringIntoSight(tuple(each.id for each in fight.hidden))
        raise Question("Which do the players see?", answers | {"All of them": everyone})
    coming = [group for group in fight.hidden if group.id in request.groups]
    if not coming:
        raise Refusal("They are in sight already, or have left the fight.", hint="/status")
    fight = state.save_fight(game, reduce(partial(with_group_shown, game), coming, fight))
    shown = [fight.group(group.id) or group for group in coming]
    views = tuple(view_of(game, fight, group) for group in shown)
    moves = () if fight.melee else ROUND.about(game, fight)  # a melee's are on its card
    return Outcome(public=CameIntoSight(views, moves), then=ShowFight())
