"""How settlements, castles and their masters read, in every subject."""

from bot.chat.text import lines, plain
from bot.play.people import Household
from bot.rules.words import either, sentence


def castle_lines(household: Household) -> str:
    """For referees: who holds a castle, with what, and what they want."""
    castle = household.castle
    if not castle.has_master:
        return f"{plain(castle.name)} has lost its master, and holds {forces_of(household)}."
    return lines(
        f"{plain(castle.name)} is held by {master_of(household)}, with {forces_of(household)}.",
        character_of(household),
    )


def master_of(household: Household) -> str:
    ranks = (each.creature.name for each in household.companies if each.role == "master")
    return plain(", ".join([household.castle.master, *ranks]))


def forces_of(household: Household) -> str:
    forces = [str(each) for each in household.companies if each.role != "master"]
    return plain(either(forces, "and")) or "no men"


def character_of(household: Household) -> str:
    castle = household.castle
    return f"{plain(sentence(castle.character))}. Demands {plain(castle.demand)}."
