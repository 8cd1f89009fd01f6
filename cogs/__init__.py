"""One cog per subject: its commands, autocomplete and buttons, and how its outcomes read."""
