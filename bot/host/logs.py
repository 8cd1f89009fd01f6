"""The log, which goes to standard error and never holds a token."""

import logging
import re

# An interaction's token is part of its address, and lets its holder speak as the bot for 15 minutes.
_ADDRESS_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+/)[\w.=-]+")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _ADDRESS_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    logging.captureWarnings(True)
