"""A referee and two players do random things in a channel and a thread, in two campaigns at once.

A subject that adds an action adds it to one of the three lists of steps here.
"""

import os
import random
import re
from collections import Counter

import pytest

from bot.engine.actions import load_if_any, load_request
from bot.engine.undo import Undo
from bot.play.atlas.hexes import SetHex
from bot.play.atlas.maps import ShowMap
from bot.play.campaign.log import ShowLog
from bot.play.campaign.parties import ChooseParty, ListParties
from bot.play.campaign.seat import ChangeSetting, StartCampaign
from bot.play.dungeon.editing import ClearRoom, LinkRooms, SetRoom
from bot.play.dungeon.moving import EnterDungeon, TakeStairs
from bot.play.dungeon.rooms import EnterRoom, ShowRoom, SpendRoomPoints
from bot.play.dungeon.staying import Explore
from bot.play.encounters.actions import ApproachLair, CheckForEncounter
from bot.play.fight.attacks import MakeAttack, MakeSave
from bot.play.fight.damage import HitGroup
from bot.play.fight.effects import TypedDamage
from bot.play.fight.joining import AddToFight
from bot.play.fight.rounds import CallRound
from bot.play.fight.rulings import EditGroup
from bot.play.fight.state import current_fight
from bot.play.fight.views import ShowFight, group_labels
from bot.play.lairs.editing import AddLair, ClearLair, SetLair
from bot.play.lairs.showing import ShowLair
from bot.play.material.importing import CorrectMonsters, ImportTable
from bot.play.material.managing import RemoveTable, SetTable
from bot.play.material.viewing import ListTables, RollTable
from bot.play.morale import CheckMorale
from bot.play.party.characters import AddCharacter, ListCharacters
from bot.play.party.homecoming import AddToHaul, Rest, ShowHaul
from bot.play.party.supplies import LightTorch
from bot.play.roll import Roll
from bot.play.situation.fights import EndFight, stored_fight
from bot.play.status import ShowStatus
from bot.play.travel.moves import Travel
from bot.play.travel.party import SetParty
from bot.play.turning.attempts import TurnUndead, WardOff
from bot.play.turning.targets import TargetChoice
from bot.play.world.advance import AdvanceWorld, CatchUpWorld
from bot.store.database import Bounds, Store
from tests.books.invariants import census, check_export_imports, check_moves_agree, check_views_agree
from tests.books.twins import PLAYERS, REFEREE, Campaign

STEPS = 150
SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", 6)))
KEPT_KINDS = {"orc", "ghoul", "skeleton", "kobold", "goblin", "hobgoblin", "wight", "wizard", "man-at-arms"}
SECRET_KINDS = ["vampire", "troll", "grue"]
# A player may name a secret kind, and the same label would then mean another group in each twin.
NOT_PRESSED = re.compile("|".join(["Referee", *SECRET_KINDS]), re.IGNORECASE)
LIKELY_PRESSES = (
    "Start fight",
    "Reveal",
    "Bring",
    "Undo it",
    "Kill one",
    "Record",
    "They",
    "Turn",
    "Monsters",
    "Apply",
    "Attack",
    "Reinf",
    "Go on",
    "Door to",
    "Force",
    "Loot",
    "End fight",
)
# These say how many creatures there are, so the census may change with them.
SETS_NUMBERS = (
    TakeStairs,
    EnterRoom,
    SpendRoomPoints,
    SetRoom,
    ClearRoom,
    SetLair,
    ClearLair,
    AdvanceWorld,
    CatchUpWorld,
    CheckForEncounter,
    Travel,
    Rest,
)
GRUE = b"Name,HD,AC,ML,% in Lair,Turns as\ngrue,3,5,9,40,wight\n"
BOGGLE = b"Name,HD,AC,ML,% in Lair\nboggle,1,5,7,40\n"

OPENING = [
    StartCampaign(),
    ChangeSetting("people", "none"),
    SetHex("0304", "hills"),
    SetParty("0304", speed=12),
    AddLair("goblin", "0304", 45),
    AddLair("wight", "0304", 6),
    AddLair("wizard", "0304", 1),
    SetRoom(room="1", monster="6 orcs, 2 kobolds", treasure="A crown", new=True),
    SetRoom(room="2", monster="5 ghouls", new=True),
    SetRoom(room="3", monster="8 skeletons", new=True),
    SetRoom(room="4", note="Bare", new=True),
    LinkRooms(room="1", to="2, 4"),
    ImportTable(b"1-3 2 gnolls\n4-6 A raven\n", "omens.txt"),
    ImportTable(b"1-6 2 gnolls\n", "halls.txt"),  # wanderers, who are of no kind that the census counts
    SetTable("halls", level=1),
]


