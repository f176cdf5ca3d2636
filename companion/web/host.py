"""Decides who comes in and to which table. Use it from the Sessions' thread."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from companion.language import best_language
from companion.play.session import Session
from companion.play.signals import Signal
from companion.table import StorageError
from companion.web.guards import Allowance, Guesses
from companion.web.invitations import Guest, InvitationFile
from companion.web.messages import Heard, Hello, Shut, written
from companion.web.room import Door, Link, Room
from companion.web.steward import Steward
from companion.web.uploads import Upload

if TYPE_CHECKING:
    from companion.web.classroom import Classroom

UPLOAD_BURST, UPLOADS_A_SECOND = 10, 0.5  # for one browser
MAX_UPLOADS = 12  # on their way at once


class Host:
    """`origin` begins each invitation: "http://192.168.1.20:8474". `report` hears of what should not have happened."""

    def __init__(
        self, file: InvitationFile, session: Session, origin: str, report: Callable[[Exception], None]
    ) -> None:
        self.file, self.origin, self._report = file, origin, report
        self.on_keep: Signal[[]] = Signal()  # an invitation, or who holds it, has changed
        self.classroom: Classroom | None = None
        self._doors: dict[Link, Door] = {}
        self._guesses = Guesses()
        self._upload_rates: dict[str, Allowance] = {}
        self._uploading: set[str] = set()
        self._unkept = self._closed = False
        self.room = Room(session, file.invitations.table, self)

    @property
    def rooms(self) -> list[Room]:
        return [] if self._closed else [self.room, *(self.classroom.rooms if self.classroom else ())]

    def url(self, code: str) -> str:
        return f"{self.origin}/{code}"

    def keep(self) -> None:
        try:
            changed = self.file.keep()
        except StorageError as error:  # play goes on, and only a restart would turn people out
            if not self._unkept:
                self.report(error)
            changed = self._unkept = True
        else:
            self._unkept = False
        if changed:
            self.on_keep.tell()

    def report(self, error: Exception) -> None:
        self._report(error)

    def greet(self, link: Link, hello: Hello) -> None:
        found = self._let_in(link, hello)
        if isinstance(found, Shut):
            link.shut(found)
            return
        door, guest, token = found
        self.keep()
        link.send(written("welcome", token=token))
        self._doors[link] = door
        door.enter(link, guest)

    def hear(self, link: Link, message: Heard) -> None:
        door = self._doors.get(link)
        if door is None or link not in door.links:
            return
        try:
            door.links[link].hear(message)
        except Exception as error:
            link.shut(Shut.NONSENSE)
            self.part(link)
            if not isinstance(error, msgspec.ValidationError):
                self.report(error)

    def part(self, link: Link) -> None:
        if door := self._doors.pop(link, None):
            door.leave(link)

    def upload(self, token: str, at: str) -> Upload | None:
        """None for a stranger."""
        for room in self.rooms:
            if (guest := room.invitation.holder(token)) and guest.id in room.session.viewers:
                rate = self._upload_rates.setdefault(guest.proof, Allowance(UPLOAD_BURST, UPLOADS_A_SECOND))
                allowed = guest.proof not in self._uploading and len(self._uploading) < MAX_UPLOADS and rate.has()
                if allowed:
                    self._uploading.add(guest.proof)
                steward = Steward(room.session, guest.id, lambda text: None)
                return Upload(steward, at, allowed, partial(self._uploading.discard, guest.proof))
        return None

    def close(self) -> None:
        self._closed = True
        self.room.close()
        if self.classroom:
            self.classroom.close()

    def _let_in(self, link: Link, hello: Hello) -> tuple[Door, Guest, str] | Shut:
        doors: list[Door] = [*filter(None, [self.classroom])] if hello.teacher else [*self.rooms]
        if self._closed:
            return Shut.AWAY
        token = hello.token if hello.code else hello.last_token
        for door in doors:
            if guest := door.invitation.holder(token):
                return door, guest, token
        if not self._guesses.may_try(link.source):
            return Shut.GUESSES
        opened = next((door for door in doors if door.invitation.opens_to(hello.code)), None)
        if opened is None:
            if hello.code:
                self._guesses.missed(link.source)
            return Shut.REMOVED if token else Shut.NOT_INVITED
        if guest := opened.invitation.holder(hello.last_token):
            return opened, guest, hello.last_token
        admitted = opened.admit(link.device, best_language(hello.languages))
        return (opened, *admitted) if admitted else Shut.FULL
