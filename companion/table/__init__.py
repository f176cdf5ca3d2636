"""The log of a game: store, undo, and who answers a roll."""

from companion.table.entry import StorageError, digest
from companion.table.rivals import OtherLine, SetAside
from companion.table.savefile import SUFFIX
from companion.table.saves import SavedGame, SavedGames
from companion.table.table import Change, HistoryItem, Table

__all__ = [
    "SUFFIX",
    "Change",
    "HistoryItem",
    "OtherLine",
    "SavedGame",
    "SavedGames",
    "SetAside",
    "StorageError",
    "Table",
    "digest",
]
