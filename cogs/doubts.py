"""How an import's doubts read, and the button that corrects them."""

from collections.abc import Sequence

from bot.chat.text import plain, shortened
from bot.engine import Button, Field, Form, button
from bot.play.material import CorrectMonsters
from bot.rules import counted, sentence
from bot.rules.material.monsters import Doubt

_FIRST_DOUBTS, _MOST_DOUBTS = 4, 200
_DOUBTED_LENGTH, _REASON_LENGTH = 60, 100
_FORM_LENGTH = 3_000  # of Discord's 4,000, which leaves room to type


def doubt_lines(doubts: Sequence[Doubt]) -> tuple[list[str], list[str]]:
    """An import's doubts beside the file's own words: the first few, and the rest as small print."""
    told = [
        f"**{plain(sentence(each.monster))}**, {_label(each)} "
        f"“{plain(shortened(each.words, _DOUBTED_LENGTH))}” → "
        f"{plain(each.reading or 'left out')}: {plain(shortened(each.why.rstrip('.'), _REASON_LENGTH))}."
        for each in doubts[:_MOST_DOUBTS]
    ]
    heading = [f"**Check {counted(len(doubts), 'figure')}:**"] if doubts else []
    return [*heading, *(f"- {each}" for each in told[:_FIRST_DOUBTS])], [
        f"-# {each}" for each in told[_FIRST_DOUBTS:]
    ]


def correct_button(doubts: Sequence[Doubt]) -> list[Button]:
    """Correct, whose form has a line for each doubt that it has room for. With no doubts, nothing."""
    text = "".join(f"{each.monster} / {_label(each)}: {each.reading}\n" for each in doubts)
    box = Field(
        "text",
        "Change what follows each colon",
        required=True,
        long=True,
        text=text[:_FORM_LENGTH].rpartition("\n")[0],
    )
    form = Form("Correct monsters", (box,))
    return [button("Correct", CorrectMonsters(), style="primary", presses="any", form=form)] if doubts else []


def _label(doubt: Doubt) -> str:
    return (
        doubt.field.upper() if doubt.field in ("ac", "hd", "xp", "thac0") else doubt.field.replace("_", " ")
    )
