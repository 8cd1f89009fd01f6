"""Where the buttons of the party's card go."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine import Button, Request, button
from bot.engine.replies import MORE_MOVES, MOST_BUTTONS
from bot.play import dungeon, talk
from bot.play.atlas import PostMap, ShowMap
from bot.play.encounters import ApproachLair, EvadeEncounter
from bot.play.fight import StartFight
from bot.play.ledger import TakeLoot
from bot.play.party import GoHome, Join, KeepSheet, Rest, RollCharacter, SeeTo
from bot.play.players.card import PartyCard
from bot.play.players.homeward import GatherGoods, HeadHome
from bot.play.players.moves import MakeMove
from bot.play.players.pressing import ShowSecrets
from bot.play.referee import FillParty
from bot.play.situation import Errand, GoOn, Move
from bot.play.travel import Travel
from bot.play.world import Destination, VisitTown
from bot.rules.dungeon.rooms import Address
from cogs.situation import buttons_for, is_under_the_bot, labels, referees_button

_OWN_WORDS: dict[type[Request], str] = {
    dungeon.FightHere: "Fight",
    StartFight: "Fight",
    EvadeEncounter: "Flee",
}


_MOST_WAYS_AS_BUTTONS = 2
_IF_URGENT: dict[type[Request], int] = {
    FillParty: 1,
    KeepSheet: 1,
    GatherGoods: 2,
    Rest: 1,
    Join: 5,
    HeadHome: 5,
    dungeon.RestATurn: 6,
}


def _meant(move: Move) -> Move:
    """The party's move that a card's stands for."""
    inner: Move = move.about if isinstance(move.request, MakeMove) else move
    return inner


def label_of(move: Move) -> str:
    """What the party's card calls a move."""
    return _OWN_WORDS.get(type(move.request)) or buttons_for([move])[0].label


def controls_of(card: PartyCard) -> Iterator[Button]:
    """Five buttons, Referee among them, the ways on in one menu, and the rest in another."""
    moves = [_meant(each) for each in card.moves]
    shown = _told_apart(
        [replace(each, menu="", presses="any", lasting=True) for each in buttons_for(card.moves)]
    )
    ways = [index for index, move in enumerate(moves) if _is_a_way(move)]
    held = [each.request.to for each in moves if each.urgent and isinstance(each.request, dungeon.GoThrough)]
    untried = [index for index in ways if _is_untried(moves[index], held)]
    lets_by = any(_is_a_way(move) for move in moves)
    ranks: dict[int, float] = {
        index: rank for index, move in enumerate(moves) if (rank := _rank(move, moves, passing=lets_by))
    }
    if any(isinstance(move.request, dungeon.WalkOn) for move in moves):  # which takes the first of them
        ranks |= dict.fromkeys(untried if len(untried) == _MOST_WAYS_AS_BUTTONS else (), 6)
    else:
        ranks |= dict.fromkeys(untried if len(untried) <= _MOST_WAYS_AS_BUTTONS else (), 3)
    if card.down or any(each.state == "done" for each in card.jobs):  # then Go home comes before Explore
        ranks |= {index: 2.5 for index in ranks if isinstance(moves[index].request, HeadHome)}
    if card.muster and card.room and card.room.searched:
        ranks |= {index: 7 for index in ranks if isinstance(moves[index].request, dungeon.SearchRoom)}
    referees = referees_button(ShowSecrets())
    first = sorted(ranks, key=ranks.__getitem__)[: MOST_BUTTONS - len(referees)]
    for index in first:
        yield replace(shown[index], style="primary" if index == first[0] else "secondary")
    yield from referees
    yield from (
        replace(shown[index], menu="Go through…" if card.room else "Travel…")
        for index in ways
        if index not in first
    )
    yield from (
        replace(each, menu=MORE_MOVES) for index, each in enumerate(shown) if index not in (*first, *ways)
    )
    if card.muster or any(isinstance(move.request, Travel) for move in moves):
        yield replace(
            button("Map", ShowMap() if card.muster else PostMap(), presses="any", lasting=True),
            menu=MORE_MOVES,
        )


def _is_a_way(move: Move) -> bool:
    is_exit = isinstance(move.about, dungeon.ExitSeen) or isinstance(move.request, dungeon.TakeStairs)
    return is_exit or move.about == "stairs" or (isinstance(move.request, Travel) and not move.urgent)


def _is_untried(move: Move, held: Sequence[Address]) -> bool:
    """Whether a way has yet to be taken. One whose door has just `held` has other buttons."""
    if isinstance(move.about, dungeon.ExitSeen) and isinstance(move.request, dungeon.GoThrough):
        is_shut = move.about.locked and not is_under_the_bot()  # where it is often the only way on
        return not (move.about.walked or move.about.came_by or is_shut or move.request.to in held)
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
        case dungeon.GoBack() | dungeon.EnterDungeon() | ApproachLair() | dungeon.WalkOn():
            return 3
        case Travel():
            return _rank_of_travel(move, moves, in_town=in_town)
        case dungeon.RestATurn() | dungeon.ListenAtDoors() if is_under_the_bot():
            return 7 if isinstance(request, dungeon.ListenAtDoors) else 0  # Explore takes the rests
        case talk.ReleaseCaptives():
            return 4 if request.in_town else 6
        case VisitTown() | Errand():
            return 4 if move.urgent else 6 if isinstance(request, Errand) else 0
    return _IF_URGENT.get(type(request), 4) if move.urgent else 0


def _rank_of_travel(move: Move, moves: Sequence[Move], *, in_town: bool) -> int:
    is_at_a_place = any(isinstance(each.request, dungeon.EnterDungeon | ApproachLair) for each in moves)
    if not isinstance(move.about, str):  # to a job, or back to its patron
        is_for_later = is_at_a_place and not in_town and isinstance(move.about, Destination)
        return 0 if not move.urgent else 4 if is_for_later else 2
    if move.about != "onward":
        return 0 if in_town or not move.urgent else 6 if is_under_the_bot() else 5
    return 0 if (in_town or is_at_a_place) and is_under_the_bot() else 4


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


labels(MakeMove, lambda _, move: label_of(move), presses="any")
