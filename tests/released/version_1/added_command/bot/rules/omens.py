from bot.rules.tables import TableSpec, rolled_text

OMENS = TableSpec("omens", rolled_text)
