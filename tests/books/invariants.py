"""What must be so of a campaign after anything at all has been done in it."""

from collections import Counter

from bot.formats.export import read_export, write_export
from bot.play.atlas.documents import LAIRS, SETTLEMENTS
from bot.play.atlas.known_map import known_lair
from bot.play.atlas.rooms import ROOMS
from bot.play.campaign.import_validation import check_campaign, read_document
from bot.play.ledger.fights import foes_of
from bot.play.ledger.losses import FLIGHTS, LOSSES, holder_of
from bot.play.situation.fights import all_fighters


def census(game, kinds):
    """Every creature of some kinds that only rooms, lairs and castles hold: alive, dead, captive or gone."""
    held = [group for room in game.all(ROOMS.at()) for group in room.groups]
    held += [troop for each in game.all(SETTLEMENTS.at()) if each.castle for troop in each.castle.troops]
    held += [lair.retinue for lair in game.all(LAIRS.at()) if lair.retinue]
    held += [flight.foes for flight in game.all(FLIGHTS.at()) if not flight.joined]
    total = sum(each.count for each in held if each.creature in kinds)
    total += sum(lair.population for lair in game.all(LAIRS.at()) if lair.creature in kinds)
    for path, stored in game.read_shelf(LOSSES).items():
        _, kind, *_, last = path.split("/")
        if kind in ("lair", "castle") or last in kinds:
            losses = LOSSES.decode(stored)
            total += losses.killed + losses.captured - losses.added
    return total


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


def _has_found(game, party, lair):
    with game.as_party(party):
        return known_lair(game, lair)


def check_export_imports(game, documents):
    arrived = dict(read_export(write_export(documents)[1]))
    for path, stored in arrived.items():
        read_document(path, stored)
    assert check_campaign(game, arrived) == []
