"""The HTML, links and inline rolls in Foundry's text. Beautiful Soup loads on first use."""

import re
import warnings
from contextlib import suppress

from bot.formats.tables.sheet import clean
from bot.rules import Refusal, limits

_LONGEST_MARKUP = 5 * limits.NOTE_LENGTH
_MOST_TAGS = 300
_BREAK = re.compile(r"(?=</?(?:p|[bh]r|div|li|t[dh]|h[1-6]|blockquote)\b)", re.IGNORECASE)
# @RollTable[id]{Label}, and [[/r 1d6 #comment]]{Label}
_LINK = re.compile(r"@(\w{1,20}\[[^\[\]]{0,300}\])(?:\{([^{}]{0,200})\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,12} )?([^\[\]#]{1,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?"
)

# Beautiful Soup warns of a row that looks like an address or a file's name.
warnings.filterwarnings("ignore", module=__name__)


def without_html(markup: str) -> str:
    """Foundry's text as it would be shown, with a link to a table as `[its name]`."""

    def link(found: re.Match[str]) -> str:
        label = found[2] or found[1].partition("[")[2].removesuffix("]").rpartition(".")[2]
        return f"[{label}]" if "RollTable" in found[1] else label

    if "<" in markup or "&" in markup:
        from bs4 import BeautifulSoup, ParserRejectedMarkup

        if markup.count("<") > _MOST_TAGS:
            raise Refusal(f"A row or a description can have at most {_MOST_TAGS} HTML tags.")
        with suppress(ParserRejectedMarkup, ValueError):
            markup = BeautifulSoup(_BREAK.sub(" ", markup[:_LONGEST_MARKUP]), "html.parser").get_text()
    return clean(_INLINE_ROLL.sub(lambda roll: f"[{roll[1].strip()}]", _LINK.sub(link, markup)))
