"""The creatures that Reveal has shown, and that no fight holds yet."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine import Game, Shelf
from bot.play.situation import present_moment
from bot.rules.foes import Foes

_MOST_REMEMBERED = 40


class Sighting(Struct, frozen=True, omit_defaults=True):
    """What one scene's players have been shown."""

    latest: tuple[Foes, ...] = ()
    moment: str = ""  # of those
    earlier: tuple[Foes, ...] = ()


SIGHTINGS = Shelf("sighting", Sighting, owner="scene")


def _sighting(game: Game) -> Sighting:
    return game.get(SIGHTINGS.at(game.scene)) or Sighting()


def _keep(game: Game, latest: Sequence[Foes], earlier: Sequence[Foes]) -> None:
    if latest or earlier:
        moment = present_moment(game) if latest else ""
        game.put(
            SIGHTINGS.at(game.scene), Sighting(tuple(latest), moment, tuple(earlier[-_MOST_REMEMBERED:]))
        )
    else:
        game.delete(SIGHTINGS.at(game.scene))


def _without(shown: Sighting, foes: Sequence[Foes]) -> list[Foes]:
    origins = {each.origin for each in foes}
    return [each for each in (*shown.earlier, *shown.latest) if each.origin not in origins]


def note_sighting(game: Game, revealed: Sequence[Foes]) -> None:
    """Note what a Reveal shows, as the latest thing seen."""
    shown = [foes for foes in revealed if foes.shown and foes.origin]
    _keep(game, shown, _without(_sighting(game), shown))


def forget_sighting(game: Game, fighting: Sequence[Foes]) -> None:
    """Note that some foes have joined a fight, which from now on says what players can see of them."""
    _keep(game, (), _without(_sighting(game), fighting))


def was_shown(game: Game, foes: Foes) -> bool:
    """Whether players have been shown these creatures, and as many of them."""
    shown = _sighting(game)
    return any(
        each.origin == foes.origin and each.count >= foes.count for each in (*shown.earlier, *shown.latest)
    )


def sighted_now(game: Game) -> tuple[Foes, ...]:
    """Those last shown, as they were then, until the party moves on or the day ends."""
    shown = _sighting(game)
    return shown.latest if shown.latest and shown.moment == present_moment(game) else ()


def sighted_undead(game: Game) -> tuple[Foes, ...]:
    """Those of `sighted_now`, if there are undead among them."""
    known = {foes: creature for foes in sighted_now(game) if (creature := game.bestiary.get(foes.creature))}
    return tuple(known) if any(each.undead for each in known.values()) else ()
