"""How the party's card reads, and where its buttons go."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.chat import help_topic, render, renders
from bot.chat.text import as_sentences, dotted, lines, plain, small
from bot.engine import Button, File, Reply, Request, button
from bot.engine.cards import ShowCard
from bot.engine.replies import MORE_MOVES, MOST_BUTTONS
from bot.play import dungeon, talk
from bot.play.atlas import PlayersMap, PostMap
from bot.play.encounters import ApproachLair, EvadeEncounter
from bot.play.fight import DropBait, StartFight
from bot.play.ledger import TakeLoot
from bot.play.party import GoHome, RollCharacter, SeeTo
from bot.play.players.card import CardOffered, Faced, PartyCard, RoomAround
from bot.play.players.moves import MakeMove
from bot.play.players.news import ByTheWay, Chosen, FightWithNoCard, Tucked, Withheld
from bot.play.players.pressing import LetPlayersLead, PlayersLead, ShowSecrets, TooLate
from bot.play.situation import Errand, GoOn, Move
from bot.play.travel import Travel
from bot.play.turning import TurnUndead
from bot.play.world import VisitTown
from bot.rules import either, noun, sentence
from bot.rules.atlas.charts import Chart
from bot.rules.dungeon.charts import LevelChart
from bot.rules.dungeon.rooms import Address
from cogs.atlas.maps import level_picture
from cogs.dungeon.events import told, ways_out
from cogs.encounters import surprise_for_players
from cogs.fight.card import character_line
from cogs.party.lights import lights_in_words
from cogs.situation import buttons_for, labels
from cogs.talk import captives_line
from cogs.world.jobs import in_hand_lines

help_topic(
    "card",
    """
