"""Receiving interactions and delivering their replies, and the names that cogs build on."""

from bot.chat.cog import Subject, download, help_topic, suggests
from bot.chat.dispatcher import Interaction
from bot.chat.rendering import render, renders
from bot.chat.suggestions import Suggestion

__all__ = ["Interaction", "Subject", "Suggestion", "download", "help_topic", "render", "renders", "suggests"]
