"""The end of the game, with the Threat Tracker plotted over it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.graphics import Color, SmoothLine
from kivy.metrics import dp, sp

from companion.ui import theme
from companion.ui.kit import Button, Card, Drawn, Icon, Row, Text, draw_icon, draw_panel, draw_text
from rules.iot import board
from rules.iot.card_text import counted
from rules.iot.endings import ENDINGS, VICTORY
from rules.iot.state import State


class TrackerPlot(Drawn):
    def __init__(self) -> None:
        self.values: list[int] = [0]
        self.length = 1
        super().__init__(name="Tracker plot", shown=False)

    def show(self, state: State) -> None:
        self.values, self.length = [*state.track, state.tracker], state.set.tracker_length
        self.repaint()

    def paint(self) -> None:
        draw_panel(self.x, self.y, self.width, self.height, "surface", 14)
        left, right, bottom, top = self.x + sp(52), self.right - sp(28), self.y + sp(60), self.top - sp(76)
        turns = max(1, len(self.values) - 1)

        def at(turn: float, value: float) -> tuple[float, float]:
            return left + (right - left) * turn / turns, bottom + (top - bottom) * min(1, value / self.length)

        heading = "The Threat Tracker, turn by turn"
        draw_text(heading, left, self.top - sp(28), sp(18), bold=True, anchor="left", max_width=right - left)
        for value in (*range(0, self.length - 1, 5 if self.length < 40 else 20), self.length):
            color, y = "danger" if value == self.length else "line", at(0, value)[1]
            draw_panel(left, y, right - left, max(1, dp(1)), color, 0)
            draw_text(str(value), left - sp(10), y, sp(14), "muted", anchor="right")
        draw_text("Defeat", left, top + sp(14), sp(14), "danger", anchor="left")
        for turn in range(0, turns + 1, 1 + turns // 10):
            draw_text(str(turn), at(turn, 0)[0], bottom - sp(16), sp(14), "muted")
        draw_text("Turns played", (left + right) / 2, bottom - sp(40), sp(14), "muted")
        points = [at(turn, value) for turn, value in enumerate(self.values)]
        Color(*theme.rgba("warn"))
        SmoothLine(points=[part for point in points for part in point], width=dp(1.6))
        for point in points[:: 1 + turns // 60]:
            draw_icon("circle", *point, dp(10), "warn")


def ending_card(app: Any, state: State, switch_view: Callable[[], object]) -> Card:
    won = state.ending == VICTORY
    color = "good" if won else "danger"
    facts = [
        f"{board.databoxes(state)} of {state.databoxes_to_win} Databoxes",
        f"{counted(state.turn.round, 'round')}, {counted(state.turn.number, 'turn')}",
        f"The tracker ended at {state.tracker}, and peaked at {max([*state.track, state.tracker])}",
    ]
    return Card(
        Row(Icon("trophy" if won else "skull", 44, color), Text("Victory" if won else "Defeat", "display", color)),
        Text(ENDINGS[state.ending or ""], "heading"),
        Text("\n".join(facts), color="muted"),
        Button("Play again", partial(app.replace, "iot.setup"), "replay", "primary", fill=True, tall=True),
        Button("Board or chart", switch_view, "chart-line", fill=True),
        Button("Home", partial(app.go, "home"), "home", fill=True),
        outline=color,
        name="Ending",
    )
