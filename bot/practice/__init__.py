"""The practice table: the real bot on a simulated Discord, and a page from which to play it."""

from bot.practice.table import PracticeTable, practice_table

__all__ = ["PracticeTable", "practice_table"]
