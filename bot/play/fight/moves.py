"""What the players and the referee can do in a fight, and just after one."""

from collections.abc import Iterator
from typing import get_args

from bot.engine import Game
from bot.play.fight.attacks import HoldBack, MakeAttack
from bot.play.fight.damage import HitGroup
from bot.play.fight.effects import TypedDamage
from bot.play.fight.fleeing import Flee
from bot.play.fight.joining import BringBack, BringIntoSight
from bot.play.fight.monsters import MonstersAttack
from bot.play.fight.playing import PlayRound
from bot.play.fight.rounds import CallRound, NextRound, TakeCaptives, are_all_helpless
from bot.play.fight.rulings import AllowAnotherTry, EditGroup, SetSurprise, TakeBackKill, kills_to_take_back
from bot.play.fight.state import referee_ends_rounds
from bot.play.fight.views import FIGHT, ROUND, FightPanel, group_labels
from bot.play.ledger import TakeLoot, other_refuges
from bot.play.party import FALLEN, READY, standing
from bot.play.situation import EndFight, Move, way_on
from bot.rules.fight.groups import Surprised
from bot.rules.fight.rounds import Fight
from bot.rules.party.characters import Character


@ROUND.source(5)
def _bind_them(game: Game, fight: Fight) -> Iterator[Move]:
    if fight.melee and are_all_helpless(fight) and standing(game, fight):
        yield Move(TakeCaptives(fight.id), urgent=True)


@ROUND.source(10)
def _attack(game: Game, fight: Fight) -> Iterator[Move]:
    if fight.melee and fight.surprised != "party":
        players = [each.player for each in standing(game, fight)]
        played = set(players)
        attacks = [Move(MakeAttack(fight=fight.id))]
        if len(players) > len(played):
            attacks.append(Move(MakeAttack(fight=fight.id, everyone=True)))
        yield from reversed(attacks) if len(played) == 1 else attacks  # a lone player wants All attack
        for group, label in group_labels(fight.in_sight).items() if len(fight.in_sight) > 1 else ():
            yield Move(MakeAttack(group, fight=fight.id, everyone=game.bot_referees), label)
        if game.bot_referees:
            yield Move(HoldBack(fight.id))


@ROUND.source(30)
def _end_the_round(game: Game, fight: Fight) -> Iterator[Move]:
    if not referee_ends_rounds(game, fight):
        yield Move(NextRound(fight.id, fight.round))


@FIGHT.source(10)
def _run_the_fight(game: Game, panel: FightPanel) -> Iterator[Move]:
    fight, melee = panel.fight, panel.melee
    if panel.ended:
        return
    if fight.present:
        yield from (Move(HitGroup(row.group.id), row.label) for row in panel.present)
        yield Move(TypedDamage(fight.id), panel)
        yield Move(CallRound(fight.id, fight.referees_round))
    if melee and (fight.in_sight or melee.monsters_yet_to_act):
        yield Move(PlayRound(fight.id, fight.round))
    may_all_the_same = fight.surprised == "monsters" and fight.melee and fight.melee.monsters_acted is None
    if (melee.monsters_yet_to_act or may_all_the_same) if melee else fight.in_sight:
        yield Move(MonstersAttack(fight.id))
    if fight.hidden:
        yield Move(BringIntoSight((fight.hidden[0].id,) if len(fight.hidden) == 1 else ()))
    yield Move(EndFight(fight.id))
    yield from (Move(BringBack(fight.id, row.group.id), row.friends) for row in panel.rows if row.friends)
    yield Move(Flee(fight.id))


@FIGHT.source(20)
def _rulings(game: Game, panel: FightPanel) -> Iterator[Move]:
    fight, melee = panel.fight, panel.melee
    yield from other_refuges(game, (row.flight for row in panel.rows))
    if melee and fight.round == 1 and (fight.surprised or not (fight.melee and fight.melee.attacked)):
        yield from (
            Move(SetSurprise(fight.id, side)) for side in get_args(Surprised) if side != fight.surprised
        )
    for group, label in ((row.group, row.label) for row in panel.present):
        yield Move(EditGroup(group.id, cornered=not group.cornered), label)
        yield Move(EditGroup(group.id, hidden=not group.hidden), label)
    for row in () if panel.ended else panel.rows:
        for dead in reversed(kills_to_take_back(game, row.group)):
            yield Move(
                TakeBackKill(fight.id, row.group.id, dead.number), f"{row.group.creature.name} #{dead.number}"
            )
    for each in fight.attempts if melee and melee.referee_ends_rounds else ():
        if not each.excused:
            yield Move(AllowAnotherTry(fight.id, fight.round, each.who), each.who)


@FIGHT.source(30)
def _after_the_fight(game: Game, panel: FightPanel) -> Iterator[Move]:
    yield from (Move(TakeLoot(site), site.creature) for site in panel.unlooted)
    if not panel.present:
        yield from FALLEN.now(game)
        yield from way_on(game)


@READY.source(10)
def _join_in(game: Game, character: Character) -> Iterator[Move]:
    if (fight := ROUND.present(game)) and fight.surprised != "party":
        yield Move(MakeAttack(fight=fight.id))
