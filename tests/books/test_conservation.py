"""Gold and things are conserved through shares, gifts, shops, wages, death, rejoining and undo."""

import random
from collections import Counter

import pytest

from bot.engine.undo import Undo
from bot.play.atlas.hexes import SetHex
from bot.play.campaign.parties import ChooseParty
from bot.play.campaign.rejoining import RejoinParty
from bot.play.campaign.seat import ChangeSetting, StartCampaign
from bot.play.party.characters import SetCharacter
from bot.play.party.giving import Give, TakeThing, things_to_take
from bot.play.party.haul import HAUL, haul_of
from bot.play.party.homecoming import AddToHaul, GoHome, ShowHaul
from bot.play.party.players import RollCharacter
from bot.play.party.resting import Rest
from bot.play.party.roster import CHARACTERS, living, on_roster, own_listed, roster_of
from bot.play.situation.clock import today
from bot.play.situation.place import party_of
from bot.play.town.house import STRONGBOXES, BuyHouse, UseStrongbox
from bot.play.town.inn import Hire
from bot.play.town.market import town_here
from bot.play.town.shop import Buy, Sell
from bot.play.travel.party import SetParty
from bot.play.world.towns import applicants_in
from bot.rules import Coord, fold
from bot.rules.party.things import GOODS, by_label
from bot.rules.town import stock_of
from bot.store.database import Bounds, Store
from tests.books.twins import PLAYERS, REFEREE, Campaign

OPENING = [
    StartCampaign(),
    ChangeSetting("people", "none"),
    SetHex("0304", "open", place="town"),
    SetParty("0304"),
]
FINDS = {
    "301 gp": 301,
    "4 garnets (250 gp each)": 1_000,
    "2,500 gp": 2_500,
    "a mirror": 0,
    "unknown sword +1": 0,
    "6 torches": 0,
}


def wealth(game):
    """All the gold, and all the things by their true names, wherever they are."""
    hauls = [HAUL.decode(each) for each in game.read_shelf(HAUL).values()]
    holders = [*game.all(CHARACTERS.at()), *map(STRONGBOXES.decode, game.read_shelf(STRONGBOXES).values())]
    total = Counter({"gp": sum(each.gold for each in (*holders, *hauls))})
    for thing in (
        *(each for one in holders for each in one.things),
        *(each for one in hauls for each in one.all_things),
    ):
        total[thing.name.partition(": ")[0]] += thing.count
    return total


def may_change(request, before, after):
    """What a request may add to the world's wealth or take from it, worked out apart from the bot."""
    was, now = ({each.id: each for each in game.search(CHARACTERS.at()).values()} for game in (before, after))
    change = Counter()
    match request:
        case AddToHaul(words):
            change["gp"] = FINDS[words]
            change.update(
                {
                    "a mirror": {"mirror": 1},
                    "unknown sword +1": {"sword +1": 1},
                    "6 torches": {"torch": 6},
                }.get(words, {})
            )
        case Buy(item=item, price=price):
            change.update({"gp": -price, item: before.book[GOODS][fold(item)].lot})
        case Sell(who=who, what=what):
            old, new = (
                by_label(on_roster(game, who).things, game.book).get(what) for game in (before, after)
            )
            sold = old.count - (new.count if new else 0)
            goods = before.book[GOODS].get(fold(old.name))
            change.update(
                {
                    old.name.partition(": ")[0]: -sold,
                    "gp": goods.price * sold // goods.lot // 2 if goods else 750,
                }
            )
        case BuyHouse():
            change["gp"] = -2_000
        case RollCharacter() | Hire():
            (new,) = (each for key, each in now.items() if key not in was)
            change.update({each.name: each.count for each in new.things})
            left = sum(each.gold - now[key].gold for key, each in was.items() if each.dead)
            change["gp"] = 0 if new.hireling else new.stake - left // 10
        case Rest() | RejoinParty():
            for gone in (each for key, each in was.items() if key not in now):
                change.subtract({"gp": gone.gold, **{each.name: each.kit for each in gone.things}})
    return change


