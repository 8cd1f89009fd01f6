"""Turns spent underground."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome, Public, Secret, action
from bot.play.atlas.documents import pass_time
from bot.play.atlas.dungeons import (
    VISIT,
    Floor,
    find_floor,
    move_party,
    ongoing_visit,
    open_dungeon,
    visit_to,
)
from bot.play.atlas.rooms import LEVELS, OnFloor, level_of
from bot.play.dungeon.stocker import Purchase, Stocker
from bot.play.fight.joining import RevealFoes
from bot.play.ledger.holders import wanderers_origin
from bot.play.party.lights import DUNGEON_TIME, lights_of, save_lights
from bot.rules import limits
from bot.rules.bestiary import Bestiary
from bot.rules.calendar import CALENDAR
from bot.rules.dice import Throw
from bot.rules.dungeon.exploring import (
    EXPLORING_FIGURES,
    Danger,
    Light,
    TurnsChecked,
    burn_lights,
    pass_turns,
    turns_of_light,
)
from bot.rules.dungeon.walking import Meeting
from bot.rules.encounters.approach import Surprise
from bot.rules.foes import Foes


class Explore(OnFloor, frozen=True, kw_only=True):
    turns: int = 1
    danger: Danger | None = None


class TimePassed(Struct, frozen=True):
    turns: int
    burning: tuple[Light, ...]
    burnt_out: tuple[Light, ...]


class Wanderers(Struct, frozen=True):
    purchase: Purchase
    distance: Throw
    foes: tuple[Foes, ...]


class Explored(Secret, frozen=True):
    floor: Floor
    passed: TimePassed
    stretch: TurnsChecked
    wanderers: Wanderers | None
    turns_left: int
    bestiary: Bestiary


class ExploringSeen(Public, frozen=True):
    passed: TimePassed
    creatures: tuple[str, ...] = ()
    feet: int = 0


@action(referee=True)
def explore(game: Game, request: Explore) -> Outcome:
    turns = limits.within(
        request.turns, 1, limits.TURNS_A_CALL, "The number of turns", hint="/explore turns:3"
    )
    floor = find_floor(game, request.dungeon, request.level, of_party=True)
    open_dungeon(game, floor.dungeon)
    if request.danger:
        game.save(LEVELS, replace(level_of(game, floor), danger=request.danger))
    passed, stretch = spend_turns(game, floor, turns)
    move_party(game, floor)
    wanderers = None
    if stretch.met:
        purchase, foes = roll_wanderers(game, floor)
        wanderers = Wanderers(purchase, game.dice.throw(game.book[EXPLORING_FIGURES].distance), foes)
    seen, revealed = ExploringSeen(passed), None
    if wanderers and wanderers.foes:
        creatures = tuple(group.in_words(game.bestiary) for group in wanderers.purchase.groups)
        seen = ExploringSeen(passed, creatures, wanderers.distance.total)
        revealed = RevealFoes(wanderers.foes)
        if (visit := ongoing_visit(game)) and visit.walk:
            meeting = Meeting(Surprise(), wanderers.distance.total, None, wanderers.foes)
            game.save(VISIT, replace(visit, walk=replace(visit.walk, meeting=meeting)))
    report = Explored(floor, passed, stretch, wanderers, turns - stretch.turns, game.bestiary)
    return Outcome(secret=report, reveal=seen, on_reveal=revealed, reroll=bool(stretch.faces))


def spend_turns(game: Game, floor: Floor, turns: int) -> tuple[TimePassed, TurnsChecked]:
    """Move the date and burn the lights, until the turns are spent or monsters come."""
    visit, lights = visit_to(game, floor), lights_of(game)
    lit_for, danger = turns_of_light(lights, turns, game.caller.now), danger_of(game, floor)
    stretch = pass_turns(turns, danger, game.book, game.dice, lit_for=lit_for, unchecked=visit.unchecked)
    passed = TimePassed(stretch.turns, *burn_lights(lights, stretch.turns, game.caller.now))
    game.save(VISIT, replace(visit, turns=visit.turns + stretch.turns, unchecked=stretch.unchecked))
    pass_time(game, stretch.turns / game.book[CALENDAR].turns_a_day)
    if lights:
        save_lights(game, passed.burning)
    return passed, stretch


def danger_of(game: Game, floor: Floor) -> Danger:
    """A level keeps the danger that the referee last gave it."""
    return level_of(game, floor).danger or (
        "unsafe" if game.setting(DUNGEON_TIME) == "shadowdark" else "1974"
    )


def roll_wanderers(game: Game, floor: Floor) -> tuple[Purchase, tuple[Foes, ...]]:
    stocker = Stocker(game, floor)
    purchase = stocker.buy(stocker.budget())
    foes = tuple(
        Foes(
            each.creature,
            each.count,
            wanderers_origin(game, index),
            each.hit_dice,
            each.hit_points,
            shown=True,
        )
        for index, each in enumerate(purchase.groups)
        if each.count
    )
    return purchase, foes