def referees_step(pick, fight):
    room, lair = pick.choice("1234"), f"0304/{pick.randint(1, 3)}"
    labels = group_labels(fight.present).values() if fight else ()
    group = pick.choice([label for label in labels if not NOT_PRESSED.search(label)] or ["orcs"])
    weighted = [
        (ShowRoom(room=room), 8),
        (EnterRoom(room=room), 2),
        (EnterDungeon(), 5),
        (Explore(turns=pick.randint(1, 3)), 1.5),
        (Travel("camp"), 0.7),
        (SetParty("0304", rations=pick.randint(0, 9)), 0.5),
        (CatchUpWorld(), 0.3),
        (ApproachLair(lair), 5),
        (ShowLair(lair), 1),
        (CheckForEncounter("0304", monster=pick.choice(["goblin", "wight"])), 2),
        (CheckForEncounter("0304", "city", monster="zombie"), 1),
        (
            AddToFight(
                pick.choice(["zombie", "gnoll"]), pick.randint(1, 6), pick.choice(["", "", "pale figures"])
            ),
            2,
        ),
        (HitGroup(group, kills=pick.randint(1, 4)), 3 if fight else 0),
        (HitGroup(group, damage=pick.randint(1, 3)), 3 if fight else 0),
        (EditGroup(group, number=pick.randint(0, 7)), 2),
        (EditGroup(group, score=pick.randint(3, 11), cornered=pick.random() < 0.3), 1),
        (CheckMorale(group, roll=pick.choice([2, 12])), 2),
        (ShowFight(), 3 if fight else 0),
        (CallRound(), 3),
        (
            TypedDamage(
                None, group, pick.choice(["", "2d6", "-2"]), "", "spells", pick.choice(["", "asleep 2"])
            ),
            1,
        ),
        (EndFight(), 2),
        (SetRoom(room=room, count=pick.randint(1, 9)), 1),
        (SetRoom(room=room, monster=pick.choice(["3 orcs", "4 ghouls", "2 boggles"])), 1),
        (ClearRoom(room=room), 0.3),
        (SetLair(lair, population=pick.randint(1, 30)), 1),
        (ClearLair(lair), 0.3),
        (AdvanceWorld(pick.choice([1, 2, 30])), 0.5),
        (ImportTable(BOGGLE, "beasts.csv"), 0.7),
        (CorrectMonsters(f"boggle / AC: {pick.randint(2, 9)}"), 0.5),
        (RemoveTable(monster="boggle"), 0.7),
        (SetTable("omens", terrain="desert", serves=pick.random() < 0.6), 0.7),
        (RemoveTable("omens"), 0.2),
        (RollTable("omens"), 0.5),
        (ChooseParty(pick.choice(["Hawks", "Hawks", "Main party"]), new=True), 3),
        (ListParties(), 0.7),
        (ShowHaul(), 1),
        (AddToHaul("900 gp"), 0.5),
        (Undo(), 5),
    ]
    return pick.choices(*zip(*weighted, strict=True))[0]


def secret_step(pick, fight):
    kind = pick.choice(SECRET_KINDS)
    lurking = [each.id for each in (fight.hidden if fight else ()) if each.creature.name in SECRET_KINDS]
    group = pick.choice(lurking or [0])
    return pick.choice(
        [
            AddToFight(kind, pick.randint(1, 3), hidden=True),
            AddToFight(kind, pick.randint(1, 3), hidden=True),
            HitGroup(group, damage=pick.randint(1, 30)),
            CheckMorale(group, roll=12),
            CheckMorale("troll chief", score=9),
            SetRoom(room=pick.choice(["0", "5"]), monster=kind, level=1, new=True),
            AddLair("troll", pick.choice(["0304", "0305"])),
            ImportTable(GRUE, "beasts.csv"),
            CorrectMonsters("grue / attacks: 2 claws (1d4 + poison)"),
            ImportTable(b"1-6 A black dog\n", "secrets.txt"),
        ]
    )


def players_step(pick):
    undead = pick.choice([*[""] * 20, "ghoul", "skeleton", "wight", "zombie", "pale figures", *SECRET_KINDS])
    who = pick.choice(["", "orcs", "ghouls", "Tom", "troll chief", *SECRET_KINDS])
    weighted = {
        TurnUndead(TargetChoice(undead, pick.choice([None, None, 3])), pick.randint(3, 6)): 10,
        WardOff(TargetChoice(undead), "garlic"): 1,
        CheckMorale(
            who, None if "chief" in who else pick.choice([None, 2, 8]), roll=pick.choice([None, 12])
        ): 3,
        LightTorch(kind=pick.choice(["torch", "lantern"])): 1,
        Roll("d6"): 1,
        RollTable("secrets"): 0.3,
        ListTables(): 0.3,
        ShowLog(): 0.5,
        AddCharacter(name=pick.choice(["Odo", "Tom"]), role="cleric", level=4, hit_points=30, armour=4): 2,
        MakeAttack(pick.choice([*[""] * 9, "orcs", *SECRET_KINDS]), weapon="magic"): 8,
        MakeSave("death"): 0.3,
        ListCharacters(): 0.3,
        ShowHaul(): 0.3,
        ShowMap(): 1,
        Undo(): 5,
    }
    return pick.choices(list(weighted), list(weighted.values()))[0]


