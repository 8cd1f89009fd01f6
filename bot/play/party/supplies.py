"""What time does to a party: its weather, food, conditions, wounds and wages."""

from msgspec.structs import replace

from bot.engine import OFF, Game, Public, Refusal, Setting, Shelf
from bot.engine.game import COUNTERS, IdCounter
from bot.play.atlas import COLOUR, colour_dice
from bot.play.party.belongings import after_paying, draw_supplies, left_to_the_party, supply_of
from bot.play.party.roster import CHARACTERS, all_living, living, party_size, roster_of, save_character
from bot.play.situation import CLOCK, Passing, as_time_passes, clock_of, days_passed, today
from bot.rules.calendar import CALENDAR
from bot.rules.colour.country import Weather, weather_on
from bot.rules.party.characters import Character
from bot.rules.party.haul import MOST_RATIONS, Food, after_days
from bot.rules.wounds import regained_in

WEATHER = Setting(
    "weather",
    subject="Wilderness",
    values={
        "told": "each day's weather is told",
        "slows": "it is told, and a storm halves travel",
        OFF: "no weather",
    },
)


class Upkeep(Public, frozen=True):
    """What some time has done to the party."""

    recovered: tuple[tuple[str, str], ...] = ()  # each name, and the condition that has worn off
    hungry: int = 0  # days running
    all_hungry: bool = True  # or else only those whose sheets the bot keeps
    healed: tuple[Character, ...] = ()
    paid: tuple[tuple[str, int], ...] = ()  # each hireling, and their wages
    unpaid: tuple[str, ...] = ()  # who have left
    refreshed: tuple[str, ...] = ()  # who have their spells back


FOOD = Shelf("food", Food, owner="party", merge=Food.merged)  # besides what characters carry


def give_own_weather(game: Game) -> None:
    """Roll, once, the number that every day's weather follows from.

    It is a counter, so that no undo changes the past.
    """
    if not game.last_id("weather"):
        game.put(COUNTERS.at("weather"), IdCounter(colour_dice(game, "weather").die(1_000_000)))


def weather_today(game: Game) -> Weather | None:
    """The weather on the party's date, or None if the campaign does not tell it."""
    is_told = game.setting(WEATHER) == "slows" or (game.setting(WEATHER) != OFF and game.is_on(COLOUR))
    return weather_on(today(game), game.last_id("weather"), game.book) if is_told else None


def pace_today(game: Game) -> float:
    """The share of a day's travel that a day makes."""
    weather = weather_today(game) if game.setting(WEATHER) == "slows" else None
    return 0.5 if weather and weather.slows else 1


@as_time_passes(20)
def wear_off(game: Game, passing: Passing) -> None:
    """Take off each sheet the conditions whose time is up."""
    now, recovered = days_passed(game), list[tuple[str, str]]()
    for each in roster_of(game):
        if over := [one for one in each.conditions if 0 < one.until <= now]:
            save_character(
                game, replace(each, conditions=tuple(one for one in each.conditions if one not in over))
            )
            recovered += [(each.name, one.word) for one in over if not each.dead]
    if recovered:
        passing.told.append(Upkeep(recovered=tuple(recovered)))


def food_of(game: Game) -> Food | None:
    """All the party's rations. They are counted once /party gives some, or the bot keeps a sheet."""
    food = game.get(FOOD.at()) or Food(for_all=False)
    if not (food.for_all or any(each.kept for each in living(game))):
        return None
    return replace(food, rations=min(food.rations + supply_of(game, "food"), MOST_RATIONS))


def _mouths(game: Game, food: Food) -> int:
    return party_size(game) or 1 if food.for_all else sum(each.kept for each in living(game))


def _feeds_all(game: Game, food: Food) -> bool:
    """Whether nobody in the party has rations on paper."""
    return food.for_all or all(each.kept for each in living(game))


def _save_food(game: Game, food: Food) -> None:
    """Store what is left of all the rations. Those that nobody carries go first."""
    carrying = supply_of(game, "food")
    draw_supplies(game, "food", carrying - food.rations)
    game.save(FOOD, replace(food, rations=max(0, food.rations - carrying)))


