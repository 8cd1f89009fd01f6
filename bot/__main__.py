"""`python -m bot` is the `lairkeeper` command."""

from bot.cli import main

raise SystemExit(main())
