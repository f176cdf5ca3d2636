"""One SQLite file a game: its entries, and a few facts that belong to this tablet alone."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import msgspec

from companion.table.entry import FORMAT, StorageError

APPLICATION_ID = int.from_bytes(b"DBOX")
NEWER = "was saved by a newer version of Databox Companion. Update the app to open it"

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (number INTEGER PRIMARY KEY, key TEXT NOT NULL, data BLOB NOT NULL);
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
"""


def cause(error: Exception) -> str:
    """Why a file could not be used, in a player's words."""
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_FULL" or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full. Free some space and try again"
    if name.startswith("SQLITE_IOERR"):
        return "the disk is full or failing. Free some space and try again"
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "another program is using its file"
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return "its file cannot be written. Check the folder's permissions and free space"
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return f"its file is damaged ({error})"


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StorageError(f"{doing}: {cause(error)}.") from error


class Store:
    _open: "WeakSet[Store]" = WeakSet()

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._db = connection
        self.path = path
        self._claim: sqlite3.Connection | None = None
        self._open.add(self)

    @classmethod
    def in_memory(cls) -> "Store":
        store = cls(sqlite3.connect(":memory:", check_same_thread=False), None)
        store._db.executescript(_SCHEMA)
        return store

    @classmethod
    def create(cls, path: Path, entries: Iterable[tuple[str, bytes]], facts: Mapping[str, Any]) -> "Store":
        """The file appears whole or not at all."""
        draft = path.with_suffix(".draft")
        try:
            with explained("The game could not be saved"):
                path.parent.mkdir(parents=True, exist_ok=True)
                store = cls(sqlite3.connect(draft), draft)
                try:
                    store._db.executescript(f"PRAGMA journal_mode = MEMORY; {_SCHEMA}")
                    store.write(entries, facts)
                    store._db.execute("PRAGMA journal_mode = WAL")
                finally:
                    store.close()
                draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> "Store":
        # Closing a second handle on the file would drop SQLite's locks, and another program would discard its journal.
        if twin := next((store for store in list(cls._open) if store.path == path), None):
            return cls(twin._db, path)
        with explained("This game cannot be opened"):
            with path.open("rb") as file:
                header = file.read(72)
            # Judged from the bytes, so that SQLite never touches a file that is not ours to change.
            if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
                raise StorageError("This file is damaged, or is not a saved game of Databox Companion.")
            if int.from_bytes(header[60:64]) > FORMAT:
                raise StorageError(f"This game {NEWER}.")
            try:
                return cls(_connect(path, "NORMAL"), path)
            except sqlite3.OperationalError:  # a full disk has no room for the shared index, which this does without
                return cls(_connect(path, "EXCLUSIVE"), path)

    def entries(self) -> Iterator[tuple[str, bytes]]:
        with explained("This game cannot be opened"):
            query = "SELECT CAST(key AS TEXT), CAST(data AS BLOB) FROM entries ORDER BY number"
            yield from ((key or "", data or b"") for key, data in self._db.execute(query))

    def fact(self, name: str, kind: Any, default: Any = None) -> Any:
        with explained("This game cannot be opened"):
            row = self._db.execute("SELECT CAST(value AS BLOB) FROM facts WHERE name = ?", (name,)).fetchone()
            return msgspec.json.decode(row[0] or b"", type=kind) if row else default

    def write(self, entries: Iterable[tuple[str, bytes]], facts: Mapping[str, Any]) -> None:
        """All of it is on the disk when this returns, or none of it is."""
        with explained("That could not be saved"), self._db:
            self._db.executemany("INSERT INTO entries (key, data) VALUES (?, ?)", entries)
            rows = [(name, msgspec.json.encode(value)) for name, value in facts.items()]
            self._db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", rows)

    def claim(self) -> bool:
        """Reserves the right to speak for this copy at a shared table. False if another window has it."""
        if self._claim is None and self.path is not None:
            try:  # a lock that every platform has, and that ends with its process
                self._claim = sqlite3.connect(self.path.with_suffix(".lock"), timeout=0, check_same_thread=False)
                self._claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                self.release()
                return error.sqlite_errorname != "SQLITE_BUSY"
        return True

    def release(self) -> None:
        if self._claim is not None:
            self._claim.close()
            self._claim = None

    def close(self) -> None:
        self.release()
        self._open.discard(self)
        if not any(store._db is self._db for store in list(self._open)):
            self._db.close()


def _connect(path: Path, locking: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=2, check_same_thread=False)
    try:
        connection.executescript(f"PRAGMA locking_mode = {locking}; PRAGMA synchronous = FULL")
        if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise StorageError(f"This game {NEWER}.")
    except BaseException:
        connection.close()
        raise
    return connection
