"""Undead that Reveal has shown and no fight holds yet, so that a cleric can turn them at once."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.engine import Game, Shelf
from bot.play.atlas.documents import today
from bot.play.ledger.holders import party_whereabouts
from bot.rules.foes import Foes


class Sighting(Struct, frozen=True):
    foes: tuple[Foes, ...]
    place: str
    day: int


SIGHTINGS = Shelf("sighting", Sighting, owner="scene")


def note_sighting(game: Game, revealed: Sequence[Foes]) -> None:
    """Whatever is shown next takes its place."""
    shown = tuple(foes for foes in revealed if foes.shown and foes.origin)
    if any((creature := game.bestiary.get(foes.creature)) and creature.undead for foes in shown):
        game.put(SIGHTINGS.at(game.scene), Sighting(shown, _place(game), today(game)))
    else:
        forget_sighting(game)


def forget_sighting(game: Game) -> None:
    game.delete(SIGHTINGS.at(game.scene))


def sighted(game: Game) -> tuple[Foes, ...]:
    """Until the party moves on, or the day ends."""
    sighting = game.get(SIGHTINGS.at(game.scene))
    if sighting is None or (sighting.place, sighting.day) != (_place(game), today(game)):
        return ()
    return tuple(foes for foes in sighting.foes if game.bestiary.get(foes.creature))


def _place(game: Game) -> str:
    return msgspec.json.encode(party_whereabouts(game)).decode()
