"""Which buttons are pressed at random, and what is typed into their forms."""

import re

from bot.engine.actions import load_request

SECRET_KINDS = ["vampire", "troll", "grue"]


# A player may name a secret kind, and the same label would then mean another group in each twin.
# A round of drinks and the sage are there to tell them something of the secrets.
NOT_PRESSED = re.compile(
    "|".join(["Referee", "Look ", "Buy a round", "Where is there", *SECRET_KINDS]), re.IGNORECASE
)


LIKELY_PRESSES = (
    "Start fight",
    "Reveal",
    "Bring",
    "Undo it",
    "Kill one",
    "Record",
    "They",
    "Turn",
    "Monsters",
    "Play the round",
    "All attack",
    "Tend",
    "Take back",
    "Apply",
    "Attack",
    "Reinf",
    "Go on",
    "Door to",
    "Force",
    "Loot",
    "End fight",
    "Take",
    "Give",
    "Use",
    "Shop",
    "Inn",
    "Hire",
    "Cast",
    "Unknown",
    "Bind",
    "Meddle",
    "Talk",
    "Offer a gift",
    "Pay",
    "Leave them",
    "Overrule",
    "Question",
    "Release",
    "Fight",
    "Flee",
    "Door",
    "Enter",
    "Jobs",
    "Done: ",
    "Restock",
    "Explore",
    "Go home",
    "Fill the party",
    "Keep my sheet",
    "Roll a",
    "Gather",
)


def fill_in(pick, button):
    kinds = [each.creature for each in getattr(load_request(button.request), "foes", ())]
    counts = ["", "", "", "", "1", "all", *(f"{count} {kind}" for kind in kinds for count in (1, 2, "all"))]
    texts = {
        "looted": ["", "yes"],
        "damage": ["1", "2", "9"],
        "amount": ["3", "d6", "all"],
        "abilities": [""],
        "which": [""],
        "name": ["Owls"],
        "save": [""],
        "condition": [""],
    }
    fields = button.form.fields if button.form else ()
    return {each.name: each.text or pick.choice(texts.get(each.name, counts)) for each in fields}
