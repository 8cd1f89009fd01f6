from fractions import Fraction
from itertools import count

import pytest
from msgspec.structs import replace

from bot.rules.atlas.ground import Hex
from bot.rules.bestiary import BESTIARY
from bot.rules.grid import Coord, Grid
from bot.rules.lairs.lair import Band, Lair
from bot.rules.treasure.hoards import Hoard
from bot.rules.world.lair_simulation import LairSimulation, SimulationContext
from bot.rules.world.news import NEWS_KEPT, LairNews, News, NewsGroup, whereabouts
from bot.rules.world.realms import Affair, Realm, RealmSimulation, without_realm
from tests.support.dice import exact_odds, scripted, seeded

HERE, NORTH = Coord(5, 5), Coord(5, 4)
SPRING = 360


def trolls(population, lair_id=1, at=HERE, **more):
    return Lair(id=lair_id, at=at, creature="troll", population=population, **{"strength": population} | more)


@pytest.fixture
def wilds(book):
    """Lairs in a small known land, whose hexes hold as many as they are given. Ogres resettle them."""

    def make(dice, *lairs, hostile=True, known_land=True, places=None):
        land = Grid().within(HERE, 3) if known_land else {lair.at for lair in lairs}
        counts = {at: sum(lair.at == at for lair in lairs) for at in land} | (places or {})
        hexes = [Hex(at=at, terrain="woods", lair_count=number) for at, number in counts.items()]
        ogres, ids = (book[BESTIARY]["ogre"], 4), count(100)
        return LairSimulation(
            hexes,
            lairs,
            SimulationContext(book, dice, Grid(), lambda *_: hostile, lambda _: ogres, ids.__next__),
        )

    return make


def populations(world):
    return {lair.id: lair.population for lair in world.lairs()}


@pytest.mark.parametrize(
    ("left", "strength", "after"), [(100, 200, 120), (1, 4, 2), (195, 200, 200), (0, 9, 0)]
)
def test_a_month_regains_a_tenth_of_full_strength(wilds, left, strength, after):
    world = wilds(scripted(), trolls(left, strength=strength))
    world.pass_month(30)
    assert populations(world) == {1: after}


def test_a_lair_that_recovers_rolls_its_bands_again(wilds):
    world = wilds(scripted(), trolls(4, strength=8, bands=(Band(1, 2, "north"),)))
    world.pass_month(30)
    assert world.lairs()[0].bands is None


def test_catching_up_leaves_alone_what_the_party_has_seen_since(wilds):
    world = wilds(scripted(), trolls(2, strength=10, last_met=70))
    for day in (30, 60, 90):
        world.pass_month(day)
    assert populations(world) == {1: 3}


@pytest.mark.parametrize(
    ("luck", "loss", "after"),
    [
        ((3, 2), 3, {1: 10, 2: 7}),
        ((2, 3), 5, {1: 5, 2: 10}),
        ((3, 3), 1, {1: 9, 2: 10}),
        ((6, 1), 6, {1: 10, 2: 0}),
    ],
)
def test_the_weaker_side_of_a_raid_loses(wilds, luck, loss, after):
    world = wilds(scripted(1, *luck, loss, 20), trolls(10), trolls(10, 2, Coord(5, 6)))
    world.pass_season(90)
    assert populations(world) == after
    assert world.news[0].number == 20 - sum(after.values())


@pytest.mark.parametrize(
    ("other", "hostile"),
    [(trolls(9, 2), False), (trolls(9, 2, Coord(5, 7)), True), (trolls(9, 2, locked=True), True)],
)
def test_a_raid_needs_an_unlocked_enemy_within_one_hex(wilds, other, hostile):
    world = wilds(scripted(1, 1), trolls(10), other, hostile=hostile)
    world.pass_season(90)
    assert not world.news


@pytest.mark.parametrize(
    ("known_land", "neighbours", "percent"),
    [(False, [], 50), (True, [trolls(1, 2, NORTH, locked=True)], 50), (True, [], 10)],
)
def test_the_chance_of_resettling(wilds, known_land, neighbours, percent):
    def resettled(face):
        world = wilds(scripted(face), trolls(0), *neighbours, known_land=known_land)
        world.pass_spring(SPRING)
        return 100 in populations(world)

    assert resettled(percent)
    assert not resettled(percent + 1)


def test_newcomers_take_the_old_place_and_hoard_but_are_not_found(wilds):
    hoard = Hoard(gold=7, value=7)
    world = wilds(scripted(1), trolls(0, plot=54, site="a cave", hoard=hoard, note="damp", found=True))
    world.pass_spring(SPRING)
    (ogres,) = world.lairs()
    assert (ogres.creature, ogres.plot, ogres.site, ogres.hoard, ogres.note) == (
        "ogre",
        54,
        "a cave",
        hoard,
        "damp",
    )
    assert not ogres.found
    assert world.news[0].known


