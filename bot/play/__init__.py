"""The subjects: all that users can ask for, as actions."""

import sys
from importlib import import_module

# Release 1 taught these modules as `bot.play.actions` and so on, so they still import from there.
for _moved in ("actions", "documents", "game", "replies", "settings"):
    sys.modules[f"{__name__}.{_moved}"] = globals()[_moved] = import_module(f"bot.engine.{_moved}")
