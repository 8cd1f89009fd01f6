"""Each subject's slash commands, autocomplete and wording."""
