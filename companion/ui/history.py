"""Everything that has happened at the open table, newest first."""

from typing import Any

from companion.table import HistoryItem
from companion.ui.kit import Button, Card, Chip, Column, Icon, LazyList, Row, Text, TextField
from companion.ui.page import Page

_ICONS = {"undo": "undo", "redo": "redo", "switch": "source-branch"}


class HistoryPage(Page):
    title = "History"
    needs_table = True

    def build(self) -> None:
        self._undo = Button("Undo", self.app.undo, "undo", name="Undo", lines=1, max_width=220)
        self._redo = Button("Redo", self.app.redo, "redo", name="Redo", lines=1, max_width=220)
        self.header.add(self._undo, self._redo)
        self._query = TextField(hint="Search the history", on_change=self._show, name="Search")
        self._list = LazyList(pad=(16, 0, 16, 16), gap=6, max_width=900)
        self.add(Row(self._query, pad=(16, 10)), self._list)

    def refresh(self) -> None:
        table = self.app.opened
        for button, label in ((self._undo, table.undo_label), (self._redo, table.redo_label)):
            button.detail, button.disabled = label or "", not label
        self._items = list(enumerate(table.history(), 1))[::-1]
        self._show(self._query.text)

    def _show(self, query: str) -> None:
        found: list[Any] = self._items
        if words := query.casefold().split():
            found = [entry for entry in found if _mentions(entry[1], words)]
        if found:
            self._list.show(found, _row)
        else:
            note = "Nothing in the history says that." if self._items else "Nothing has been played yet."
            self._list.show([note], lambda text: Text(text, color="muted", align="center"))


def _mentions(item: HistoryItem, words: list[str]) -> bool:
    text = " ".join((item.label, *item.events)).casefold()
    return all(word in text for word in words)


def _row(entry: tuple[int, HistoryItem]) -> Card:
    number, item = entry
    played = item.kind == "play" and not item.undone
    story = Column(
        Text(item.label, color="text" if played else "muted", bold=played),
        Text("\n".join(event for event in item.events if event != item.label), "small", "muted"),
        gap=2,
    )
    return Card(
        Row(
            Text(str(number), color="muted", fit=True),
            Icon(_ICONS[item.kind], 20, "muted") if item.kind in _ICONS else None,
            story,
            Chip("Undone", "undo", "warn") if item.undone else None,
            align="top",
            gap=12,
        ),
        pad=(14, 10),
    )
