"""Rows as referees word them. Each line is the row, its creature and its number; every die shows 2."""

from copy import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.rules.bestiary import BESTIARY
from bot.rules.dice import Dice
from bot.rules.material.creatures_in_text import find_creatures
from bot.rules.material.own_tables import OwnRow, OwnTable, TableRoller

MET = """
Lycanthrope, werebear | werebear
Lycanthrope (weretiger) | weretiger
Lycanthrope: Werewolf (1d6) | werewolf 2
Lycanthropes, wereboars x3 | wereboar 3
Lycanthrope | lycanthrope
Men, bandits (3d10) | bandit 6
Men (brigands) 3d10 | brigand 6
Men - nomads | nomad
Man, berserker | berserker
Men | man
Men (3d10) | man 6
Men-at-arms (2d6) | man-at-arms 4
Giant, hill | hill giant
Giants, frost (1d4) | frost giant 2
Giant (stone) | stone giant
Giant, fire giant | fire giant
Giant | giant
Giant, rat | giant rat
Dragon, red | red dragon
Dragon (green) | green dragon
Dragon - blue | blue dragon
Dragon, gold (1) | golden dragon 1
Dragon, asleep | dragon
Elemental, air | air elemental
Rat, giant (3d6) | giant rat 6
Rats, giant | giant rat
Crab, giant | giant crab
Crab (giant) | giant crab
Ape, white | white ape
Horse, light | light horse
Ooze, grey | gray ooze
Cat, lion | lion
Animal: wolf (2d6) | wolf 4
Undead - ghouls | ghoul
Humanoid (gnolls) | gnoll
Goblins x2d4 | goblin 4
Goblins x 2d4 | goblin 4
Goblins ×7 | goblin 7
Goblins x7 with spears | goblin 7
Goblins 2d4 | goblin 4
Goblins: 2d4 | goblin 4
Goblins - 2d4 | goblin 4
Goblins, 2d4 | goblin 4
Goblins [2d4] | goblin 4
Goblins (2d4) arguing over a boot | goblin 4
Goblins (2d4, hungry) | goblin 4
Goblins (No. 5) | goblin 5
Goblins (NA: 2d4) | goblin 4
Goblins (2d4 appearing) | goblin 4
Goblins, hungry (2d4) | goblin 4
Goblins hiding in the reeds (2d4) | goblin 4
Goblin 1d8 (6d10) | goblin 2
Goblin (HD 1-1, AC 6) | goblin
Goblins (see page 12) | goblin
Goblins, 30 yards off | goblin
Goblins with prisoners (3) | goblin
Goblin · Number: 2d4 | goblin 4
Goblin · 2d4 | goblin 4
2d4 · Goblins | goblin 4
2d4 · Monster: Goblin | goblin 4
Dusk · Encounter: Goblins · No.: 5 | goblin 5
Orc · HD: 1 · AC: 6 | orc
3x orcs | orc 3
3 x Orc | orc 3
(2d4) orcs | orc 4
1d4+1 orcs | orc 3
2-12 orcs | orc 4
2 to 12 orcs | orc 4
1 or 2 trolls | troll 2
1,000 orcs | orc 1000
３ｄ６ ｏｒｃｓ | orc 6
**Orcs** (2d4) | orc 4
2d4 **orcs** | orc 4
_Ogre_ | ogre
[[Goblin]] (3) | goblin 3
2d4 [Goblins](goblin.md) | goblin 4
ORCS! | orc
A band of orcs | orc
A small band of 2d6 orcs | orc 4
Pack of wolves (3d6) | wolf 6
A hunting party of elves | elf
A war party of twelve gnolls | gnoll 12
A pride of lions, dozing | lion
A nest of giant ants | giant ant
A family of owlbears | owlbear
A camp of 3d10 bandits | bandit 6
Two bands of 6 orcs | orc
A handful of kobolds | kobold
Three trolls | troll 3
One ogre | ogre 1
Twenty orcs on the march | orc 20
A dozen skeletons | skeleton 12
Half a dozen zombies | zombie 6
Two dozen kobolds | kobold 24
A score of bandits | bandit 20
A pair of griffons | griffon 2
A mated pair of wyverns | wyvern 2
A lone wolf | wolf 1
Solitary minotaur | minotaur 1
A few goblins | goblin
Several ghouls | ghoul
Some very drunk dwarves | dwarf
About 30 nomads | nomad 30
Up to 4 wights | wight 4
1d6 hungry wolves | wolf 2
2d4 lean, mangy wolves | wolf 4
3 tired and wounded orcs | orc 3
A wounded manticore | manticore 1
An old troll under a bridge | troll 1
A young red dragon | red dragon 1
Sleeping ogre | ogre
Wandering zombies | zombie
2d6 heavily armed hobgoblins | hobgoblin 4
2d6 goblin scouts | goblin 4
1d4 orc archers in the trees | orc 2
2d4 goblin wolf riders | goblin 4
Six skeleton warriors | skeleton 6
A kobold shaman | kobold 1
A bandit chief and 6 men | bandit 1
Orc patrol | orc
An orc war party | orc
A goblin raiding party (3d6) | goblin 6
2 orc patrols | orc
A wolf pack | wolf
Bandit camp | bandit
Bandit ambush! | bandit
3 dwarf miners | dwarf 3
Green dragon overhead | green dragon
A roc circling overhead | roc 1
Wyvern flying south | wyvern
An ogre eating mutton | ogre 1
An ogre, asleep | ogre 1
Ogre, asleep | ogre
Ogre (wounded) | ogre
Ogre with a toothache | ogre
Troll demands a toll | troll
Troll, wants a toll | troll
Troll: guards the only bridge | troll
A troll guards the ford | troll 1
A giant throws rocks | giant 1
A hill giant herding sheep | hill giant 1
A unicorn drinking from a pool | unicorn 1
A vampire disguised as a pedlar | vampire 1
A basilisk among its statues | basilisk 1
The necromancer and his servants | necromancer 1
The trolls | troll
Gnolls looting a wagon | gnoll
Ghouls gnawing on bones | ghoul
3 ghouls eating a dead horse | ghoul 3
Orcs following tracks | orc
7 wolves, starving | wolf 7
5 orcs, spears and shields | orc 5
5 orcs led by an ogre | orc 5
4 goblins riding 4 wolves | goblin 4
Orcs, no leader | orc
Green slime on the ceiling | green slime
Yellow mould | yellow mold
2d4 halflings | hobbit 4
A treant | ent 1
Evil high priest | evil high priest
A dragon turtle | dragon turtle 1
Ambush! 2d6 goblins | goblin 4
Ambush: bandits | bandit
At the ford, 3 trolls | troll 3
In the reeds 2 crocodiles wait | crocodile 2
A ruined tower with 2d4 gnolls | gnoll 4
A bridge guarded by a troll | troll 1
A barrow haunted by wights | wight
A pedlar chased by 1d6 wolves | wolf 2
A dead horse being eaten by 3 ghouls | ghoul 3
An abandoned mill, home to 2d4 giant rats | giant rat 4
A hollow log hides 3 giant centipedes | giant centipede 3
You see 4 centaurs | centaur 4
There are five pixies in the hedge | pixie 5
Fog rolls in. A wraith drifts out of it | wraith 1
A dead mule; 3 ghouls feed on it | ghoul 3
A goblin named Snik | goblin 1
A giant, asleep | giant 1
Ogre w/ 2d4 goblins | ogre
Wizard, level 5 | wizard
- 3 orcs | orc 3
1-4 6 ogres | ogre 6
1d6 laughing gnolls | gnoll 2
Three squabbling kobolds | kobold 3
2d4 goblin hunters | goblin 4
An ogre says that 3 trolls took his club | ogre 1
Troll, says the bridge is his | troll
A pedlar warns of rain. 3 orcs follow him | orc 3
Toll booth (2d4 bandits) | bandit 4
"""

