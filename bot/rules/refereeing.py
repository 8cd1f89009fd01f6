"""The figures by which the bot keeps a table moving when it referees."""

from typing import Annotated, cast, get_args

from msgspec import Struct

from bot.rules import names
from bot.rules.limits import Count, Positive
from bot.rules.party.classes import CharacterClass
from bot.rules.tables import TableSpec, figures


def read_classes(listed: str) -> list[CharacterClass]:
    """The classes in a list with commas, or a refusal."""
    chosen = [names.choose(each.strip(), get_args(CharacterClass), "class") for each in listed.split(",")]
    return cast("list[CharacterClass]", chosen)


class RefereeingFigures(Struct, frozen=True):
    most_going: Positive
    full_party: Annotated[str, read_classes]
    hirelings: Count
    round_seconds: Count
    post_hours: Count
    rounds_waited: Positive
    fights_missed: Positive
    recap_hours: Count
    sentries: str = ""
    characters_a_sentry: Positive = 2

    @property
    def post_seconds(self) -> int:
        """How long play by post waits for someone."""
        return self.post_hours * 3600


REFEREEING = TableSpec("refereeing-figures", figures(RefereeingFigures))
