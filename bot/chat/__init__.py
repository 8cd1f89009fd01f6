"""Receiving interactions and delivering their replies, and the names that cogs build on."""

from bot.chat.cog import Subject, Suggestion, download, help_topic, suggests
from bot.chat.dispatcher import Interaction
from bot.chat.rendering import render, renders

__all__ = ["Interaction", "Subject", "Suggestion", "download", "help_topic", "render", "renders", "suggests"]
