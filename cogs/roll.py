"""/roll."""

from discord import app_commands

from bot.chat import Interaction, Subject, help_topic, renders
from bot.chat.text import dotted, lines, percent, plain
from bot.engine import Reply
from bot.play.roll import Audience, Receipt, Roll, Rolled, Rolls
from bot.rules.formula import Formula, Number, Operation, Pool, pools

_LONGEST_WORKING = 600
_SHORT_WORKING = 60
_LIKELY_REPEATS = 20

help_topic(
    "dice",
    """
**Dice**
`/roll dice:2d6+1` · `3d6x10` · `d%` · `4d6kh3` keeps the highest three
`30-300` rolls a printed range · `2-in-6` says yes or no · `6#3d6` is six rolls
`d66` is two d6 as digits · `d20+3 adv` or `dis` takes the better or worse of two · `4d6dl1` drops the lowest
`3d6ro1` rerolls 1s once, and `rr1` until they are gone · `ro<=2` takes 2s too · `3d6!` explodes
Words after the dice are a label, and a comma starts another roll: `1d20+2 to hit, 1d8 damage`.
`show:me` keeps a roll to yourself. With `show:referee` only the referee sees the number.
Where a command has a `roll` option, it takes the total of your real dice.
""",
    to="Roll dice",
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
    results, workings = zip(*(_roll(each, len(report.rolls)) for each in report.rolls), strict=True)
    return Reply(lines(f"{plain(report.roller)} rolls {dotted(*results)}", *workings))


def _roll(report: Rolled, among: int) -> tuple[str, str]:
    typed = report.typed
    if typed.at_most is None:
        results = [f"{throw.total:,}" for throw in report.throws]
        needed = None
    else:
        results = ["yes" if throw.total <= typed.at_most else "no" for throw in report.throws]
        needed = f"needed {typed.at_most} or less ({percent(typed.at_most / typed.formula.bounds()[1])})"
    working = lines(*map(str, report.throws))
    if len(working) > max(_LONGEST_WORKING // among, _SHORT_WORKING):
        working = f"{typed.formula}, too many dice to show one by one"
    label = f" for {plain(report.label)}" if report.label else ""
    reading = typed.range_typed and f"{typed.range_typed} read as {typed.formula}"
    notes = dict.fromkeys(map(_how_read, pools(typed.formula)))
    return f"**{', '.join(results)}**{label}", dotted(
        working, needed, reading, *notes, _if_repeats_were_meant(typed.formula)
    )


def _how_read(pool: Pool) -> str | None:
    """A note on how dice were read, where another bot might have taken them otherwise."""
    if pool.reroll:
        faces = "1s" if pool.reroll == 1 else f"1 to {pool.reroll}"
        return f"{faces} rerolled {'until gone' if pool.insists else 'once'}"
    if pool.explodes:
        return f"each {pool.sides} adds a die{', once' if pool.explodes == 1 else ''}"
    return "for two d6 as digits, write d66" if pool.sides == 66 else None


def _if_repeats_were_meant(formula: Formula) -> str | None:
    """A note on `6x3d6`, which other bots take for six rolls."""
    match formula:
        case Operation(left=Number(value=times), sign="×", right=rolled) if 1 < times <= _LIKELY_REPEATS:
            return f"for {times} separate rolls, write `{times}#{rolled}`"
    return None
