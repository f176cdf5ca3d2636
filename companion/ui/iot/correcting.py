"""The mode in which a tap on the board corrects it instead of playing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.ui.iot import corrections, decks
from companion.ui.kit import Button, Card, Grid, Row, Text
from rules.iot.state import State

_HOW = "Tap a tile to set what is on it, a corner to add a Connector, or a Connector to move or remove it."
_TAKING_OVER = "Make the app match your table: tokens and Connectors, each player, the tracker, and whose turn it is. "


class Correcting(Card):
    def __init__(self, app: Any, on_change: Callable[[], object]) -> None:
        self.app, self._on_change = app, on_change
        self.taking_over = False
        self.lifted: int | None = None  # the Connector that is being moved
        self._how = Text()
        self._remove = Button("Remove this Connector", self._remove_lifted, "delete", "danger", fill=True)
        self._others = Grid(cell=150, gap=6)
        done = Button("Done", self.stop, "check-bold", "primary", name="Done correcting")
        heading = Row(Text("Correcting", "title", "warn"), done)
        super().__init__(heading, self._how, self._remove, self._others, outline="warn", shown=False)

    def start(self, taking_over: bool = False) -> None:
        self.shown, self.taking_over, self.lifted = True, taking_over, None
        self._on_change()

    def stop(self) -> None:
        self.shown, self.taking_over, self.lifted = False, False, None
        self._on_change()

    def show(self, state: State) -> None:
        if self.lifted not in state.connectors:
            self.lifted = None
        lifted = self.lifted is not None
        self._how.text = "Tap the corner where it belongs." if lifted else _TAKING_OVER * self.taking_over + _HOW
        self._remove.shown = lifted
        names = [player.name for player in state.players]
        self._others.rebuild(names, partial(self._buttons, names))

    def corner_tapped(self, corner: int) -> None:
        if corner in self.app.table.state.connectors:
            self.lifted = None if corner == self.lifted else corner
            self._on_change()
        elif self.lifted is None:
            self.app.play({"do": "correct_connectors", "add": [corner]})
        elif self.app.play({"do": "correct_connectors", "add": [corner], "remove": [self.lifted]}):
            self._finish()

    def _remove_lifted(self) -> None:
        if self.app.play({"do": "correct_connectors", "remove": [self.lifted]}):
            self._finish()

    def _finish(self) -> None:
        if not self.taking_over:
            self.stop()

    def _buttons(self, names: list[str]) -> list[Button]:
        app = self.app
        return [
            Button("Tracker and turn", partial(corrections.correct_table, app), "gauge"),
            Button("Decks", partial(decks.open_decks, app), "cards", name="Correct the decks"),
            *(
                Button(name, partial(corrections.correct_player, app, seat), "account", name=f"Correct {name}", lines=1)
                for seat, name in enumerate(names)
            ),
        ]
