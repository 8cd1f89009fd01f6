"""What the referee and the players do at random. A subject that adds an action adds it to a list here."""

from msgspec.structs import fields, replace

from bot.engine.actions import action_for
from bot.engine.undo import Undo
from bot.play.atlas.hexes import SetHex
from bot.play.atlas.maps import ShowMap
from bot.play.campaign.log import ShowLog
from bot.play.campaign.parties import ChooseParty, ListParties
from bot.play.campaign.seat import ChangeSetting, ChoosePreset, StartCampaign
from bot.play.dungeon.editing import ClearRoom, LinkRooms, SetRoom
from bot.play.dungeon.moving import EnterDungeon, TakeStairs
from bot.play.dungeon.refilling import StockAgain
from bot.play.dungeon.rooms import EnterRoom, ShowRoom, SpendRoomPoints
from bot.play.dungeon.staying import Explore
from bot.play.encounters.actions import ApproachLair, CheckForEncounter
from bot.play.fight.attacks import MakeAttack
from bot.play.fight.damage import HitGroup
from bot.play.fight.effects import TypedDamage
from bot.play.fight.joining import AddToFight
from bot.play.fight.playing import PlayRound
from bot.play.fight.rounds import CallRound
from bot.play.fight.rulings import EditGroup
from bot.play.fight.saves import MakeSave
from bot.play.fight.views import ShowFight, group_labels
from bot.play.lairs.editing import AddLair, ClearLair, SetLair
from bot.play.lairs.showing import ShowLair
from bot.play.magic.casting import Cast
from bot.play.material.importing import CorrectMonsters, ImportTable
from bot.play.material.managing import RemoveTable, SetTable
from bot.play.material.viewing import ListTables, RollTable
from bot.play.morale import CheckMorale
from bot.play.party.characters import AddCharacter, ListCharacters, SetCharacter
from bot.play.party.going import Join
from bot.play.party.homecoming import AddToHaul, ShowHaul
from bot.play.party.lights import LightTorch
from bot.play.party.players import RollCharacter
from bot.play.party.resting import Rest
from bot.play.party.sheet import ListUses, ShowSheet
from bot.play.players.homeward import HeadHome
from bot.play.referee.seat import ShowSeat
from bot.play.referee.starting import Play
from bot.play.roll import Roll
from bot.play.situation.fights import EndFight
from bot.play.talk import OfferGift, QuestionCaptives, Talk
from bot.play.town.board import HearNews, OpenJobs, TakeJob
from bot.play.town.inn import OpenInn
from bot.play.town.sage import OpenSage
from bot.play.town.scribing import Scribe
from bot.play.town.shop import OpenShop
from bot.play.town.temple import OpenTemple
from bot.play.travel.moves import Travel
from bot.play.travel.party import SetParty
from bot.play.turning.attempts import TurnUndead, WardOff
from bot.play.turning.targets import TargetChoice
from bot.play.world.advance import AdvanceWorld, CatchUpWorld
from bot.play.world.jobs import MarkJob
from bot.play.world.records import JobMark
from bot.play.world.towns import RevealTown, VisitTown
from bot.rules import Coord
from tests.books.presses import NOT_PRESSED, SECRET_KINDS

KEPT_KINDS = {
    "orc",
    "ghoul",
    "skeleton",
    "kobold",
    "goblin",
    "hobgoblin",
    "wight",
    "wizard",
    "necromancer",
    "man-at-arms",
}
# What these come to may rightly turn on a secret: the party meets it, or is told of it.
DISCLOSING = (Travel, HeadHome, Play, Talk, OfferGift, QuestionCaptives, VisitTown, OpenJobs, TakeJob)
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
    HeadHome,
    Play,
    Rest,
    Scribe,
    StockAgain,
    VisitTown,
    OpenJobs,
    TakeJob,
)
GRUE = b"Name,HD,AC,ML,% in Lair,Turns as\ngrue,3,5,9,40,wight\n"

SPELLS = [
    "sleep",
    "charm person",
    "fire ball",
    "hold person",
    "cure light wounds",
    "bless",
    "light",
    "ESP",
    "knock",
]


FINDS = [
    f"unknown {name}" for name in ("sword +1", "potion of healing", "wand of fear", "scroll of two spells")
]

BOGGLE = b"Name,HD,AC,ML,% in Lair\nboggle,1,5,7,40\n"
OPENING = [
    StartCampaign(),
    ChangeSetting("people", "none"),
    SetHex("0304", "hills"),
    SetHex("0307", "open", place="village"),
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
    RevealTown(Coord(3, 7)),  # so that it has jobs before either twin has a secret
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
        (SetParty("0307"), 1),
        (VisitTown(Coord(3, 7)), 1.5),
        (MarkJob(JobMark(Coord(3, 7), pick.randint(1, 3)), done=pick.random() < 0.7), 0.5),
        (StockAgain(by_weeks=pick.random() < 0.5), 0.5),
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
        (PlayRound(initiative=pick.choice([None, 1, 6])), 4 if fight else 0),
        (SetCharacter(name=pick.choice(["Odo", "Tom"]), hit_points=pick.choice([0, 2, 30])), 1),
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
        (AddToHaul(pick.choice(["900 gp", "60 xp", "6 torches", *FINDS])), 1.5),
        (ChoosePreset(pick.choice(["B/X", "Blackmoor"])), 0.3),
        (ShowSheet("Ilse"), 0.5),
        (Undo(), 5),
    ]
    return pick.choices(*zip(*weighted, strict=True))[0]


def secret_step(pick, fight):
    kind = pick.choice(SECRET_KINDS)
    lurking = [each.id for each in (fight.hidden if fight else ()) if each.creature.name in SECRET_KINDS]
    group = pick.choice(lurking or [-1])  # 0 would be a plain /morale, which is no secret
    return pick.choice(
        [
            AddToFight(kind, pick.randint(1, 3), hidden=True),
            AddToFight(kind, pick.randint(1, 3), hidden=True),
            HitGroup(group, damage=pick.randint(1, 30)),
            CheckMorale(group, roll=12),
            CheckMorale("troll chief", score=9),
            # Not numbered next to a room in play, which would join them by a passage that anyone can see.
            SetRoom(room=pick.choice(["6", "7"]), monster=kind, level=1, new=True),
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
        AddCharacter(name="Wat", hireling=True, hit_points=3, armour=7): 1,
        RollCharacter(pick.choice(["cleric", "elf", "thief"]), "Ilse"): 2,
        ShowSheet(pick.choice(["", "Odo"])): 3,
        Cast(spell=pick.choice(SPELLS), target=pick.choice(["", "", "", "orcs", *SECRET_KINDS])): 6,
        AddCharacter(name="Mage", role="magic-user", level=5, hit_points=20, armour=9): 1,
        ListUses(): 2,
        OpenTemple(): 0.3,
        OpenSage(): 0.3,
        OpenShop(): 0.5,
        OpenInn(): 0.5,
        OpenJobs(): 1,
        HearNews(): 0.2,
        Play(): 2,
        Join(): 0.3,
        ShowSeat(): 0.2,
        MakeSave("death"): 0.3,
        ListCharacters(): 0.3,
        ShowHaul(): 0.3,
        ShowMap(): 1,
        Undo(): 5,
    }
    return pick.choices(list(weighted), list(weighted.values()))[0]


def without_own_numbers(request):
    """A request as the bot would take it."""
    trusts = action_for(request).trusts
    own = (each for each in fields(request) if isinstance(trusts, tuple) and each.name in trusts)
    return replace(request, **{each.name: each.default for each in own})
