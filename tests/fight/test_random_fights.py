"""Whatever is done in whatever order, the books balance. Requests go straight to the engine, for speed."""

import itertools
import random
from collections import defaultdict

import pytest

from bot.chat.rendering import render
from bot.engine.callers import Caller
from bot.engine.engine import Engine
from bot.engine.undo import Undo
from bot.play.fight.damage import HitGroup
from bot.play.fight.joining import AddToFight
from bot.play.fight.rounds import CallRound, RoundWasSkipped
from bot.play.fight.rulings import EditGroup
from bot.play.morale import CheckMorale
from bot.play.situation.fights import stored_fight
from bot.play.turning.attempts import TurnUndead, WardOff
from bot.play.turning.targets import TargetChoice
from bot.rules.errors import Refusal

KINDS = ["zombie", "ghoul", "wight", "mummy", "vampire", "orc"]
STEPS = 120


def any_step(pick, fight):
    if not fight or not fight.present or (len(fight.present) < 3 and pick.random() < 0.1):
        return AddToFight(pick.choice(KINDS), pick.randint(1, 15), pick.choice(["", "", "shapes"]))
    group = pick.choice(fight.present).id
    weighted = {
        TurnUndead(TargetChoice(), pick.randint(4, 6), pick.choice(["Aldo", "Bea"]), "wooden"): 14,
        WardOff(TargetChoice(fight=fight.id), "garlic", "Tom"): 2,
        HitGroup(group, kills=pick.randint(1, 3)): 1,
        HitGroup(group, damage=pick.randint(1, 9)): 1,
        EditGroup(group, cornered=pick.random() < 0.5, hidden=pick.random() < 0.2): 1,
        CheckMorale(group): 1,
        CallRound(): 1,
        RoundWasSkipped(fight.id, fight.round): 2 if fight.guessed else 0,
    }
    return pick.choices(list(weighted), list(weighted.values()))[0]


class Notes:
    """What a referee would write down: each group's size, and the rounds in which each creature was held."""

    def __init__(self):
        self.sizes, self.held, self.routs = {}, defaultdict(set), 0

    def check(self, step, before, fight):
        if before and before.id != fight.id:
            self.held.clear()
        if isinstance(step, AddToFight):
            self.sizes[fight.groups[-1].id] = step.count
        for group in fight.groups:
            assert group.size == self.sizes[group.id]
            assert min(group.reserve, group.killed, group.destroyed, group.fled, group.captured) >= 0
            for member in (*group.members, *group.routed):
                self._check_streak(step, fight.round, group, member)
            if isinstance(step, TurnUndead | WardOff):
                was = before.group(group.id)
                earlier = len(was.routed) - was.crushed if before.round == fight.round else 0
                assert group.fled - was.fled == len(group.routed) - group.crushed - earlier

    def _check_streak(self, step, now, group, member):
        rounds = self.held[group.id, member.number]
        if isinstance(step, RoundWasSkipped):
            rounds.discard(now - 1)
        if member.held_by:
            rounds.add(now)
            assert ({now - 2, now - 1} <= rounds) == (member in group.routed)
            self.routs += member in group.routed


@pytest.mark.parametrize("seed", range(4))
async def test_creatures_are_conserved_none_flees_early_and_undo_restores_any_step(table, seed):
    if seed % 2:
        await table.referee("campaign settings", option="save-symbol", value="on")
    pick, notes, ids = random.Random(seed), Notes(), itertools.count(1)
    engine = Engine(table.env.bot.store, lambda sides: pick.randint(1, sides), render)
    where = {"channel": table.channel.id, "server": table.env.guild.id}

    async def perform(request):
        caller = Caller(id=next(ids), user=table.referee.id, name="Referee", now=0, **where)
        await engine.perform(caller, request)

    # Any change to the dice deals other fights, so play on until there has been a rout to check.
    for played in range(20 * STEPS):
        if played >= STEPS and notes.routs:
            break
        before, documents = stored_fight(table.game()), table.snapshot()
        step = any_step(pick, before)
        try:
            await perform(step)
        except Refusal:
            assert table.snapshot() == documents
            continue
        if table.snapshot() != documents:
            await perform(Undo())
            assert table.snapshot() == documents
        await perform(step)
        notes.check(step, before, stored_fight(table.game()))
    assert notes.routs
