"""People at a table who go by the words on their screens, and by nothing else."""

from collections import Counter

import pytest

from tests.simulated.players import Cautious, Screen

_MOST_PRESSES = 500


class Evening:
    """Counts what each person types and presses. A cautious player chooses the party's moves."""

    def __init__(self, table, *players):
        self.table, self.players, self.leader = table, list(players), Cautious()
        self.typed, self.pressed, self.labels = Counter(), Counter(), []
        self.card = self.seen = None
        self.refused = set()  # each player, and a button that they have found to be another's
        self.pause = 0  # seconds before each press
        self.told = ""  # all that the channel has been shown

    async def type(self, person, command, **options):
        self.typed[person] += 1
        return self._hear(await person(command, **options))

    async def press(self, person, label, said=None):
        self.pressed[person] += 1
        self.labels.append(label)
        await self.table.wait(self.pause)
        return self._hear(await person.press(said or self.card, label))

    def _hear(self, answer):
        for said in (*answer.earlier, answer):
            if not said.private:
                self.told += f"{said.text}\n"
                self.card = said if said.moves else self.card
        self.seen = answer
        return answer

    @property
    def is_fighting(self):
        return "Yet to act" in self.card or "Everyone has acted" in self.card

    async def lead_until(self, is_done):
        """The players take turns to make the party's moves, and each has their own try in a fight."""
        for _ in range(_MOST_PRESSES):
            if is_done():
                return
            await (self.fight_a_round() if self.is_fighting and self.players[1:] else self.lead())
        pytest.fail(f"The party got nowhere: {self.card}")

    async def lead(self):
        if self.seen is self.card:
            self.players.append(self.players.pop(0))
        screen = Screen(
            self.seen.text, [each for each in self.seen.moves if (self.players[0], each) not in self.refused]
        )
        label = self.seen.buttons[0] if " proposes" in screen else self.leader.choose(screen)
        assert label or self.seen is not self.card, f"A dead end: {self.card}"
        if label:
            answer = await self.press(self.players[0], label, self.seen)
            if answer.text.startswith("That is for a player"):
                self.refused.add((self.players[0], label))
        else:
            self.seen = self.card

    async def fight_a_round(self):
        for player in self.players:
            if self.is_fighting and (attack := Screen("", self.card.moves).find("All attack", "Attack")):
                answer = await self.press(player, attack)
                if answer.private and "Hold back" in answer.moves:
                    await self.press(player, "Hold back", answer)
        if self.is_fighting and self.pause and "Go on without them" in self.card.moves:
            await self.press(self.players[0], "Go on without them")
        self.seen = self.card