@as_time_passes(30)
def eat(game: Game, passing: Passing) -> None:
    """Eat counted rations on each day outside a settlement. A party of unknown size eats one a day."""
    if not passing.days or (food := food_of(game)) is None:
        return
    is_in_town = passing.place == "town" or (passing.place == "unplaced" and not food.for_all)
    if is_in_town and passing.doing not in ("travel", "hunt"):
        _save_food(game, replace(food, hungry=0))
        return
    forages, hunts = passing.doing in ("travel", "hunt"), passing.doing == "hunt"
    food, passing.found = after_days(
        food, passing.days, _mouths(game, food), game.book, game.dice, forages=forages, hunts=hunts
    )
    _save_food(game, food)
    passing.hungry = min(food.hungry, passing.days)
    if food.hungry and passing.doing in ("explore", "wait"):  # a journey always tells of its food
        passing.told.append(Upkeep(hungry=food.hungry, all_hungry=_feeds_all(game, food)))


@as_time_passes(40)
def heal(game: Game, passing: Passing) -> None:
    """Heal on each day of rest that is fed. Anything else breaks the rest, which then begins anew.

    Those who are down must be tended first.
    """
    clock, food = clock_of(game), food_of(game) if passing.hungry else None
    all_go_hungry = bool(food and food.for_all)
    rested = clock.rested + passing.days if passing.is_rest else 0
    game.save(CLOCK, replace(clock, rested=0 if all_go_hungry else rested))
    healed = []
    for each in (each for each in all_living(game) if passing.is_rest and can_heal(each)):
        fed = rested - (passing.hungry if all_go_hungry or each.kept else 0)
        if (regained := regained_in(fed, game.book) - regained_in(clock.rested, game.book)) > 0:
            healed.append(save_character(game, each.after_damage(-regained)).as_known())
    if healed:
        passing.told.append(Upkeep(healed=tuple(healed)))


def can_heal(character: Character) -> bool:
    """Whether rest would do any good. It does none to one who is helpless for good, as if turned to stone."""
    hindered = (
        each.boon.no_healing or (each.helpless and not (each.until or each.fight))
        for each in character.conditions
    )
    return bool(character.lost and character.left and not any(hindered))


@as_time_passes(60)
def pay_wages(game: Game, passing: Passing) -> None:
    """Pay each hireling who has a wage for the month to come. One who cannot be paid leaves."""
    day, month, paid, unpaid = today(game), game.book[CALENDAR].days_a_month, [], []
    for hireling in (each for each in living(game) if passing.days and each.wage and each.paid_until <= day):
        due, payer = (day - hireling.paid_until) // month + 1, _payer_of(game, hireling)
        wages = min(due, payer.gold // hireling.wage if payer else 0) * hireling.wage
        if payer and wages:
            save_character(game, after_paying(payer, wages, "wages"))
        if wages == due * hireling.wage:
            save_character(game, with_wages(hireling, wages, hireling.paid_until + due * month))
            paid.append((hireling.name, wages))
        else:
            game.delete(CHARACTERS.key_of(left_to_the_party(game, hireling)))
            unpaid.append(hireling.name)
    if paid or unpaid:
        passing.told.append(Upkeep(paid=tuple(paid), unpaid=tuple(unpaid)))


def with_wages(hireling: Character, wages: int, until: int) -> Character:
    """A hireling who has been paid up to a day. Whatever they buy with it stays theirs."""
    return replace(hireling, gold=hireling.gold + wages, stake=hireling.stake + wages, paid_until=until)


def _payer_of(game: Game, hireling: Character) -> Character | None:
    """A hireling's employer or, once they are dead or gone, another rolled character of the same player."""
    others = (
        each for each in living(game) if each.kept and not each.hireling and each.player == hireling.player
    )
    employer = game.get(CHARACTERS.at(hireling.employer))
    return employer if employer and not employer.dead else next(others, None)


def has_food_to_spare(game: Game) -> bool:
    """Whether the party has any rations, or might have on paper."""
    food = food_of(game)
    return food is None or bool(food.rations) or not _feeds_all(game, food)


def drop_food(game: Game) -> None:
    """Give up a day's rations, if they are counted."""
    if not has_food_to_spare(game):
        raise Refusal("The party has no food to spare. Nothing has changed.")
    if food := food_of(game):
        _save_food(game, replace(food, rations=max(0, food.rations - _mouths(game, food))))
