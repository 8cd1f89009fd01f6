"""Casting spells, and using what has an effect."""

from bot.play.magic.aiming import Aim, why_no_use
from bot.play.magic.working import WORKINGS, Invocation, Worked, bring_on_character, work
