"""Naming the realms that lie offstage."""

from bot.engine import Game, Outcome, Refusal, Request, Secret, action
from bot.engine.actions import anywhere
from bot.play.atlas import REALMS
from bot.rules import limits, names
from bot.rules.world.realms import MOST_REALMS, Realm, RealmList, without_realm


class ShowRealms(Request, frozen=True):
    """/world realm, with no name."""


class NameRealm(Request, frozen=True):
    name: str
    remove: bool = False


class RealmsNamed(Secret, frozen=True):
    realms: tuple[Realm, ...]
    added: str = ""
    removed: str = ""


def realms_of(game: Game) -> tuple[Realm, ...]:
    return listed.realms if (listed := game.get(REALMS.at())) else ()


def save_realms(game: Game, realms: tuple[Realm, ...]) -> None:
    if realms:
        game.save(REALMS, RealmList(realms))
    else:
        game.delete(REALMS.at())


@action(referee=True, when=anywhere, view=True)
def show_realms(game: Game, request: ShowRealms) -> Outcome:
    return Outcome(secret=RealmsNamed(realms_of(game)))


@action(referee=True, when=anywhere)
def name_realm(game: Game, request: NameRealm) -> Outcome:
    realms = realms_of(game)
    if not request.name.strip():
        raise Refusal("Say which realm. With no options, this lists them.", hint="/world realm")
    name = limits.tidy_name(request.name, "A realm's name")
    if request.remove:
        name = names.choose(name, (realm.name for realm in realms), "realm", hint="/world realm")
        save_realms(game, realms := without_realm(realms, name))
        return Outcome(secret=RealmsNamed(realms, removed=name))
    if any(names.fold(realm.name) == names.fold(name) for realm in realms):
        raise Refusal(f"There is already a realm called {name}.", hint="/world realm")
    if len(realms) == MOST_REALMS:
        hint = f"/world realm name:{realms[0].name} remove:True"
        raise Refusal(f"A campaign can have at most {MOST_REALMS} realms.", hint=hint)
    save_realms(game, realms := (*realms, Realm(name)))
    return Outcome(secret=RealmsNamed(realms, added=name))
