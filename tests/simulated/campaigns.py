"""Plays one seeded campaign under the bot, and counts how it went. Only the counting looks at its state."""

import random
import re
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path
from unittest.mock import patch

from msgspec import Struct

from bot.engine.cards import present_card
from bot.engine.replies import decode_record
from bot.play.party import haul_of, roster_of
from bot.play.players import PartyCard
from bot.play.referee.starting import Play
from bot.store.database import Bounds, Store
from tests.books.twins import PLAYERS, Campaign
from tests.simulated.players import Screen

_MOST_PRESSES_A_TRIP = 600
_OFFERS = (
    "Loot|Gather|Meddle|Enter |Approach|Fight|Leave them|Question|Stairs down|"
    "Force|Pick|Break|.*locked|Join$|Roll a |.*[Aa]ttack"
)
_FINDS = re.compile(
    r"By the |party finds|search finds (?!nothing)|You find|is here|One thing is odd|"
    r"dies|wakes|Job done|goes on the party"
)


class Trip(Struct):
    wiped_out: bool = False
    deaths: int = 0
    gold: int = 0
    best_level: int = 0  # of a living character who is no hireling
    presses: int = 0


class Result(Struct):
    trips: list[Trip] = []
    longest_idle: int = 0
    faults: list[str] = []  # dead ends and secrets. An error is raised


class Sitting:
    def __init__(self, store, player, seed, log):
        self.campaign, self.player, self.seeds, self.log = (
            Campaign(store, 100 + seed),
            player,
            random.Random(seed),
            log,
        )
        self.result, self.idle, self.dead = Result(), 0, 0

    async def ask(self, asked, label):
        self.campaign.now += 10
        answer = await self.campaign.ask(PLAYERS[0], asked, seed=self.seeds.random())
        self.log(f">>> {label}\n{answer.text}\n{answer.labels}\n")
        return answer

    async def play(self, trips, after_a_trip=None):
        asked = await self.ask(Play(), "/play")
        card = seen = await self.ask(asked.press("Let the bot referee"), "Let the bot referee")
        trip = Trip()
        while len(self.result.trips) < trips:
            label = self.player.choose(Screen(seen.text, seen.labels))
            if (label is None and seen is card) or trip.presses > _MOST_PRESSES_A_TRIP:
                self.result.faults.append(f"A dead end at: {card.text} {card.labels}")
                break
            seen = await self.ask(seen.press(label), label) if label else card
            trip.presses += bool(label)
            if label and seen.is_public:
                card = seen if seen.labels else card
                before, trip = trip, self.count(seen, trip)
                if after_a_trip and trip is not before:
                    card = seen = await after_a_trip(self) or card
        return self.result

    def count(self, seen, trip):
        with closing(self.campaign.game()) as game:
            self.result.faults += secrets_in(game, seen)
            self.idle = 0 if has_decision_or_find(game, seen) else self.idle + 1
            self.log(f"Idle for {self.idle}")
            self.result.longest_idle = max(self.result.longest_idle, self.idle)
            home = re.search(r"party comes home(?: with ([0-9,]+) gp)?", seen.text)
            if not (home or "party is lost" in seen.text):
                return trip
            roster = roster_of(game)
        dead = sum(each.dead for each in roster)
        trip.wiped_out, trip.deaths, self.dead = not home, dead - self.dead, dead
        trip.gold = int((home[1] or "0").replace(",", "")) if home else 0
        trip.best_level = max((each.level for each in roster if not (each.dead or each.hireling)), default=0)
        self.result.trips.append(trip)
        return Trip()


def has_decision_or_find(game, seen):
    """Whether an answer tells of something found, or leaves a choice beyond going on and going home."""
    screen = Screen(seen.text, seen.labels)
    if screen.find(_OFFERS) or _FINDS.search(seen.text) or screen.has_trap_sign:
        return True
    card = present_card(game)
    exits = card.room.seen.exits if isinstance(card, PartyCard) and card.room else ()
    return sum(not (each.walked or each.came_by) for each in exits) > 1


def secrets_in(game, seen):
    """A referee's side in the journal, an unknown thing's true name, or anything left to a person."""
    faults = ["A secret was logged"] if decode_record(game.entry(seen.message.entry).outcome).secret else []
    things = (*haul_of(game).all_things, *(thing for each in roster_of(game) for thing in each.things))
    shown = " ".join([seen.text, *seen.labels])
    unknown = {each.name for each in things if not each.is_known} - {
        each.name for each in things if each.is_known
    }
    faults += (f"{name} was named in: {shown}" for name in unknown if name.partition(": ")[0] in shown)
    return faults + (
        [f"A person is needed in: {shown}"] if re.search(r"[Tt]he referee|Referee", shown) else []
    )


@asynccontextmanager
async def sitting_at(database, player, seed, log=lambda _: None):
    """Pictures are left undrawn, since neither player looks at them."""
    with patch.object(PartyCard, "pictured", lambda card, _: card):
        store = await Store.open(database, Bounds(10_000, 2**26))
        try:
            yield Sitting(store, player(), seed, log)
        finally:
            await store.close()


async def play_campaign(player, seed, trips, log=lambda _: None):
    with tempfile.TemporaryDirectory() as folder:
        async with sitting_at(Path(folder) / "simulated.db", player, seed, log) as sitting:
            return await sitting.play(trips)