def fill_in(pick, button):
    kinds = [each.creature for each in getattr(load_request(button.request), "foes", ())]
    counts = ["", "", "", "", "1", "all", *(f"{count} {kind}" for kind in kinds for count in (1, 2, "all"))]
    texts = {
        "looted": ["", "yes"],
        "damage": ["1", "2", "9"],
        "which": [""],
        "name": ["Owls"],
        "save": [""],
        "condition": [""],
    }
    fields = button.form.fields if button.form else ()
    return {each.name: each.text or pick.choice(texts.get(each.name, counts)) for each in fields}


class Play:
    def __init__(self, store, seed):
        self.pick, self.twins = random.Random(seed), (Campaign(store, 100), Campaign(store, 200))
        self.messages = []  # who has each, whether it is in the thread, and its two versions
        self.opening, self.born = [0, 0], ({}, {})
        self.done = Counter()

    async def open(self):
        for number, twin in enumerate(self.twins):
            for request in OPENING:
                assert (await twin.ask(REFEREE, request)).text.startswith("**")
            self.opening[number] = census(twin.game(), KEPT_KINDS)

    async def step(self):
        pick = self.pick
        for twin in self.twins:
            twin.now += 10
        in_thread, user = pick.random() < 0.25, pick.choice([REFEREE, REFEREE, REFEREE, *PLAYERS])
        pressable = [each for each in self.messages if each[0] == (REFEREE if user == REFEREE else None)][-4:]
        if pick.random() < 0.12:
            request = secret_step(pick, stored_fight(self.twins[1].game(in_thread)))
            await self.ask(1, REFEREE, request, isinstance(request, SETS_NUMBERS), in_thread=in_thread)
        elif pressable and pick.random() < (0.65 if user == REFEREE else 0.25):
            _, in_thread, answers = pressable[-1] if pick.random() < 0.6 else pick.choice(pressable)
            await self.press(user, in_thread, answers)
        else:
            fight = current_fight(self.twins[0].game(in_thread))
            request = referees_step(pick, fight) if user == REFEREE else players_step(pick)
            await self.both(user, in_thread, [request, request], isinstance(request, SETS_NUMBERS))
        await self.check()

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
            sets_numbers = label == "Reroll" or isinstance(request, SETS_NUMBERS)
            await self.both(user, in_thread, [each.press(label, **typed) for each in answers], sets_numbers)

    async def both(self, user, in_thread, asked, sets_numbers):
        how = {"in_thread": in_thread, "seed": self.pick.random()}
        pairs = list(zip(self.twins, asked, strict=True))
        if user == REFEREE:
            # Where the secrets give the referee another answer, they would not be playing the same game.
            tried = [await twin.ask(user, each, rehearse=True, **how) for twin, each in pairs]
            if len({each.text if each.is_public else each.text.partition("\n")[0] for each in tried}) > 1:
                return
        answers = [
            await self.ask(number, user, each, sets_numbers, **how) for number, each in enumerate(asked)
        ]
        if user != REFEREE or answers[0].is_public:
            assert (answers[0].text, answers[0].labels) == (answers[1].text, answers[1].labels), asked
        if answers[0].labels and answers[1].labels:
            self.messages.append((None if answers[0].is_public else user, in_thread, answers))
            if {"Undo it", "Bring them here"} & set(answers[0].labels) and self.pick.random() < 0.8:
                await self.press(user, in_thread, answers)
        self.done.update(
            word for word in ("Undone", "Recorded", "flee", "destroys", "kills") if word in answers[0].text
        )

    async def ask(self, number, user, asked, sets_numbers, **how):
        answer = await self.twins[number].ask(user, asked, **how)
        if sets_numbers and answer.message:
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
        for number, twin in enumerate(self.twins):
            game = twin.game()
            assert census(game, KEPT_KINDS) == self.expected_census(number)
            check_views_agree(game)
            check_export_imports(game, twin.documents())
        for in_thread in (False, True):
            one, other = [
                await twin.ask(PLAYERS[0], ShowStatus(), in_thread=in_thread) for twin in self.twins
            ]
            assert one.text == other.text
            await check_moves_agree(self.twins[1], in_thread)


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_books_balance_and_players_learn_nothing_of_the_secrets(tmp_path, seed):
    store = await Store.open(tmp_path / "twins.db", Bounds(10_000, 2**26))
    try:
        play = Play(store, seed)
        await play.open()
        for _ in range(STEPS):
            await play.step()
    finally:
        await store.close()
    assert play.done, "nothing of note happened, so nothing was tested"
