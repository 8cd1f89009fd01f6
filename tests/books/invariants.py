"""What must be so of a campaign after anything at all has been done in it."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

from msgspec import json
from msgspec.structs import replace

from bot.engine import Question, run_within
from bot.engine.actions import load_request
from bot.engine.cards import is_withheld, present_card
from bot.engine.replies import MENU_CHOICES, FormQuestion, Record, decode_record
from bot.formats.export import read_export, write_export
from bot.play.atlas.documents import LAIRS, SETTLEMENTS
from bot.play.atlas.dungeons import ROOMS
from bot.play.atlas.known_map import known_lair
from bot.play.campaign.transfer import check_campaign, read_document
from bot.play.dungeon.refilling import StockAgain
from bot.play.fight.effects import TypedDamage
from bot.play.fight.views import FIGHT, ShowFight
from bot.play.ledger.fights import foes_of
from bot.play.ledger.holders import holder_of
from bot.play.ledger.losses import FLIGHTS, LOSSES, ROUTED
from bot.play.ledger.results import RecordResult
from bot.play.party.fallen import HealFallen, SeeTo
from bot.play.party.going import players_of
from bot.play.party.haul import OVERCOME
from bot.play.party.health import standing
from bot.play.party.homecoming import GoHome, ShowHaul
from bot.play.party.resting import Rest
from bot.play.party.roster import living
from bot.play.players import MakeMove, PartyCard
from bot.play.players.pressing import ShowSecrets
from bot.play.referee.seat import BARRED
from bot.play.referee.starting import Play
from bot.play.situation.fights import FIGHTS, all_fighters, stored_fight
from bot.play.situation.moves import GoOn, moves_of
from bot.play.status import ShowStatus
from bot.play.talk.moves import PayToll
from bot.play.turning.attempts import TurnUndead
from bot.play.world import TOWN, VisitTown
from bot.rules import Refusal
from cogs.situation import _LABELS
from tests.books.twins import PLAYERS, REFEREE

ONLY_HELD = ("orcs", "kobolds", "goblins", "hobgoblins")  # no player names these, and no /fight add
NEWCOMER = 9  # a player who has not had their try
TYPED = {
    TypedDamage: {"damage": "1"},
    RecordResult: {"killed": "all"},
    TurnUndead: {"level": 3},
    HealFallen: {"amount": "2"},
}


def census(game, kinds):
    """Every creature of some kinds that only rooms, lairs and castles hold: alive, dead, captive or gone."""
    held = [group for room in game.all(ROOMS.at()) for group in room.groups]
    held += [lair.retinue for lair in game.all(LAIRS.at()) if lair.retinue]
    held += [flight.foes for flight in game.all(FLIGHTS.at()) if not flight.joined]
    total = sum(each.count for each in held if each.creature in kinds)
    castles = [each.castle for each in game.all(SETTLEMENTS.at()) if each.castle]
    total += sum(troop.count for each in castles for troop in each.troops)  # of any kind, as its losses are
    total += sum(lair.population for lair in game.all(LAIRS.at()) if lair.creature in kinds)
    for path, stored in game.read_shelf(LOSSES).items():
        _, kind, *where = path.split("/")
        lair = game.get(LAIRS.at(*where[:2])) if kind == "lair" else None
        if (
            _kind_lost(lair, *where[2:]) in kinds
            if lair
            else kind in ("lair", "castle") or where[-1] in kinds
        ):
            losses = LOSSES.decode(stored)
            total += losses.killed + losses.captured - losses.added
    return total


def _kind_lost(lair, meeting="0", *part):
    """Whose losses those of one meeting at a lair are. Followers may since have come to hold it."""
    if "retinue" in part:
        return (lair.retinue or lair).creature
    return (lair.founders if lair.founders and int(meeting) <= lair.founders.meeting else lair).creature


def check_views_agree(game):
    fighting, holdings = Counter(), {}
    for _, group, _ in all_fighters(game):
        holder = holder_of(game, foes_of(group))
        holding = holder.holding()
        assert holding, f"{group} is fighting, and has no home"
        fighting[holding.key] += group.standing
        holdings[holding.key] = holder, holding
        if group.origin.path[-1] == "at lair" and not group.hidden:
            assert game.get(LAIRS.at(*group.origin.path[:2])).found
    for key, count in fighting.items():
        holder, holding = holdings[key]
        assert count == holding.count if holder.all_fight else count <= holding.count
    for lair in game.all(LAIRS.at()):
        assert lair.at_home >= 0
        assert lair.population or not (lair.retinue and lair.retinue.count)
        if lair.found:
            assert any(_has_found(game, party, lair) for party in game.parties)
    for room in game.all(ROOMS.at()):
        assert all(len(group.wounded) <= group.count for group in room.groups)


def check_experience_was_earned(game):
    """No more of a kind are in the hauls than are dead, captive, gone for good, or known to have run."""
    fallen = sum(losses.killed + losses.captured for losses in game.all(LOSSES.at()))
    gone = sum(flight.foes.count for flight in game.all(FLIGHTS.at()) if not flight.joined)
    ran = sum(ROUTED.decode(each).count for each in game.read_shelf(ROUTED).values())
    tallies = [OVERCOME.decode(each).counts for each in game.read_shelf(OVERCOME).values()]
    assert sum(counts.get(kind, 0) for counts in tallies for kind in ONLY_HELD) <= fallen + gone + ran
    for fight in game.all(FIGHTS.at()):
        for group in fight.groups:
            assert 0 <= group.uncounted <= group.lost + group.fled


def check_card_is_true(game, answer, before):
    """A public answer that changes the card brings it, with the roster's and the fight's numbers."""
    card, fight = present_card(game), stored_fight(game)
    if (
        isinstance(card, PartyCard)
        and card != before
        and game.scene == game.party
        and not is_withheld(game, card)
    ):
        offered = [load_request(each.request) for each in answer.message.reply.buttons]
        assert all(move.request in offered for move in card.moves)
    if not (card and card != before and fight and fight.in_sight):
        return
    posted = answer.text
    assert f"**Round {fight.round}: " in posted
    for each in living(game):
        assert (
            f"**{each.name}**" + (f" {each.left}/{each.hit_points} hp" if each.hit_points else "") in posted
        )
    for group in fight.in_sight:
        assert (group.standing or 0) < 2 or f"**{group.standing} " in posted


def _has_found(game, party, lair):
    with game.as_party(party):
        return known_lair(game, lair)


_read_once = lru_cache(maxsize=4096)(read_document)  # most documents are as they were a step ago


def check_export_imports(game, documents):
    arrived = dict(read_export(write_export(documents)[1]))
    for path, stored in arrived.items():
        _read_once(path, bytes(stored))
    assert check_campaign(game, arrived) == []


async def check_moves_agree(twin, in_thread):
    """Panels offer just what the list of moves has, and whatever it has would be accepted."""
    game = twin.game(in_thread)
    if game.bot_referees:
        await _check_card_leads_on(twin, in_thread)
        return
    moves, shown = moves_of(game), []
    listed = [move.request for move in moves]
    for user, look in (
        (REFEREE, ShowStatus()),
        (REFEREE, ShowHaul()),
        (REFEREE, ShowFight()),
        (PLAYERS[0], ShowStatus()),
    ):
        if isinstance(look, ShowFight) and not FIGHT.present(game):
            continue
        answer = await twin.ask(user, look, in_thread=in_thread, rehearse=True)
        shown += (load_request(each.request) for each in answer.message.reply.buttons if not each.disabled)
    # Look again and Restock are always there, Go home offers to end a fight, and Skip ahead answers a notice.
    assert [
        each
        for each in shown
        if type(each) in _LABELS
        and each not in listed
        and not isinstance(each, GoOn | GoHome | Rest | StockAgain | ShowSecrets)
    ] == []
    if town := TOWN.present(game):
        answer = await twin.ask(REFEREE, VisitTown(town.at), in_thread=in_thread, rehearse=True)
        shown += (load_request(each.request) for each in answer.message.reply.buttons)
    if len(moves) <= MENU_CHOICES:
        assert [
            move.request
            for move in moves
            if move.is_referees and move.request not in shown and not isinstance(move.request, Rest)
        ] == []
    is_waiting = (card := present_card(game)) and is_withheld(game, card)
    for move in (each for each in moves if not (is_waiting and isinstance(each.request, MakeMove))):
        typed = {"group": move.about.present[0].label} if isinstance(move.request, TypedDamage) else {}
        request = replace(move.request, **typed, **TYPED.get(type(move.request), {}))
        _check_accepted(twin, in_thread, NEWCOMER if _is_anyones(move) else REFEREE, request)


def _check_accepted(twin, in_thread, user, request):
    asked = load_request(request.move) if isinstance(request, MakeMove) else request

    def check():
        # Whether a toll can be paid turns on who presses.
        with suppress(Refusal if isinstance(asked, PayToll) else Question, FormQuestion):
            outcome = run_within(twin.game(in_thread, user), request)
            assert outcome.witnessed or not isinstance(request, MakeMove), "it was taken for a late press"

    twin.passed.check((in_thread, user, json.encode(request)), check)


async def _check_card_leads_on(twin, in_thread):
    """Under the bot, /play gives a card with a move, and any of the party's that it has would be accepted."""
    game = twin.game(in_thread)
    players = [each for each in players_of(standing(game)) if not game.get(BARRED.at(each))]
    if not players or in_thread:
        return
    assert (await twin.ask(players[0], Play(), rehearse=True)).labels
    card = present_card(game := twin.game(user=players[0]))
    for move in (
        (each for each in card.moves if isinstance(each.request, MakeMove))
        if card and not is_withheld(game, card)
        else ()
    ):
        _check_accepted(twin, False, players[0], move.request)


def _is_anyones(move):
    return not (move.is_referees or isinstance(move.request, SeeTo | MakeMove))  # those need a character


def check_nothing_secret_is_kept(game, entry_id):
    """Under the bot, a player's action leaves no referee's side in the journal."""
    entry = game.entry(entry_id)
    record = decode_record(entry.outcome) if entry else Record()
    assert (record.secret, record.reveal) == (None, None)
