"""A host with no window. Its Sessions and its listener share one asyncio loop."""

import asyncio
import socket
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from companion.play.arrangement import Arrangement
from companion.play.presenter import Beginning, Keeping
from companion.play.record import Record
from companion.play.session import BOT_PACE, Session
from companion.sets import SetShelf
from companion.storage.preferences import Preferences
from companion.table import SavedGames, StorageError
from companion.web.classroom import Classroom
from companion.web.host import Host
from companion.web.invitations import InvitationFile
from companion.web.server import Server, origins


class NewGame(NamedTuple):
    game: str
    state: object
    bots: frozenset[int]
    asked_as: str  # the same again takes the game up instead
    repeats: bool  # its seed was given, so even once it has ended it is the game that is meant


class Windowless:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        folder: Path,
        bind: str,
        listener: socket.socket,
        report: Callable[[Exception], None],
        pace: float | None = None,
    ) -> None:
        """Raises StorageError."""
        self._loop, self._listener, self._pace = loop, listener, pace
        port = listener.getsockname()[1]
        self.file = InvitationFile(folder / "invitations" / f"serve-{port}.json")
        self.session = self._new_session(folder)
        if saved := self.file.invitations.table.game:
            try:
                self.session.resume(saved)
            except StorageError as error:
                report(error)
        self.origins = origins(bind, port)
        self.host = Host(self.file, self.session, self.origins[0], report)
        self.host.classroom = self.classroom = Classroom(
            self.file.invitations,
            self.host,
            SetShelf(folder / "sets"),
            lambda number: self._new_session(folder / "class" / f"table-{number}"),
        )

    def invite_anew(self) -> None:
        for door in (self.classroom, *self.host.rooms):
            door.remove_everybody()

    def _new_session(self, folder: Path) -> Session:
        keeping = Keeping(Preferences(folder / "preferences.json"), Record(folder / "record.json"))

        def later(seconds: float, work: Callable[[], None]) -> None:
            sitting = session.sitting
            only_bots = sitting is not None and len(sitting.bots) >= len(sitting.names)
            self._loop.call_later((0 if only_bots else BOT_PACE) if self._pace is None else self._pace, work)

        session = Session(SavedGames(folder / "games"), keeping, later)
        return session

    def begin(self, new: NewGame) -> None:
        """Raises StorageError."""
        kept, table = self.file.invitations, self.session.table
        if table and kept.asked_for == new.asked_as and (new.repeats or not table.game.ending(table.state)):
            return
        kept.asked_for = new.asked_as
        self.session.begin(new.game, Beginning(new.state, Arrangement(new.bots, cardboard=False)))

    async def run(self, names: Collection[str] = ()) -> None:
        """Until cancelled."""
        try:
            await Server(self.host, self._loop.call_soon_threadsafe, names).run(self._listener)
        finally:
            self.host.close()
            self.session.close()
