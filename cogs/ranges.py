"""The range of each kind of number, so that Discord's client can say when one is past it.

Where a house rule could move a limit, this is the widest that it could be. The actions check again.
"""

from discord.app_commands import Range

from bot.rules import limits
from bot.rules.dungeon.points import MOST_POINTS
from bot.rules.dungeon.rooms import LAST_NUMBER
from bot.rules.party.food import MOST_RATIONS

Headcount = Range[int, 1, limits.GROUP_SIZE]
HeadcountOrNone = Range[int, 0, limits.GROUP_SIZE]
CreatureNumber = Range[int, 1, 1_000_000]
Damage = Range[int, 1, limits.DAMAGE]
Score = Range[int, 2, 12]
MoraleModifier = Range[int, -100, 100]
TurningModifier = Range[int, -limits.TURNING_MODIFIER, limits.TURNING_MODIFIER]
ReactionModifier = Range[int, -limits.REACTION_MODIFIER, limits.REACTION_MODIFIER]
DiceTotal = Range[int, -1_000_000_000, 1_000_000_000]
CharacterLevel = Range[int, 1, limits.CHARACTER_LEVEL]
DungeonLevel = Range[int, 1, limits.DUNGEON_LEVEL]
RoomCount = Range[int, 1, limits.ROOMS_A_CALL]
RoomNumber = Range[int, 0, LAST_NUMBER]
Points = Range[float, 1, MOST_POINTS]
Turns = Range[int, 1, limits.TURNS_A_CALL]
Radius = Range[int, 0, limits.RADIUS]
Rations = Range[int, 0, MOST_RATIONS]
Speed = Range[int, 1, limits.SPEED]
Days = Range[int, 1, limits.YEARS_A_CALL * 2_400]  # the longest year that a calendar can have


HitPoints = Range[int, 0, limits.HIT_POINTS]
ArmourClass = Range[int, limits.ARMOUR_CLASSES[0], limits.ARMOUR_CLASSES[1]]
Bonus = Range[int, -limits.BONUS, limits.BONUS]
Experience = Range[int, 0, limits.EXPERIENCE]
