"""Answers the teacher's page."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec

from companion.language import LANGUAGES, language
from companion.table import StorageError
from companion.web import class_view as orders
from companion.web import messages
from companion.web.class_view import AnyOrder, class_view, dealt_at, table_name
from companion.web.feed import Feed
from companion.web.invitations import Guest
from companion.web.messages import Ask, Heard, written
from companion.web.qr import qr_svg
from companion.web.steward import download
from companion.web.table_cards import table_cards

if TYPE_CHECKING:
    from companion.web.classroom import Classroom


class TeacherSteward:
    def __init__(self, classroom: "Classroom", guest: Guest, send: Callable[[str], None]) -> None:
        self._class, self._guest, self._send, self.id = classroom, guest, send, guest.id
        self._feed = Feed(send)
        default = classroom.shelf.default_name
        self._sets, self._problem = sorted(classroom.shelf.names(), key=lambda name: name != default), ""

    def show(self) -> None:
        view = class_view(self._class.kept, self._class.rooms, self._sets, self._guest.language, self._problem)
        self._feed.show(msgspec.to_builtins(view, enc_hook=language(view.language)))

    def hear(self, message: Heard) -> None:
        """Raises ValueError for an order that the page would not send."""
        if isinstance(message, Ask):
            self._send(written("answer", id=message.id, text=self._answer(message)))
        elif isinstance(message, messages.Intent):
            order: AnyOrder = msgspec.convert(message.intent, AnyOrder)
            self._problem = ""
            try:
                self._obey(order, message.at)
            except (ValueError, StorageError) as error:
                self._problem = error.args[0]
            self._class.changed()

    def _obey(self, order: AnyOrder, at: str) -> None:
        classroom = self._class
        match order:
            case orders.MakeTables() | orders.EndClass() if at != dealt_at(classroom.kept):
                pass  # a second tap must not sweep away the games that the first began
            case orders.MakeTables():
                classroom.deal(order)
            case orders.EndClass():
                classroom.end()
            case orders.Pause(paused):
                classroom.pause(paused)
            case orders.Remove(table, browser) if 1 <= table <= len(classroom.rooms):
                classroom.rooms[table - 1].remove(browser)
            case orders.Speak(code) if code in LANGUAGES:
                self._guest.language = code

    def _answer(self, ask: Ask) -> str:
        rooms, said = self._class.rooms, language(self._guest.language)
        if ask.kind == "art":
            return next((qr_svg(room.url) for room in rooms if ask.name == f"qr/{room.invitation.code}"), "")
        if ask.kind == "cards":
            return table_cards([(table_name(number), room.url) for number, room in enumerate(rooms, 1)], said)
        from companion import debrief

        tables = [(said(name), table) for name, table in self._class.named_tables()]
        if ask.kind == "results" and tables:
            return download("results.xlsx", debrief.results(tables, said))
        if ask.kind == "debrief" and tables and not ask.name:
            return debrief.comparison(tables, said)
        table = {str(number): room.session.table for number, room in enumerate(rooms, 1)}.get(ask.name)
        return debrief.debrief(table, said) if ask.kind == "debrief" and table else ""
