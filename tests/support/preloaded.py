"""What the server of `forks.py` loads once, for every process that it forks."""

import gc

import bot.cli  # noqa: F401
from bot.client import load_subjects
from bot.formats.shipped import check_shipped_tables

load_subjects()
check_shipped_tables()
gc.freeze()
