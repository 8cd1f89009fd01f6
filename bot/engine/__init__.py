"""What runs any action and commits it, and the names that subjects build on. It knows no subject."""

from bot.engine.actions import (
    Confirmable,
    Outcome,
    Public,
    Question,
    Request,
    Secret,
    Several,
    action,
    anywhere,
    confirm,
    run_within,
)
from bot.engine.documents import Shelf
from bot.engine.game import Game
from bot.engine.replies import Button, Field, File, Form, FormQuestion, Reply, button, menu
from bot.engine.settings import OFF, ON, Setting
from bot.rules.errors import Refusal
from bot.store.reader import Where

__all__ = [
    "OFF",
    "ON",
    "Button",
    "Confirmable",
    "Field",
    "File",
    "Form",
    "FormQuestion",
    "Game",
    "Outcome",
    "Public",
    "Question",
    "Refusal",
    "Reply",
    "Request",
    "Secret",
    "Setting",
    "Several",
    "Shelf",
    "Where",
    "action",
    "anywhere",
    "button",
    "confirm",
    "menu",
    "run_within",
]
