"""What a class talks about after a game: one table's debrief, the tables side by side, and their results."""

from companion.debrief.pages import comparison, debrief
from companion.debrief.spreadsheet import results

__all__ = ["comparison", "debrief", "results"]
