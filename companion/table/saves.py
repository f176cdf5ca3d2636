"""The games on this tablet."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

from companion.storage.paths import data_dir
from companion.table.entry import BadEntry, StorageError, key_of
from companion.table.log import Log
from companion.table.positions import load, rules_of, start_entry, state_at
from companion.table.savefile import read_save
from companion.table.store import Store, explained
from companion.table.table import Card, Table, new_author
from rules import Game

MAX_NAME = 200


class SavedGame(NamedTuple):
    id: str
    game_id: str
    name: str
    summary: str
    played_at: float
    ended: bool
    problem: str  # why it cannot be opened, or ""


class SavedGames:
    """Every method raises StorageError, with a message for a player, and leaves the other games as they were."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = Path(folder) if folder is not None else data_dir() / "games"
        self._open: WeakSet[Table] = WeakSet()

    def create(self, game: Game[Any], state: Any, name: str = "") -> Table:
        return self.create_from(start_entry(game, state), name, game)

    def create_from(self, start: bytes, name: str = "", game: Game[Any] | None = None) -> Table:
        """A new saved game that has only this start entry."""
        return self._keep(*load({key_of(start): start}, "The new game", game), name)

    def open(self, id: str) -> Table:
        store = Store.open(self._path(id))
        try:
            card, table = store.fact("card", Card), Table(id, *load(dict(store.entries()), "This game"), store)
            if card is not None and table.entries < card.entries:
                raise StorageError("This game is damaged: its last entries are missing.")
        except BaseException:
            store.close()
            raise
        self._open.add(table)
        return table

    def delete(self, id: str) -> None:
        path = self._path(id)
        for table in list(self._open):
            if table.id == id:
                table.close()
        with explained("The game could not be deleted"):
            for suffix in (".sqlite", ".sqlite-wal", ".sqlite-shm", ".updates", ".lock"):
                path.with_suffix(suffix).unlink(missing_ok=True)

    def export(self, id: str, path: Path | str) -> None:
        with closing(self.open(id)) as table:
            table.export(path)

    def import_file(self, path: Path | str) -> str:
        """Makes a new saved game. A file of the game that is being shared restores that game on every tablet."""
        path = Path(path)
        name, entries = read_save(path)
        game, log = load(entries, path.name)
        for table in list(self._open):
            if table.shared and not table.closed and table.log.root.key == log.root.key:
                table.restore(path)
                return table.id
        with closing(self._keep(game, log, name)) as table:
            return table.id

    def salvage(self, id: str) -> str:
        """Copies what can still be read of a damaged game into a new one, and leaves the damaged file alone."""
        entries: dict[str, bytes] = {}
        name = ""
        with closing(Store.open(self._path(id))) as store:
            with suppress(StorageError):
                entries.update(store.entries())
            with suppress(StorageError):
                name = store.fact("name", str, "")
        try:
            first, start = next(iter(entries.items()), ("", b""))
            if key_of(start) != first:
                raise BadEntry("its start is lost")
            log = Log(start)
            game = rules_of(log, "This game")
            log.add(log.place(entries)[0])
            state_at(game, log, log.head)
        except BadEntry as fault:
            raise StorageError(f"Nothing of this game can be recovered: {fault}.") from fault
        with closing(self._keep(game, log, f"{name} (recovered)".strip())) as table:
            return table.id

    def facts(self, name: str, kind: Any) -> Iterator[tuple[str, Any]]:
        """One fact of each readable game that has it, with the game's id, newest first."""
        for saved in self.list():
            with suppress(StorageError), closing(Store.open(self._path(saved.id))) as store:
                if (value := store.fact(name, kind)) is not None:
                    yield saved.id, value

    def list(self) -> list[SavedGame]:
        """Newest first."""
        games = [self._describe(path) for path in self.folder.glob("*.sqlite")]
        return sorted(games, key=lambda saved: saved.played_at, reverse=True)

    def _describe(self, path: Path) -> SavedGame:
        try:
            with closing(Store.open(path)) as store:
                card, name = store.fact("card", Card), store.fact("name", str, "")
            if card is None:
                raise StorageError("This game is damaged: its summary is missing.")
        except StorageError as error:
            changed = 0.0
            with suppress(OSError):
                changed = path.stat().st_mtime
            return SavedGame(path.stem, "", path.name, "", changed, False, str(error))
        return SavedGame(path.stem, card.game, name, card.summary, card.played_at, card.ended, "")

    def _keep(self, game: Game[Any], log: Log, name: str) -> Table:
        id = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
        card = Card.of(game, state_at(game, log, log.head), len(log.nodes))
        facts = {"name": name[:MAX_NAME], "author": new_author(), "card": card}
        store = Store.create(self._path(id), ((key, node.data) for key, node in log.nodes.items()), facts)
        table = Table(id, game, log, store)
        self._open.add(table)
        return table

    def _path(self, id: str) -> Path:
        if not id or Path(id).name != id:
            raise StorageError(f"There is no saved game called {id!r}.")
        return self.folder / f"{id}.sqlite"