NOT_MET = """
Giant, frog; Giant frog; Frog, giant; Frog, giant (1d4); Frogs, giant; Giant (cyclops); Giant, storm
Giant - two-headed; Wolf, dire; Wolves, dire (1d4); Wolf (winter); 1d4 dire wolves; 3 wolves (dire)
A dire wolf; Winter wolves; Lycanthrope, werenewt; Lycanthropes (bog swine); Men, merchants; Men (pilgrims)
Man, tinker; Dragon, brass; Dragon, sea; Dragons (shadow); Beetle, tar; Beetle, ink; Spider, moon
Spider, black dowager; Snake, ash adder; Snake, spitting krait; Lizard, skink; Toad men; 2d4 toad men
Elemental, ice; Troll, sea; Elf, dark; Ogre mage; Golem, wax; Sea trolls; Half-orcs; 2 half-ogres
Marsh lion; Sea lions; Ant lion; Vampire bats; Wolf spiders; Orc tracks; Fresh orc tracks
Tracks of 2d6 orcs; Tracks: 5 orcs; Tracks (wolves); Wolves (tracks only); Wolf spoor; Signs of goblins
Signs of a band of orcs; Troll dung; Giant footprints; A giant footprint; Owlbear droppings
A statue of a dragon; Statue, dragon; Dragon statue; 3 statues of elves; A stone lion; Two stone lions
A gargoyle carved in the lintel; A dragon, painted on the wall; A mural with 3 dragons; A stuffed owlbear
A dead troll; 3 dead orcs; Troll, dead; Orcs (dead); 3 orcs lie dead; An ogre, long dead; An ogre lying dead
2d6 goblins, all slain; A petrified dwarf; A dwarf turned to stone; The corpses of 4 bandits
Bodies of 1d6 elves; A wolf killed by arrows; A pedlar killed by 3 orcs; A farm burnt by orcs
A grave with 2 skeletons; Dragon bones; Dragon skeleton; A giant skeleton; The skeleton of a horse
Skeletons of cattle; 3 orc skulls; A griffon egg; 2 roc eggs; A wolf pelt; Troll blood, 3 vials
A unicorn horn; Spider webs; A snake skin; Goblin-made arrows; 20 goblin arrows; An orc-hewn stair
Elf boots; Dwarf ale; Pixie dust; A pirate flag; Giant mushrooms; 1d6 giant mushrooms; A giant oak
A giant glowing mushroom; Giant floating eye; A giant nest; Giant bats; 1d4 giant hawks; A giant horned owl
A dragon-shaped cloud; A dragon shaped rock; Giant building; A goblin cooking pot; An orc burial mound
Goblin writing on a wall; A dwarf carving; Goblin graffiti; A dragon's hoard, unguarded; The ogre's club
An orcs' midden; A wizard's tower; Troll Bridge; The Green Dragon Inn; Tavern: The Green Dragon
Inn, the Red Dragon; Lord of the manor; Men of the watch; Rumours of a vampire
A rumour: 3 trolls hold the pass; A map to a dragon; An illusion of 3 ogres; A knight hunting a dragon
3 dragon hunters; Dragon cultists; Dragon warriors; 2 troll slayers; A rat catcher
A farmer looking for 3 mules; A merchant with 2 mules; A boy who cries wolf; A child afraid of goblins
An old man; A man selling pies; 3 men mending nets; A man with a cart; No orcs today; 0 orcs
2-in-6 chance of 3 orcs; Orcs were here; 5 orcs passed this way; Goblins have left their mark
An abandoned orc camp; Orc camp, abandoned; An empty lair of wolves; Goblin camp (deserted)
Wolf howls, far off; A toy dragon; A tiny lizard; A swarm of ants; Zombie ogres; Ogre zombies
A ghost of a hero; Orc · Kind: tracks; A fallen tree; Nothing; Heavy rain; A pit (2d6 damage); Roll twice
A giant, moss-covered boulder; A giant and ancient oak; Giant, ancient tree; Shield with 3 lions
Banner: three lions; Orcs burned this farm; Dwarves built this bridge; Dragon sighting; Dragon engraving
Spider webbing across the path; Lizard, frilly
1d4 giant flies; Giant blocks of ice; A giant king cobra; An orc patrol route; A goblin home
Chess set with 2 dragons; 3 goblins, long since dead; A dragon, or so they say
The trolls are coming, says a pedlar; "Orcs are near!" cries a boy; 5 ogres hold the ford, a monk claims
A pedlar says there are 3 trolls in the pass; Wolves in the hills, according to a shepherd
2 vampire hunters; 4 troll hunters; 3 rotting orcs
"""


