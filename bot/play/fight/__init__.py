"""A fight: its groups, rounds, attacks and card."""

from bot.play.fight.attacks import HoldBack, MakeAttack, waits_for_referee
from bot.play.fight.card import RoundCard, card_of, fight_just_over
from bot.play.fight.damage import RunDown
from bot.play.fight.doses import GroupAffected, after_dose, bring_on_groups, could_affect
from bot.play.fight.fighters import (
    CharacterView,
    acting_character,
    character_view,
    check_able,
    has_try_left,
    monsters_are_owed,
    on_the_roster,
    yet_to_act,
)
from bot.play.fight.fleeing import Chased, DropBait, Flee, can_drop
from bot.play.fight.joining import (
    AddToFight,
    BringBack,
    BringIntoSight,
    FoesSeen,
    RevealFoes,
    StartFight,
    fall_upon_those_met,
    new_group,
    reveal_foes,
    with_newcomer,
    with_sighted,
)
from bot.play.fight.morale_checks import (
    MORALE_HINT,
    Chase,
    MoraleInFull,
    MoraleResult,
    MoraleVerdict,
    after_try,
    chase_of,
    check_group,
    morale_rules,
    valid_modifier,
    valid_score,
    with_flight,
)
from bot.play.fight.playing import PlayRound, has_only_last_blows
from bot.play.fight.rounds import NextRound, RoundWasSkipped, round_for_attempt
from bot.play.fight.rulings import SetSurprise
from bot.play.fight.sightings import forget_sighting, sighted_now, sighted_undead
from bot.play.fight.state import (
    PLAY_BY_POST,
    NewFight,
    ask_if_idle,
    current_fight,
    fight_to_join,
    known_groups,
    may_set_aside,
    new_fight_request,
    referee_ends_rounds,
    require_fight,
    save_fight,
)
from bot.play.fight.swings import can_strike, throws_true
from bot.play.fight.views import (
    FIGHT,
    ROUND,
    FightPanel,
    GroupView,
    PlayersFight,
    ShowFight,
    common_bestiary,
    group_labels,
    groups_called,
    is_well_known,
    kind_called,
    listed_bestiary,
    one_group,
    players_view,
    view_of,
)
