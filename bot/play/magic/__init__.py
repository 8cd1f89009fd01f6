"""Casting spells, and using what has an effect."""

from bot.play.magic.aiming import Aim, Aimed, why_no_use
from bot.play.magic.casting import ChooseCast, castable
from bot.play.magic.working import WORKINGS, Invocation, Worked, bring_on_character, work
