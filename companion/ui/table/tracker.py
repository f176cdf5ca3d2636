"""The track that the table fears."""

import math

from kivy.metrics import dp, sp

from companion.play.views import Tracker
from companion.ui import theme
from companion.ui.kit import Pressable, draw_icon, draw_panel, draw_text
from companion.ui.kit.motion import Motion
from companion.ui.kit.text import natural_width
from companion.ui.table.slots import Send, tap_for

_MENACE = (("accent", "circle"), ("warn", "decagram"), ("seat 1", "octagram"), ("danger", "octagram"))


class TrackerView(Pressable):
    def __init__(self, send: Send, end_icon: str) -> None:
        self._send, self._end_icon, self._motion = send, end_icon, Motion(self.repaint)
        self.tracker: Tracker | None = None
        self._from = 0.0
        super().__init__(name="tracker", size_hint_y=None, height=math.ceil(dp(34) + sp(17)))

    def show(self, tracker: Tracker) -> None:
        if tracker == self.tracker:
            return
        if self.tracker and tracker.value != self.tracker.value:
            self._from = self.marker
            self._motion.start(min(1.2, 0.4 + 0.15 * abs(tracker.value - self._from)))
        self.tracker, self.on_tap = tracker, tap_for(self._send, tracker.intent)
        self.label, self.words = tracker.label, [tracker.label, tracker.stage]
        self.repaint()

    @property
    def marker(self) -> float:
        """Where it is drawn just now."""
        return self._from + (self.tracker.value - self._from) * self._motion.eased if self.tracker else 0

    def least_width(self) -> float:
        return float(dp(240))

    def paint(self) -> None:
        if not (tracker := self.tracker):
            return
        (color, shape), length, size = _MENACE[tracker.menace], max(1, tracker.length), round(sp(13))
        alarm = (1 - self._motion.share) * (tracker.value > self._from) * (self._end_icon == "skull")
        ground = theme.tint("blood", 0.07 * tracker.menace + 0.25 * alarm, "raised" if self.pressed else "surface")
        draw_panel(self.x, self.y, self.width, self.height, ground)
        if tracker.menace > 1:
            draw_panel(self.x, self.y, self.width, self.height, "blood", stroke=tracker.menace - 1)
        left, right, y = self.x + dp(22), self.right - dp(50), self.y + dp(18)
        stage = min(natural_width(tracker.stage, size, True), self.width * 0.45)
        text_y, room = self.top - dp(3) - size * 0.65, self.width - stage - dp(66)
        draw_text(tracker.label, self.x + dp(10), text_y, size, "text", False, "left", room)
        draw_text(tracker.stage, right, text_y, size, color, True, "right", stage)
        cells = min(length, int((right - left) // dp(7)))
        step, marker = (right - left) / max(1, cells), min(length, self.marker)
        for cell in range(cells):
            filled = cell < marker * cells / length
            hot = theme.tint("blood", cell / cells, "amber") if self._end_icon == "skull" else "accent"
            height = dp(8 + 8 * cell / cells)
            draw_panel(left + cell * step, y - height / 2, step - dp(2), height, hot if filled else "line", 3)
        end = dp(24 + 5 * tracker.menace)
        draw_icon(self._end_icon, self.right - dp(25), self.center_y, end, color if tracker.menace else "faint")
        x = left + (right - left) * marker / length + dp(3) * alarm * math.sin(self._motion.share * 40)
        reach = dp(32 + 2 * tracker.menace) * (1 + 0.25 * alarm)
        draw_icon("circle", x, y, reach * 1.1, ground)
        draw_icon(shape, x, y, reach, color)
        draw_text(str(round(self.marker)), x, y, dp(16), "background", bold=True)