**The party's card**
With **Let the players lead**, or `/campaign settings` `reveal:at-once`, the players make the party's moves.
The card shows what your characters see. Anyone in the party can press it, and the first press wins.
`/status` brings it back, at any time.
The referee's secrets and rulings are behind **Referee**. They play the monsters, and can `/undo` any move.
""",
    to="Let the players make the party's moves",
)

_OWN_WORDS: dict[type[Request], str] = {
    dungeon.FightHere: "Fight",
    StartFight: "Fight",
    EvadeEncounter: "Flee",
}
_BEARINGS = {"attacks": "ready to attack", "hostile": "hostile", "uncertain": "wary", "friendly": "peaceable"}
_MOST_WAYS_AS_BUTTONS = 2
_FEET_A_YARD = 3


@renders
def _card(report: PartyCard) -> Reply:
    room, faced = report.room, report.faced
    parts = [
        render(report.fought).text if report.fought else "",
        _faced(faced, outdoors=room is None) if faced and not report.has_answered else "",
        _room(room, in_brief=report.in_brief or bool(report.fought), faced=faced) if room else "",
        render(report.outdoors).text if report.outdoors else "",
    ]
    text = lines(
        told(parts),
        " ".join(map(character_line, report.hurt)),
        captives_line(report.captives),
        in_hand_lines(report.jobs),
        small(*_clock(room)) if room else None,
    )
    return Reply(text, tuple(_controls(report)), _picture(report.picture) if report.picture else ())


def _picture(chart: Chart | LevelChart) -> tuple[File, ...]:
    return (level_picture(chart),) if isinstance(chart, LevelChart) else render(PlayersMap(chart, {})).files


def _room(room: RoomAround, *, in_brief: bool, faced: Faced | None) -> str:
    seen, treasure = room.seen, "There is treasure here." if room.treasure else ""
    ways = ways_out(seen.exits) if not faced or faced.regard.lets_by else None
    if in_brief:
        return lines(treasure, ways)
    if seen.strangers:
        verdict, sights = "**Something is here.** The referee will say what.", [seen.size, *seen.sights]
    else:
        verdict, sights = (
            f"**{sentence(seen.size)}.**" if seen.size else "" if faced else "**You look around.**",
            [*seen.sights],
        )
    return lines(f"{verdict} {as_sentences([*sights, treasure])}".strip(), ways)


def _faced(faced: Faced, *, outdoors: bool) -> str:
    regard, they = faced.regard, "It" if faced.lone and not faced.master else "They"
    count = 1 if they == "It" else 2
    who = plain(either([*(["someone of rank"] if faced.master else []), *faced.who], "and"))
    if regard.lets_by:
        return f"**{sentence(who)} {noun(count if faced.who else 1, 'lets', 'let')} you by.**"
    if not (faced.who or faced.feet):
        verdict = "**A castle, with its gate shut and men on its walls.**"
    else:
        home = f" at {noun(count, 'its', 'their')} lair" if faced.at_home else ""
        away = f"{faced.feet // _FEET_A_YARD:,} yards" if outdoors else f"{faced.feet:,} ft"
        verdict = f"**You see {who}{home}{f', {away} away' if faced.feet else ''}.**"
    if regard.toll:
        bearing = f"{they} {noun(count, 'wants', 'want')} {regard.toll:,} gp to let you by."
    elif faced.surprise.monsters:
        bearing = ""
    elif regard.stance:
        bearing = f"{they} {noun(count, 'looks', 'look')} {_BEARINGS[regard.stance]}."
    else:
        bearing = f"{they} cannot be reasoned with."
    return lines(
        f"{verdict}{surprise_for_players(faced.surprise)} {bearing}".strip(), as_sentences([faced.doing])
    )


def _clock(room: RoomAround) -> Iterator[str]:
    yield f"Level {room.level}"
    yield dotted(
        lights_in_words(room.lights) or "no light is burning", "a rest is due" if room.rest_due else None
    )


def _meant(move: Move) -> Move:
    """The party's move that a card's stands for."""
    inner: Move = move.about if isinstance(move.request, MakeMove) else move
    return inner


def _label(move: Move) -> str:
    return _OWN_WORDS.get(type(move.request)) or buttons_for([move])[0].label


labels(MakeMove, lambda _, move: _label(move), presses="any")


def _controls(card: PartyCard) -> Iterator[Button]:
    """Four buttons and Referee, the ways on in one menu, and the rest in another."""
    moves = [_meant(each) for each in card.moves]
    shown = _told_apart(
        [replace(each, menu="", presses="any", lasting=True) for each in buttons_for(card.moves)]
    )
    ways = [index for index, move in enumerate(moves) if _is_a_way(move)]
    held = [each.request.to for each in moves if each.urgent and isinstance(each.request, dungeon.GoThrough)]
    untried = [index for index in ways if _is_untried(moves[index], held)]
    lets_by = any(_is_a_way(move) for move in moves)
    ranks = {index: rank for index, move in enumerate(moves) if (rank := _rank(move, moves, passing=lets_by))}
    ranks |= dict.fromkeys(untried if len(untried) <= _MOST_WAYS_AS_BUTTONS else (), 3)
    first = sorted(ranks, key=ranks.__getitem__)[: MOST_BUTTONS - 1]
    for index in first:
        yield replace(shown[index], style="primary" if index == first[0] else "secondary")
    yield button("Referee", ShowSecrets(), lasting=True)
    yield from (
        replace(shown[index], menu="Go through…" if card.room else "Travel…")
        for index in ways
        if index not in first
    )
    yield from (
        replace(each, menu=MORE_MOVES) for index, each in enumerate(shown) if index not in (*first, *ways)
    )
    if any(isinstance(move.request, Travel) for move in moves):
        yield replace(button("Map", PostMap(), presses="any", lasting=True), menu=MORE_MOVES)


def _is_a_way(move: Move) -> bool:
    is_exit = isinstance(move.about, dungeon.ExitSeen) or isinstance(move.request, dungeon.TakeStairs)
    return is_exit or move.about == "stairs" or (isinstance(move.request, Travel) and not move.urgent)


def _is_untried(move: Move, held: Sequence[Address]) -> bool:
    """Whether a way has yet to be taken. One whose door has just `held` has other buttons."""
    if isinstance(move.about, dungeon.ExitSeen) and isinstance(move.request, dungeon.GoThrough):
        return not (move.about.walked or move.about.came_by or move.about.locked or move.request.to in held)
    return isinstance(move.request, dungeon.TakeStairs)


def _rank(move: Move, moves: Sequence[Move], *, passing: bool) -> int:
    """How early a move's button comes, or 0 for one that goes in a menu. The ways not yet taken are 3."""
    request = move.request
    in_town = any(isinstance(each.request, Errand) for each in moves)
    match request:
        case dungeon.FightHere() | StartFight() | dungeon.FleeHere() | EvadeEncounter() | talk.LeaveThem():
            return 0 if passing else 2
        case talk.PayToll() | talk.Talk() | talk.OfferGift():
            return 5 if passing else 1
        case SeeTo() | GoOn() | dungeon.Relight() | dungeon.GoThrough() | dungeon.LeaveDungeon():
            return 1 if move.urgent else 0
        case dungeon.LootRoom() | TakeLoot() | GoHome() | talk.QuestionCaptives() | RollCharacter():
            return 2
        case dungeon.GoBack() | dungeon.EnterDungeon() | ApproachLair():
            return 3
        case Travel():
            if not isinstance(move.about, str):  # to a job, or back to its patron
                return 2 if move.urgent else 0
            return 4 if move.about == "onward" else 5 if move.urgent and not in_town else 0
        case dungeon.RestATurn():
            return 6 if move.urgent else 0
        case talk.ReleaseCaptives():
            return 4 if request.in_town else 6
        case VisitTown() | Errand():
            return 4 if move.urgent else 6 if isinstance(request, Errand) else 0
    return 4 if move.urgent else 0


