"""Which of the referee's moves the bot makes. It has no rules of its own, and only picks."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Request, Several, run_within
from bot.engine.hooks import run_commit_hooks
from bot.engine.recording import told_of
from bot.play import dungeon, fight, party, situation
from bot.play.encounters import MEETING
from bot.play.players import StartAgain, each_of, has_a_place, is_lost, is_running
from bot.play.referee.absent import StrikeForTheAbsent, is_waited_for, overdue_players
from bot.play.talk import facing_now, regard_of
from bot.play.travel import Travel
from bot.play.world import CreateWorld
from bot.rules.colour.stories import can_talk
from bot.rules.fight.melee import monsters_go_first
from bot.rules.fight.rounds import Fight
from bot.rules.talk.parley import spokesman

_MOST_MOVES = 300  # more than a helpless party could lie through


class TheyAttack(Public, frozen=True):
    """Those met have begun the fight."""


def play_on(game: Game, outcome: Outcome) -> Outcome:
    """Make the referee's moves until it is the players' turn, and add what they see to an outcome."""
    told: list[Public] = []
    with game.standing_in():
        if (begun := fight_just_begun(game)) and begun.surprised == "party":
            run_within(game, fight.SetSurprise(begun.id, ""))  # those who waited have let it go by
        for _ in range(_MOST_MOVES):
            run_commit_hooks(game)
            if (request := next_move(game)) is None:
                break
            is_attack = isinstance(request, dungeon.FightHere | fight.StartFight)
            told += filter(None, (told_of(game, request), TheyAttack() if is_attack else None))
    if not told:
        return outcome
    assert outcome.public
    reports = [*each_of(outcome.public), *told]
    if TheyAttack() in told:
        reports = list(map(_without_exits, reports))
    return replace(outcome, public=Several(tuple(reports)), witnessed=True, referees_undo=True)


def _without_exits(report: Public) -> Public:
    """A room as it is told to a party that has no time to look for the ways out."""
    if isinstance(report, dungeon.StepSeen) and report.scene:
        return replace(report, scene=replace(report.scene, exits=()))
    return report


def fight_just_begun(game: Game) -> Fight | None:
    """The fight in sight, if none was before this action."""
    if not ((now := situation.stored_fight(game)) and now.in_sight):
        return None
    before = game.was(situation.FIGHTS.at(game.scene))
    return None if before and before.in_sight else now


def next_move(game: Game) -> Request | None:
    """The referee's move that is due, if any."""
    if (now := situation.stored_fight(game)) and (now.present or fight.has_only_last_blows(now)):
        return _in_a_fight(game, now)
    if not situation.AT_PEACE.holds(game):
        return None
    return next(filter(None, (choose(game) for choose in _AT_PEACE)), None)


def _first(moves: Iterable[situation.Move], *kinds: type[Request]) -> Request | None:
    return next((move.request for move in moves if isinstance(move.request, kinds)), None)


def _in_a_fight(game: Game, now: Fight) -> Request | None:
    if now.present and all(each.declared for each in now.in_sight):
        return situation.EndFight(now.id)  # they are only a player's word, or are all still in hiding
    if now.hidden:
        return fight.BringIntoSight(tuple(each.id for each in now.hidden))
    if not party.living(game):
        return party.BringNewcomers() if party.muster_of(game).coming else None
    if now.in_sight and (due := [each.id for each in now.seen if 0 < each.back_in_round <= now.round]):
        friends = (move.request for move in fight.FIGHT.now(game))
        if back := next(
            (each for each in friends if isinstance(each, fight.BringBack) and each.group in due), None
        ):
            return back
    waiting = fight.yet_to_act(game, now)
    is_monsters_turn = monsters_go_first(now) and fight.monsters_are_owed(now) and not now.attempts
    if is_monsters_turn or not (waiting and now.melee):
        return fight.PlayRound(now.id, now.round, without_figures=True)
    # Until someone has acted, nobody may be there to see the round go by.
    if now.attempts and not any(is_waited_for(game, each) for each in waiting):
        return StrikeForTheAbsent(now.id)
    return None


def _for_the_fallen(game: Game) -> Request | None:
    """With nobody standing: the beaten are lost, the down make their save, and the helpless wait it out."""
    living, over = party.living(game), fight.fight_just_over(game)
    if not living or party.standing(game):
        has_paper = any(each.away == "paper" for each in party.all_living(game))
        return StartAgain() if is_lost(game) and not has_paper else None
    if over and over.was_lost:
        return StartAgain()
    if tending := tend_move(game):
        return tending
    if situation.IN_TOWN.holds(game) and not facing_now(game):
        return None  # they are safe, and the temple may help
    if facing_now(game) or not any(one.until for each in living for one in each.conditions if one.helpless):
        return StartAgain()
    visit = situation.situation_of(game).visit
    return dungeon.Explore(level=visit.level, dungeon=visit.dungeon) if visit else Travel("camp")


def tend_move(game: Game) -> Request | None:
    """The move that has all who are down make their save, if any are."""
    tend = _first(party.FALLEN.now(game), party.Tend)
    return replace(tend, chosen=True) if isinstance(tend, party.Tend) else None


def _for_a_place(game: Game) -> Request | None:
    """A party that a person has left nowhere is given a world, or set on its feet in its room."""
    if has_a_place(game):
        return situation.GoOn() if is_running(game) else None
    if (visit := situation.situation_of(game).visit) is None:
        return CreateWorld(beside=True)
    room = dungeon.room_here(game)
    if visit.room:
        return dungeon.EnterRoom(room=visit.room, level=visit.level, dungeon=visit.dungeon)
    return dungeon.LeaveDungeon(dungeon=room.dungeon, at=room.address)


def _for_those_met(game: Game) -> Request | None:
    """The hostile attack, once the party has had its chance to pay or slip away. Surprise gives it none."""
    scene = dungeon.CRAWL.present(game)
    facing, moves = (scene.facing, scene.moves) if scene else (MEETING.present(game), MEETING.now(game))
    if facing is None or not party.standing(game):
        return _first(moves, dungeon.StockAgain)
    regard, speaker = regard_of(game, facing), spokesman(facing.foes, game.book)
    may_bargain = (
        regard.stance == "hostile" and speaker and can_talk(speaker, game.book) and not regard.has_spoken
    )
    if regard.lets_leave or ((regard.toll or may_bargain or facing.ground) and not facing.surprise.party):
        return None
    return _first(moves, dungeon.FightHere, fight.StartFight)


def _for_the_company(game: Game) -> Request | None:
    if party.muster_of(game).coming and not (party.living(game) and facing_now(game)):
        return party.BringNewcomers()
    if overdue := overdue_players(game):
        return party.SendHome(overdue[0])
    owed = tuple(each.name for each in party.living(game) if each.rolled_for and each.role)
    return party.RollHitPoints(owed) if owed and not situation.IN_TOWN.holds(game) else None


_AT_PEACE: tuple[Callable[[Game], Request | None], ...] = (
    _for_a_place,
    _for_the_fallen,
    _for_those_met,
    _for_the_company,
)
