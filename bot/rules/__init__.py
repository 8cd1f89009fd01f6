"""The rules, as pure functions of their inputs, the tables and the dice."""

from bot.rules.bestiary import (
    BESTIARY,
    Bestiary,
    Creature,
    CreatureKind,
    HitDice,
    MoraleScore,
    broad_kind,
    has_moods,
    pick_variety,
    read_hit_dice,
)
from bot.rules.dice import Dice, Throw, chance_at_least, read_chance, steady_dice
from bot.rules.errors import Refusal
from bot.rules.grid import DIRECTIONS, Coord, Direction, Grid, opposite, read_coord
from bot.rules.names import candidates, fold
from bot.rules.words import (
    counted,
    either,
    first_few,
    narrowed,
    noun,
    read_whole_number,
    sentence,
    tallied,
    unmarked,
)
