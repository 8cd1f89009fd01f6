"""What the party's card offers besides while the bot referees, so that nothing need be typed."""

from collections.abc import Iterator

from bot.engine import Game
from bot.play import party, situation
from bot.play.fight import ROUND
from bot.play.magic import ChooseCast, castable
from bot.play.players import PARTYS
from bot.play.referee.seat import ShowSeat
from bot.play.referee.starting import FillParty, classes_lacking
from bot.play.situation import Move
from bot.rules.calendar import WEEK


@PARTYS.source(20)
def _of_the_company(game: Game, _: object) -> Iterator[Move]:
    if not game.bot_referees:
        return
    living, is_in_town = party.living(game), situation.IN_TOWN.holds(game)
    if is_in_town and classes_lacking(game):
        yield Move(FillParty(), urgent=True)
    elif party.standing(game) and party.is_anyone_mourned(game):
        yield Move(party.RollCharacter(), "new")
    if any(each.away == "paper" for each in party.all_living(game)):
        yield Move(party.KeepSheet(), urgent=not living)
    if is_in_town:
        yield Move(party.Join(), urgent=bool(party.muster_of(game).staying))
        yield from _rest(game)
    if any(castable(game, each) for each in party.standing(game)) and all(each.left for each in living):
        yield Move(ChooseCast())
    yield from (Move(party.ShowSheet("")), Move(party.ShowHaul()), Move(ShowSeat()))


def _rest(game: Game) -> Iterator[Move]:
    day, living = situation.today(game), party.living(game)
    if any(
        party.can_heal(each) or any(one.helpless and one.until for one in each.conditions) for each in living
    ):
        yield Move(party.Rest(day, day + WEEK), "a week", urgent=True)
    elif any(each.spent for each in living):
        yield Move(party.Rest(day, day + 1), "a night", urgent=True)


@ROUND.source(90)
def _the_seat(game: Game, _: object) -> list[Move]:
    return [Move(ShowSeat())] if game.bot_referees else []
