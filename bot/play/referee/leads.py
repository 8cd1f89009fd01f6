"""What the party might do next, and the recap for a player who has been away."""

from bot.engine import Game, Public
from bot.play import party, situation, world
from bot.play.dungeon import name_for_players
from bot.play.players import Closing
from bot.rules.calendar import date_in_words
from bot.rules.party.characters import Character
from bot.rules.refereeing import REFEREEING


class NextLead(Closing, frozen=True):
    """A job, or failing that the dungeon that the party knows best."""

    job: world.JobSeen | None
    dungeon: str = ""


class Recap(Public, frozen=True):
    date: str
    days_out: int | None  # None in town
    gold: int
    own: tuple[Character, ...]
    lead: NextLead


def lead_of(game: Game) -> NextLead:
    """A job in hand, or else in town the safest on offer that pays best, or else the last dungeon."""
    if in_hand := [each for each in world.jobs_in_hand(game) if each.state != "late"]:
        return NextLead(in_hand[0])
    home, now = party.home_town(game), situation.situation_of(game)
    board = world.on_the_board(game, world.open_town(game, home)) if home and now.place == "town" else []
    if jobs := [world.job_as_offered(game, home, job) for job in board if home]:
        return NextLead(
            min(jobs, key=lambda each: (each.danger == "deadly", bool(each.danger), -each.reward))
        )
    visit = now.visit or now.last_visit
    return NextLead(None, name_for_players(game, visit.dungeon) if visit and visit.is_begun else "")


def recap_for(game: Game) -> Recap | None:
    """Where things stand, for a caller who has played here and has been away for a day."""
    caller = game.caller
    last = game.reader.latest(
        game.campaign, ("result", "change", "final"), 1, channel=caller.channel, user=caller.user
    )
    if not last or caller.now - last[0].at < game.book[REFEREEING].recap_hours * 3600:
        return None
    day, outing = situation.today(game), game.get(party.OUTING.at())
    return Recap(
        date_in_words(day, game.book),
        None if situation.IN_TOWN.holds(game) else day - (outing.since if outing else day),
        party.haul_of(game).gold,
        tuple(each.as_known() for each in party.own_listed(game) if not (each.hireling or each.dead)),
        lead_of(game),
    )