def rolled(row, bestiary):
    dice = Dice(lambda sides: min(2, sides))
    table = OwnTable(name="test", dice="1d1", rows=(OwnRow(1, 1, (row,)),))
    return find_creatures(TableRoller(dice, {}.get).on(table), bestiary, dice)


def met(row, bestiary):
    _, creature, count = rolled(row, bestiary)
    return creature and f"{creature.name} {count or ''}".strip()


def test_a_creature_is_found_however_it_is_worded(book):
    rows = dict(line.split(" | ") for line in MET.strip().splitlines())
    assert {row: found for row in rows if (found := met(row, book[BESTIARY])) != rows[row]} == {}


def test_a_creature_that_is_not_there_is_never_found(book):
    rows = NOT_MET.strip().replace("\n", "; ").split("; ")
    assert {row: found for row in rows if (found := met(row, book[BESTIARY]))} == {}


def test_every_creature_is_found_by_each_of_its_names(book):
    for name, creature in book[BESTIARY].by_any_name.items():
        assert met(f"{name} (3)", book[BESTIARY]) == met(f"3 {name}", book[BESTIARY]) == f"{creature.name} 3"


@pytest.mark.parametrize(
    ("name", "row", "count"),
    [
        ("Dire Wolf", "Wolf, dire", None),
        ("Giant Frog", "Giant, frog (1d4)", 2),
        ("Bear (cave)", "2 Bear (cave)", 2),
        ("Old Troll", "An old troll", 1),
        ("Dead King", "The Dead King", 1),
        ("Three Sisters", "Three Sisters", None),
        ("The Lurker", "The Lurker", None),
        ("Wild Boar", "3 hungry wild boars", 3),
        ("Merchant", "Men, merchants (3)", 3),
    ],
)
def test_a_referees_own_creature_comes_before_a_shorter_name(book, name, row, count):
    bestiary = copy(book[BESTIARY])
    own = replace(book[BESTIARY]["orc"], name=name)
    bestiary.by_any_name = book[BESTIARY].by_any_name | {name.lower(): own, own.many.lower(): own}
    assert rolled(row, bestiary)[1:] == (own, count)


def test_a_number_that_is_rolled_here_is_written_into_the_row(book):
    assert rolled("**Goblins** x2d4, singing", book[BESTIARY])[0] == "**Goblins** x4, singing"


PIECES = (
    "a |the |3 |2d6|d0|-|x|orc|orcs|men|giant|band of |hungry |dead |two | |, |(|)|: | · |with |İ|ſix |\n"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map("".join))
def test_any_row_gives_a_creature_with_a_fit_number_or_none(book, row):
    text, creature, count = find_creatures(row, book[BESTIARY], Dice(lambda sides: sides))
    assert count is None or (creature and count > 0)
    assert creature or text == row
