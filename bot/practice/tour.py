"""The first choice, the opening and the suggested steps: all that the practice table knows of the game."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from bot.client import system_die
from bot.engine import Game
from bot.engine.callers import Caller, find_scene
from bot.play import situation
from bot.practice.table import SimulatedServer, bot_of
from bot.rules import Dice


class TourStep(Struct, frozen=True):
    """A command as one seat would type it, with what to tell a newcomer before and after."""

    seat: Literal["referee", "player"]
    line: str
    title: str = ""
    advice: str = ""


class Shortcut(Struct, frozen=True):
    """Several moves for one press. Each is a command, or the label of a button that may be on offer."""

    seat: Literal["referee", "player"]
    title: str
    note: str
    moves: tuple[str, ...]


class Guide(Struct, frozen=True, kw_only=True):
    """What the page offers around the conversation, as the game stands."""

    is_solo: bool = False  # there is no referee's view to put beside the player's
    holder: str | None = None  # the id of whoever has the campaign's seat
    advice: str = ""
    choices: tuple[Shortcut, ...] = ()
    steps: tuple[TourStep, ...] = ()


WELCOME = (
    "The referee's results are private: press Reveal on one, and watch the player's view. "
    "Then press Start fight, or tap a step."
)

FIRST_TRIP = "Press Fill the party, and then Enter the dungeon."

# Played for whoever chooses to referee. It starts no fight, so every button that it leaves still works.
OPENING = (
    TourStep("referee", "/campaign start"),
    TourStep("referee", "/hex generate hex:1010 radius:3"),
    TourStep("referee", "/party hex:1010"),
    TourStep("referee", "/encounter force:True"),
)

SUGGESTED = (
    TourStep(
        "player",
        "/turn undead:ghoul level:3 count:7",
        "Turn undead",
        "Keep pressing Turn again. Ghouls held off for three rounds running flee, and the bot keeps count.",
    ),
    TourStep(
        "player",
        "/morale who:Tom score:7",
        "Check morale",
        "Tom's score is remembered. Next time, /morale who:Tom is enough.",
    ),
    TourStep(
        "referee",
        "/encounter force:True",
        "Meet monsters",
        "Only the referee sees this. Press Reveal, and the players get just what their characters perceive.",
    ),
    TourStep(
        "referee",
        "/stock room level:3 monster:any",
        "Stock a room",
        "The room is kept, with whatever is in it. Press Reveal when the party opens the door.",
    ),
    TourStep(
        "referee",
        "/map",
        "Draw the map",
        "Tap the map to see it at full size. Type /map as a player to see how little they know.",
    ),
    TourStep(
        "referee",
        "/dungeon generate level:1",
        "Walk a dungeon",
        "Press Enter the dungeon. Reveal posts what to read aloud, and the rest of the crawl is buttons.",
    ),
)

# With no page to choose or tap on, the opening and the suggestions are played.
WITHOUT_A_PAGE = (*OPENING, *SUGGESTED, TourStep("referee", "/fight end"))

TO_PLAY = Shortcut(
    "player",
    "Play",
    "The bot referees. You get a character, a town and a dungeon.",
    ("/play", "Let the bot referee"),
)
TO_REFEREE = Shortcut(
    "referee",
    "Referee",
    "You run the game, and can see what each player sees.",
    tuple(step.line for step in OPENING),
)

# The commands that head the list over the command box.
FEATURED = (TO_PLAY.moves[0], *(step.line for step in SUGGESTED), OPENING[0].line)


def guide_for(server: SimulatedServer, commands_used: Collection[str]) -> Guide:
    """The guide for the first channel. It is read from the game, so typed commands count as a choice too."""
    game = game_of(server)
    if not game.referees:
        if TO_PLAY.moves[0] in commands_used:
            return Guide(is_solo=True, advice="Press Let the bot referee, and follow its buttons.")
        return Guide(choices=(TO_PLAY, TO_REFEREE))
    holder = next((str(each.id) for each in server.people if each.id in game.referees), None)
    if game.bot_referees:
        is_new = not (game.awaits_party or _has_set_out(game))
        return Guide(is_solo=True, holder=holder, advice=FIRST_TRIP if is_new else "")
    if game.holds_seat:
        return Guide(holder=holder, advice=WELCOME, steps=SUGGESTED)
    return Guide(is_solo=True, holder=holder)  # a player referees, so the steps would be refused


def game_of(server: SimulatedServer) -> Game:
    """The first channel's campaign as the referee would find it, to be read and never committed."""
    env, (referee, *_), (channel, *_) = server
    reader = bot_of(env).store.reader
    caller = Caller(id=0, user=referee.id, name=referee.name, channel=channel.id, server=env.guild.id, now=0)
    return Game(reader, caller, find_scene(reader, channel.id), Dice(system_die))


def _has_set_out(game: Game) -> bool:
    now = situation.situation_of(game)
    return bool(now.place != "town" or now.last_visit or situation.stored_fight(game))