def step(pick, twin, in_thread):
    """Someone, and something that they could ask for."""
    user = pick.choice(PLAYERS)
    game = twin.game(in_thread, user)
    own, party = [each for each in own_listed(game) if not each.dead], living(game)
    if not own or pick.random() < 0.03:
        return user, RollCharacter()
    one, day = pick.choice(own), today(game)
    what, amount = pick.choice(["", *by_label(one.things, game.book)]), pick.choice(["1", "2", "all"])
    goods, price = pick.choice(list(stock_of(town_here(game).services, game.book).items()))
    boxed = [label for box in game.all(STRONGBOXES.at()) for label in by_label(box.things, game.book)]
    weighted = [
        ((REFEREE, AddToHaul(pick.choice(list(FINDS)))), 8),
        ((REFEREE, GoHome(haul_of(game).homecomings, from_afar=True)), 6),
        ((user, Give(one.name, what, pick.choice([*(each.name for each in party), ""]), amount)), 8),
        ((user, pick.choice([each.request for each in things_to_take(game, one.name)] or [ShowHaul()])), 4),
        ((user, Buy(who=one.name, item=goods.item, price=price)), 4),
        ((user, Sell(who=one.name, what=what)), 5),
        (
            (
                user,
                Hire(
                    Coord(3, 4) if party_of(game).at else Coord(0, 0),
                    pick.choice(
                        [each.character.name for each in applicants_in(game, town_here(game).settlement)]
                        or [""]
                    ),
                ),
            ),
            3,
        ),
        ((user, Rest(day, day + 30)), 2),
        ((user, BuyHouse(who=one.name)), 3),
        ((user, UseStrongbox(who=one.name, takes=False, what=what, amount=amount)), 3),
        ((user, UseStrongbox(who=one.name, takes=True, what=pick.choice(["", *boxed]), amount=amount)), 2),
        ((REFEREE, SetCharacter(name=one.name, dead=True)), 1.5),
        ((REFEREE, ChooseParty("Hawks", new=True)), 2),
        ((REFEREE, RejoinParty(party=max(game.parties))), 0.7),
        ((pick.choice([REFEREE, user]), Undo()), 4),
    ]
    return pick.choices(*zip(*weighted, strict=True))[0]


def as_it_is(twin, in_thread):
    """A game that has read all the characters, and so still has them as they were once they have changed."""
    game = twin.game(in_thread)
    game.search(CHARACTERS.at()), roster_of(game), game.book[GOODS]
    return game


@pytest.mark.parametrize("seed", range(4))
async def test_gold_and_things_are_conserved(tmp_path, seed):
    store = await Store.open(tmp_path / "purses.db", Bounds(10_000, 2**26))
    pick, twin, changes, done = random.Random(seed), Campaign(store, 100), {}, Counter()
    try:
        for request in OPENING:
            await twin.ask(REFEREE, request)
        for _ in range(300):
            in_thread = pick.random() < 0.3
            (user, request), before = step(pick, twin, in_thread), as_it_is(twin, in_thread)
            answer = await twin.ask(user, request, in_thread=in_thread, seed=pick.random())
            if yes := next((each for each in answer.labels if each in ("Buy it", "Rejoin", "Undo it")), None):
                answer = await twin.ask(user, answer.press(yes), in_thread=in_thread)
            entry = answer.message and store.reader.entry(answer.message.entry)
            if entry and entry.kind in ("change", "undo"):
                changes[entry.id] = may_change(request, before, twin.game(in_thread))
                done[type(request)] += 1
            expected = Counter()
            for each in (change for key, change in changes.items() if not store.reader.entry(key).undone):
                expected.update(each)
            assert +wealth(twin.game()) == +expected, request
    finally:
        await store.close()
    assert done.keys() >= {GoHome, Give, TakeThing, Buy, Sell, Hire, Rest, SetCharacter, Undo}