def _told_apart(buttons: list[Button]) -> list[Button]:
    """Buttons with a number after each label that several have, as the doors of an undrawn room do."""
    total, so_far = Counter(each.label for each in buttons), Counter[str]()
    numbered = []
    for each in buttons:
        so_far[each.label] += 1
        numbered.append(
            replace(each, label=f"{each.label} {so_far[each.label]}") if total[each.label] > 1 else each
        )
    return numbered


@renders
def _chosen(report: Chosen) -> Reply:
    return Reply(small(f"{plain(report.by)}: {plain(_label(report.move))}"))


@renders
def _by_the_way(report: ByTheWay) -> Reply:
    reply = render(report.report)
    return replace(reply, text=reply.text.replace("**", "", 2) if reply.text.startswith("**") else reply.text)


@renders
def _tucked(report: Tucked) -> Reply:
    reply = render(report.report)
    return replace(
        reply, buttons=tuple(replace(each, menu=each.menu or MORE_MOVES) for each in reply.buttons)
    )


@renders
def _withheld(report: Withheld) -> Reply:
    return Reply("The party's card waits for the referee to reveal something, or is in another channel.")


@renders
def _fight_with_no_card(report: FightWithNoCard) -> Reply:
    return Reply(
        render(report.view).text if report.view else "",
        tuple(buttons_for(report.moves, TurnUndead, MakeMove, DropBait)),
    )


@renders
def _too_late(report: TooLate) -> Reply:
    return Reply(
        "The party has moved on since that card, so your press did nothing. This is how things stand."
    )


@renders
def _players_lead(report: PlayersLead) -> Reply:
    verdict = "**The players now make the party's moves.**"
    if report.has_card:
        return Reply(f"{verdict} Anyone in the party can press, and the first press wins.")
    return Reply(f"{verdict} Its card comes once the referee creates a world, or types `/dungeon enter`.")


@renders
def _card_offered(report: CardOffered) -> Reply:
    return Reply("", (replace(button("Post the party's card", ShowCard(), presses="any"), menu=MORE_MOVES),))


labels(LetPlayersLead, "Let the players lead", presses="any")
