"""The one set of books for creatures: who holds them, and what has become of each."""

from bot.play.ledger.attitudes import (
    as_regarded,
    attitude_of,
    first_reaction,
    keep_attitude,
    kept_attitude,
    regard_party,
)
from bot.play.ledger.captives import HELD, Captives, captives_of, keep_captives
from bot.play.ledger.fights import (
    change_group,
    check_own_fight,
    fighters_among,
    flight_of,
    foes_of,
    follow_holders,
    free_to_fight,
    keep_fight,
    reinforcements,
    take_wounded,
    those_free,
)
from bot.play.ledger.holders import HOLDERS, Holder, Holding, Refuge, Spoils, outdoor_origin, wanderers_origin
from bot.play.ledger.losses import Flight, holding_of, losses_of, note_met, refuges_for, still_there
from bot.play.ledger.results import (
    Loot,
    TakeHoard,
    TakeLoot,
    loot_as_seen,
    other_refuges,
    record_move,
    take_loot,
    unlooted_sites,
)
