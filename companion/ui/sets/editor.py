"""The form for one tile, avatar or card, whether on the shelf or in the middle of a game."""

from collections.abc import Callable
from typing import Any

from companion.sets.editing import made_from
from companion.ui.kit import Button, Column, Dialog, Grid, Text
from companion.ui.sets.cells import Cell
from rules.iot.columns import COLUMNS, RowError, defaults
from rules.iot.components import Component, GameSet
from rules.iot.effects import Check

NOUNS = {
    "tiles": "tile",
    "avatars": "avatar",
    "items": "Item",
    "risks": "Risk card",
    "privacy": "Privacy card",
    "daemons": "Daemon",
}
# Two panes, so that a Risk card needs no scrolling on a tablet.
_PANES = {
    "tiles": ("name, kind, number, dots, finds", "printed, note"),
    "avatars": ("name, role, speed, sanity, security, observation, coding", "items, abilities, note"),
    "items": (
        "name, kind, slots, failure slots, icons, held, copies, tradable",
        "fails, spend, kept when spent, abilities, note",
    ),
    "risks": ("name, tracker, dice, everyone, copies", "damage, effects, note"),
    "privacy": ("name, first, second, copies", "success, failure, note"),
    "daemons": ("name, corner, removal, copies", "held, note"),
}
_NEW = {"first": Check("observation"), "second": Check("coding", -1)}
_PRIMARY_ONLY = {"slots": 5, "failure slots": 2}


def edit_component(
    app: Any,
    game_set: GameSet,
    table: str,
    component: Component | None,
    on_done: Callable[[Component], object],
    name: str = "",
) -> Dialog:
    """Hands on a component that fits `game_set`, with an id and a marker of its own. `name` starts a new one."""
    return _Editor(game_set, table, component, on_done, name).open()


class _Editor(Dialog):
    def __init__(
        self, game_set: GameSet, table: str, old: Component | None, on_done: Callable[[Component], object], name: str
    ) -> None:
        self._set, self._table, self._old, self._on_done = game_set, table, old, on_done
        start = defaults(table) | _NEW | {"name": name[:60]}
        columns = {column.header: column for column in COLUMNS[table]}
        self._cells: dict[str, Cell] = {}
        panes = []
        for headers in _PANES[table]:
            for header in headers.split(", "):
                field = columns[header].field
                value = getattr(old, field) if old else start[field]
                if header in _PRIMARY_ONLY:
                    value = value or _PRIMARY_ONLY[header]
                self._cells[header] = Cell(game_set, table, columns[header], value, self._fit_kind)
            panes.append(Column(*(self._cells[header] for header in headers.split(", ")), gap=8))
        self._fit_kind(None)
        self._error = Text(color="danger")
        super().__init__(
            f"Edit the {NOUNS[table]}" if old else f"New {NOUNS[table]}",
            Grid(*panes, cell=340, gap=24),
            self._error,
            actions=[Button("Cancel"), Button("Save", self._save, kind="primary", stay=True)],
            width=920,
        )
        if old is None and not name:
            self._cells["name"].control.focus()

    def _fit_kind(self, _: Any) -> None:
        if self._table == "items":
            for header in _PRIMARY_ONLY:
                self._cells[header].shown = self._cells["kind"].written == "primary"

    def _outside(self) -> None:
        """A stray tap must not throw away a half-entered card."""

    def _save(self) -> None:
        row = {header: cell.written for header, cell in self._cells.items() if cell.shown}
        try:
            component = made_from(self._set, self._table, row, self._old)
        except RowError as error:
            self._show(error.faults | ({} if row["name"].strip() else {"name": "give it a name"}))
            return
        self.dismiss()
        self._on_done(component)

    def _show(self, faults: dict[str, str]) -> None:
        sentences = {key: text[0].upper() + text[1:] + "." * (text[-1] != "?") for key, text in faults.items()}
        for header, cell in self._cells.items():
            cell.error.text = sentences.pop(header, "")
        self._error.text = " ".join(sentences.values())
        self.body.scroll_to(next((cell for cell in self._cells.values() if cell.error.text), self._error))
