"""Where fights are kept, one to a scene, and the situations in which an action may run."""

from typing import Literal, NamedTuple

from msgspec import Raw, Struct

from bot.engine import Game, Question, Refusal, Request, Shelf
from bot.engine.actions import NO_REQUEST, store_request
from bot.engine.cards import TooLate
from bot.play.situation.place import Place, situation_of
from bot.rules import limits
from bot.rules.fight.groups import FightGroup
from bot.rules.fight.rounds import Fight
from bot.rules.foes import Origin
from bot.store.reader import Where

FIGHTS = Shelf(
    "fight",
    Fight,
    owner="scene",
    most_bytes=16 * limits.DOCUMENT_BYTES,  # a ward tells apart every creature that it faces
    names=lambda fight: fight.names,
    forget=lambda fight, person: fight.without_names(person.names),
    usual=True,
)


class Fighters(NamedTuple):
    """A group that has an origin, and whose fight it is in."""

    scene: int
    group: FightGroup
    party: int


def all_fighters(game: Game, near: Origin | None = None) -> list[Fighters]:
    """From every channel's and thread's fight, or with `near` those that draw on its hex or dungeon."""
    wanted = Where("groups[].origin.kind", "", starts=True)
    if near and near.path:
        wanted = Where("groups[].origin.path[0]", near.path[0])
    return [
        Fighters(int(path.partition("/")[2]), group, fight.party)
        for path, fight in game.search(FIGHTS.at(), wanted).items()
        for group in fight.present
        if group.origin
    ]


class EndFight(Request, frozen=True):
    """End the scene's fight. It is declared here so that whatever a fight is in the way of can offer it."""

    fight: int | None = None
    then: Raw = NO_REQUEST  # what to do next, in the same commit


def stored_fight(game: Game) -> Fight | None:
    """The scene's latest fight, even if it is over."""
    return game.get_once(FIGHTS.at(game.scene))


def fight_in_sight(game: Game) -> Fight | None:
    """The fight that players can see here, or in the party's own scene. No other counts."""
    game.require_party()

    def find() -> Fight | None:
        return next((each for each in game.get_many(FIGHTS, {game.scene, game.party}) if each.in_sight), None)

    return game.derived(FIGHTS.at(), (game.scene, game.party), find)


def no_fight(*, pressed: bool) -> Refusal:
    """The refusal of a button whose fight is over, or else of a command that needs one."""
    if pressed:
        return TooLate("That fight is over. Nothing has changed.")
    return Refusal("There is no fight here.", hint="/fight add monster:orc count:6")


class When(Struct, frozen=True):
    """The situations in which an action may run, as the `when` of its `@action`."""

    places: tuple[Place, ...] = ()  # with none, any
    fight: Literal["any", "none", "in sight", "on"] = "any"  # one that is on may be wholly hidden

    def holds(self, game: Game) -> bool:
        """Whether both the party's place and the state of any fight allow the action now."""
        return self._suits_place(game) and self._suits_fight(game)

    def __call__(self, game: Game, request: Request) -> None:
        """Refuse a request with the cause, or offer to end the fight that is in its way."""
        if not self._suits_place(game):
            where = (
                "there" if "road" in self.places else "in a town" if "town" in self.places else "underground"
            )
            raise Refusal(f"The party is not {where} now. Nothing has changed.", hint="/status")
        if self._suits_fight(game):
            return
        if self.fight != "none":
            raise no_fight(pressed=bool(game.pressed_on))
        if (fight := stored_fight(game)) and fight.in_sight and game.is_referee:
            end = EndFight(fight.id, store_request(request))
            raise Question("The party is in a fight. End it, and go on?", {"End fight": end})
        raise Refusal("The party is in a fight. That must end first, where it is being played.")

    def _suits_place(self, game: Game) -> bool:
        return not self.places or situation_of(game).place in self.places

    def _suits_fight(self, game: Game) -> bool:
        if self.fight in ("any", "none"):
            return self.fight == "any" or not fight_in_sight(game)
        fight = stored_fight(game)
        return bool(fight and (fight.present if self.fight == "on" else fight.in_sight))


AT_PEACE = When(fight="none")
IN_A_FIGHT = When(fight="in sight")
WITH_MONSTERS = When(fight="on")
UNDERGROUND = When(("underground",))
EXPLORING = When(("underground",), "none")
ABOVE_GROUND = When(("town", "road"), "none")
IN_TOWN = When(("town", "unplaced"), "none")  # a party on no map is taken to be in some town
