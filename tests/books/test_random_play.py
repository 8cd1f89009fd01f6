"""A referee and two players do random things in a channel and a thread, in two campaigns at once."""

import os
import random
from collections import Counter

import pytest

from bot.engine.actions import load_if_any, load_request
from bot.engine.cards import present_card
from bot.engine.settings import AT_ONCE, BOT, PERSON, REVEAL
from bot.play.atlas.dungeons import ROOMS
from bot.play.campaign.seat import ChangeSetting
from bot.play.dungeon.moving import EnterDungeon
from bot.play.fight.joining import AddToFight
from bot.play.fight.state import current_fight
from bot.play.players import MakeMove
from bot.play.referee.starting import Play
from bot.play.situation.fights import EndFight, stored_fight
from bot.play.status import ShowStatus
from bot.store.database import Bounds, Store
from tests.books.invariants import (
    census,
    check_card_is_true,
    check_experience_was_earned,
    check_export_imports,
    check_moves_agree,
    check_nothing_secret_is_kept,
    check_views_agree,
)
from tests.books.presses import LIKELY_PRESSES, NOT_PRESSED, fill_in
from tests.books.steps import (
    DISCLOSING,
    KEPT_KINDS,
    OPENING,
    SETS_NUMBERS,
    players_step,
    referees_step,
    secret_step,
    without_own_numbers,
)
from tests.books.twins import PLAYERS, REFEREE, Campaign

STEPS = 150
SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", 6)))