def test_spring_growth_is_to_the_nearest_creature(wilds):
    def grown(dice):
        world = wilds(dice, trolls(6))
        world.pass_spring(SPRING)
        return world.lairs()[0].strength

    assert exact_odds(grown) == {6: Fraction(1, 6), 7: Fraction(3, 6), 8: Fraction(2, 6)}


def test_half_of_an_overfull_lair_settle_where_one_stands_vacant(wilds):
    world = wilds(scripted(100, 6, 1), trolls(12), trolls(0, 2, NORTH))
    world.pass_spring(SPRING)
    assert populations(world) == {1: 8, 100: 8}
    assert [(item.kind, item.whom) for item in world.news] == [("migration", NewsGroup("trolls", 8, NORTH))]


@pytest.mark.parametrize("vacant", [trolls(0, 3, NORTH), trolls(0, 3, NORTH, locked=True)])
def test_migration_never_takes_a_hex_past_its_number(wilds, vacant):
    lairs = trolls(12), trolls(1, 2, NORTH, locked=True), vacant
    world = wilds(scripted(6, 1), *lairs, places={NORTH: 1 + vacant.locked})
    world.pass_spring(SPRING)
    assert populations(world) == {1: 8, 2: 1, 3: 0}


def test_a_lair_whose_creature_has_left_the_bestiary_is_left_as_it_is(wilds):
    stranger = replace(trolls(3, strength=9), creature="snark")
    world = wilds(scripted(1), stranger, trolls(5, 2))
    for passing in (world.pass_month, world.pass_season, world.pass_spring):
        passing(SPRING)
    assert world.lairs()[0] == stranger


def test_a_famine_lasts_and_ends(book):
    realms = RealmSimulation([Realm("Ten")], book, scripted(1, 2))
    for day in (90, 180, 270):
        realms.pass_season(day)
    assert [(item.day, item.kind, item.other) for item in realms.news] == [
        (90, "begins", "famine"),
        (270, "ends", "famine"),
    ]


@pytest.mark.parametrize(("ending", "kind", "overlord"), [((3,), "treaty", ""), ((2, 2), "conquest", "Egg")])
def test_a_war_ends_in_a_treaty_or_a_conquest(book, ending, kind, overlord):
    realms = RealmSimulation([Realm("Ten"), Realm("Egg")], book, scripted(3, 1, *ending))
    realms.pass_season(90)
    realms.pass_season(180)
    assert [item.kind for item in realms.news] == ["war", kind]
    assert list(realms.by_name.values()) == [Realm("Ten", overlord=overlord), Realm("Egg")]


def test_wars_always_have_two_sides_that_agree(book):
    realms = RealmSimulation([Realm(name) for name in "ABCDE"], book, seeded(1))
    for season in range(400):
        realms.pass_season(season)
        for name, realm in realms.by_name.items():
            if realm.affair and realm.affair.enemy:
                assert realms.by_name[realm.affair.enemy].affair == replace(realm.affair, enemy=name)
    assert {item.kind for item in realms.news} == {"begins", "ends", "war", "treaty", "conquest"}


def test_a_lone_realm_has_nobody_to_fight(book):
    realms = RealmSimulation([Realm("Ten")], book, scripted(3))
    realms.pass_season(90)
    assert not realms.news


def test_removing_a_realm_ends_its_wars_and_its_rule():
    realms = Realm("Ten", Affair("war", 2, "Egg"), "Egg"), Realm("Egg", Affair("war", 2, "Ten"))
    assert without_realm(realms, "Egg") == (Realm("Ten"),)


def test_news_from_elsewhere_never_crowds_out_what_the_party_knows():
    known = LairNews(0, "new master", NewsGroup("Odo", 1, HERE), known=True)
    flood = [replace(known, day=day, known=False) for day in range(1000)]
    kept = News.of(flood, []).after(News.of([known], []))
    assert (kept.known, len(kept.elsewhere), kept.elsewhere[0].day) == ((known,), NEWS_KEPT, 999)


@pytest.mark.parametrize("grid", [Grid(), Grid(even_raised=True)])
def test_a_tale_points_the_right_way(grid):
    for way, there in grid.neighbours(HERE).items():
        assert whereabouts(grid.step(there, way), "woods", HERE, grid) == f"in the woods to the {way}"
    assert whereabouts(Coord(5, 20), "mountain", HERE, grid) == "in the mountains far to the south"
