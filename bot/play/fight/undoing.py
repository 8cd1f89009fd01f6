"""Undo in a fight, where a player's attempt and the referee's secrets share one document."""

from contextlib import suppress

from bot.engine import Game, Refusal
from bot.engine.hooks import UNDO_HANDLERS, UndoHandler
from bot.play.fight.state import current_fight
from bot.play.fight.views import RefereesFight, panel_of
from bot.play.ledger import keep_fight
from bot.play.situation import FIGHTS
from bot.rules.fight.rounds import Fight, as_players_know, without_change


def _merge(game: Game, before: Fight | None, after: Fight | None, now: Fight | None) -> Fight | None:
    if as_players_know(after) in (as_players_know(before), as_players_know(now)):
        with suppress(ValueError):  # a creature would be held off by an attempt that is no longer there
            return without_change(before, after, now)
    raise Refusal("That cannot be undone, because a later change depends on it. Undo the later one first.")


def _restore(game: Game, fight: Fight | None) -> None:
    keep_fight(game, game.scene, fight, restoring=True)


def _view(game: Game) -> RefereesFight | None:
    fight = current_fight(game)
    return RefereesFight(panel_of(game, fight)) if fight else None


UNDO_HANDLERS[FIGHTS.name] = UndoHandler(_merge, _restore, _view)