class RandomPlay:
    def __init__(self, store, seed, table):
        self.reveal, self.has_bot = AT_ONCE if table == BOT else table, table == BOT
        self.pick, self.twins = random.Random(seed), (Campaign(store, 100), Campaign(store, 200))
        self.messages = []  # who has each, whether it is in the thread, and its two versions
        self.opening, self.born = [0, 0], ({}, {})
        self.done = Counter()
        self.checked = [None, None]

    async def open(self):
        for number, twin in enumerate(self.twins):
            for request in (*OPENING, ChangeSetting("reveal", self.reveal)):
                assert (await twin.ask(REFEREE, request)).text.startswith("**")
            self.opening[number] = census(twin.game(), KEPT_KINDS)

    async def change_hands(self):
        """Now and then the bot hands back, so that a person can add monsters and secrets.

        It soon has it again.
        """
        is_bots = self.twins[0].game().bot_referees
        if self.pick.random() < (0.04 if is_bots else 0.3):
            await self.both(REFEREE, False, [ChangeSetting("referee", PERSON if is_bots else BOT)] * 2, True)
            for user in () if is_bots else PLAYERS:
                await self.both(user, False, [Play()] * 2, True, discloses=True)

    async def step(self):
        pick = self.pick
        for twin in self.twins:
            twin.now += 10
        if self.has_bot:
            await self.change_hands()
        is_bots = self.twins[0].game().bot_referees
        in_thread, user = (
            pick.random() < (0.05 if is_bots else 0.25),
            pick.choice([REFEREE, REFEREE, REFEREE, *PLAYERS]),
        )
        if self.reveal == AT_ONCE and pick.random() < (0.8 if is_bots else 0.3):
            user = pick.choice(PLAYERS)
        pressable = [each for each in self.messages if each[0] in self.readers(user)][-4:]
        if pick.random() < 0.12:
            request = secret_step(pick, stored_fight(self.twins[1].game(in_thread)))
            if not (self.has_bot and isinstance(request, AddToFight)):  # the bot would bring them into sight
                await self.ask(1, REFEREE, request, isinstance(request, SETS_NUMBERS), in_thread=in_thread)
        elif pressable and pick.random() < (0.65 if user == REFEREE or self.reveal == AT_ONCE else 0.25):
            _, in_thread, answers = pressable[-1] if pick.random() < 0.6 else pick.choice(pressable)
            await self.press(user, in_thread, answers)
        else:
            fight = current_fight(self.twins[0].game(in_thread))
            request = referees_step(pick, fight) if user == REFEREE else players_step(pick)
            request = without_own_numbers(request) if is_bots and pick.random() < 0.8 else request
            sets_numbers, discloses = isinstance(request, SETS_NUMBERS), isinstance(request, DISCLOSING)
            await self.both(user, in_thread, [request, request], sets_numbers, discloses=discloses)
        await self.check()

    def readers(self, user):
        """Whose messages someone presses: their own, or with None the channel's."""
        return (user, None) if self.reveal == AT_ONCE else (REFEREE if user == REFEREE else None,)

    async def press(self, user, in_thread, answers):
        labels = [
            label
            for label in answers[0].labels
            if label in answers[1].labels and not NOT_PRESSED.search(label)
        ]
        likely = [label for label in labels if label.startswith(LIKELY_PRESSES)]
        if labels:
            label = self.pick.choice(labels + likely * 4)
            button = next(each for each in answers[0].message.reply.buttons if each.label == label)
            typed = fill_in(self.pick, button)
            request = load_request(button.request)
            request = (load_if_any(request.then) or request) if isinstance(request, EndFight) else request
            request = load_request(request.move) if isinstance(request, MakeMove) else request
            sets_numbers = label == "Reroll" or isinstance(request, SETS_NUMBERS)
            sets_numbers |= self.has_bot and isinstance(request, EnterDungeon)  # which the bot restocks
            pressed = [each.press(label, **typed) for each in answers]
            await self.both(user, in_thread, pressed, sets_numbers, discloses=isinstance(request, DISCLOSING))

    async def both(self, user, in_thread, asked, sets_numbers, *, discloses=False):
        how = {"in_thread": in_thread, "seed": self.pick.random()}
        pairs = list(zip(self.twins, asked, strict=True))
        if user == REFEREE or discloses:
            # Where the secrets give another answer, the twins would no longer be playing the same game.
            tried = [await twin.ask(user, each, rehearse=True, **how) for twin, each in pairs]
            if (
                len(
                    {
                        each.shared[0] if each.is_public or discloses else each.text.partition("\n")[0]
                        for each in tried
                    }
                )
                > 1
            ):
                return
        card, scene = present_card(game := self.twins[0].game(in_thread)), game.scene
        asked_after = game.caller.id  # an earlier entry is one that the log has brought back
        answers = [
            await self.ask(number, user, each, sets_numbers, **how) for number, each in enumerate(asked)
        ]
        if user != REFEREE or answers[0].is_public:
            assert answers[0].shared == answers[1].shared, asked
        if answers[0].is_public and (game := self.twins[0].game(in_thread)).scene == scene:
            check_card_is_true(game, answers[0], card)
        is_new = answers[0].message and answers[0].message.entry > asked_after
        if is_new and self.twins[0].game().bot_referees and user != REFEREE:
            check_nothing_secret_is_kept(self.twins[0].game(), answers[0].message.entry)
        if answers[0].labels and answers[1].labels:
            self.messages.append((None if answers[0].is_public else user, in_thread, answers))
            if {"Undo it", "Bring them here"} & set(answers[0].labels) and self.pick.random() < 0.8:
                await self.press(user, in_thread, answers)
        self.done.update(
            word
            for word in ("Undone", "Recorded", "flee", "destroys", "kills", "You see", "Round")
            if word in answers[0].text
        )

    async def ask(self, number, user, asked, sets_numbers, **how):
        rooms = self.twins[number].game().count(ROOMS.at())
        answer = await self.twins[number].ask(user, asked, **how)
        has_rolled_a_site = self.twins[number].game().count(ROOMS.at()) > rooms
        if (sets_numbers or has_rolled_a_site) and answer.message:
            born = census(self.twins[number].game(), KEPT_KINDS) - self.expected_census(number)
            self.born[number][answer.message.entry] = born
        return answer

    def expected_census(self, number):
        reader = self.twins[number].store.reader
        born = (
            count for entry, count in self.born[number].items() if count and not reader.entry(entry).undone
        )
        return self.opening[number] + sum(born)

    async def check(self):
        """Many steps are refused or only look, and what has not changed need not be checked again."""
        before, self.checked = self.checked, [twin.stored() for twin in self.twins]
        for number, twin in enumerate(self.twins):
            game = twin.game()
            assert census(game, KEPT_KINDS) == self.expected_census(number)
            if self.checked[number] != before[number]:
                check_views_agree(game)
                check_experience_was_earned(game)
                check_export_imports(game, twin.documents())
        for in_thread in (False, True) if self.checked != before else ():
            one, other = [
                await twin.ask(PLAYERS[0], ShowStatus(), in_thread=in_thread) for twin in self.twins
            ]
            assert one.shared == other.shared
            await check_moves_agree(self.twins[1], in_thread)


@pytest.mark.parametrize("table", [*REVEAL.values, BOT])
@pytest.mark.parametrize("seed", SEEDS)
async def test_the_books_balance_and_players_learn_nothing_of_the_secrets(tmp_path, seed, table):
    store = await Store.open(tmp_path / "twins.db", Bounds(10_000, 2**26))
    try:
        play = RandomPlay(store, seed, table)
        await play.open()
        for _ in range(STEPS):
            await play.step()
    finally:
        await store.close()
    assert play.done, "nothing of note happened, so nothing was tested"
