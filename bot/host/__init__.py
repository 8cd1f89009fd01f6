"""Running the bot on a machine: its settings, its process and its upkeep."""
