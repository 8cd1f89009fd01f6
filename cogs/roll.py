"""/roll."""

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders
from bot.chat.text import dotted, lines, percent, plain
from bot.engine import Reply
from bot.play.roll import Audience, Receipt, Roll, Rolls

_LONGEST_WORKING = 600

help_topic(
    "dice",
    """
**Dice**
`/roll dice:2d6+1` · `3d6x10` · `d%` · `4d6kh3` keeps the highest three
`30-300` rolls a printed range · `2-in-6` says yes or no · `6#3d6` is six rolls
Words after the dice are a label: `2d6 morale`.
`show:me` keeps a roll to yourself. With `show:referee` only the referee sees the number.
Where a command has a `roll` option, it takes the total of your real dice.
""",
)


class RollCog(Subject):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Such as 2d6+1, 3d6x10, d%, 30-300, 4d6kh3, 6#3d6 or 2-in-6",
        label="What the roll is for",
        show="Who sees the result",
    )
    async def roll(
        self, interaction: Interaction, dice: str, label: str = "", show: Audience = "everyone"
    ) -> None:
        await self.answer(interaction, Roll(dice, label, show))


@renders
def _receipt(report: Receipt) -> Reply:
    label = f": {plain(report.label)}" if report.label else ""
    return Reply(f"**{plain(report.roller)} rolls {report.dice} for the referee's eyes**{label}")


@renders
def _rolls(report: Rolls) -> Reply:
    typed = report.typed
    if typed.at_most is None:
        results = [f"{throw.total:,}" for throw in report.throws]
        needed = None
    else:
        results = ["yes" if throw.total <= typed.at_most else "no" for throw in report.throws]
        needed = f"needed {typed.at_most} or less ({percent(typed.at_most / typed.formula.bounds()[1])})"
    working = lines(*map(str, report.throws))
    if len(working) > _LONGEST_WORKING:
        working = f"{typed.formula}, too many dice to show one by one"
    label = f" for {plain(report.label)}" if report.label else ""
    reading = typed.range_typed and f"{typed.range_typed} read as {typed.formula}"
    return Reply(
        lines(
            f"{plain(report.roller)} rolls **{', '.join(results)}**{label}", dotted(working, needed, reading)
        )
    )
