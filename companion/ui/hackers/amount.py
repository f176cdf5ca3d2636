"""A stepper for bits, with a bar between its buttons so that any amount is a tap or two away."""

from collections.abc import Callable
from typing import Any

from kivy.metrics import dp, sp

from companion.ui import theme
from companion.ui.kit import Column, IconButton, Pressable, Row, Text, draw_panel, draw_text
from companion.ui.kit.shapes import disc
from companion.ui.kit.touch import dragged


class Bar(Pressable):
    def __init__(self, on_slide: Callable[[int], object], color: theme.Color, **options: Any) -> None:
        self._on_slide, self._color = on_slide, color
        self.value, self.most = 0, 1
        self._landed = 0.0
        super().__init__(lambda: self._slide_to(self._landed), size_hint_y=None, height=dp(theme.TOUCH), **options)

    def least_width(self) -> float:
        return float(dp(96))

    def x_of(self, value: int) -> float:
        return float(self.x + dp(20) + (self.width - dp(40)) * value / max(1, self.most))

    def paint(self) -> None:
        knob, start = self.x_of(self.value), self.x + dp(6)
        draw_panel(start, self.center_y - dp(4), self.width - dp(12), dp(8), "line", 4)
        draw_panel(start, self.center_y - dp(4), knob - start, dp(8), self._color, 4)
        disc(knob, self.center_y, dp(19), self._color)
        draw_text(str(self.value), knob, self.center_y, min(sp(19), dp(22)), "background", bold=True)

    def on_touch_down(self, touch: Any) -> bool:
        self._landed = touch.x
        return super().on_touch_down(touch)

    def on_touch_move(self, touch: Any) -> bool:
        # A finger that goes up or down is scrolling the pane.
        if touch.grab_current is self and dragged(touch):
            sideways = abs(touch.x - touch.ox) > abs(touch.y - touch.oy)
            if touch.ud.setdefault("sliding", sideways):
                self._slide_to(touch.x)
        return super().on_touch_move(touch)

    def _slide_to(self, x: float) -> None:
        self._on_slide(round((x - self.x_of(0)) / (self.x_of(max(1, self.most)) - self.x_of(0)) * self.most))


class Amount(Column):
    """It only asks for a value; `show` tells it what came of that."""

    def __init__(self, name: str, on_ask: Callable[[int], object], color: theme.Color) -> None:
        self.bar = Bar(on_ask, color, name=f"{name} amount")
        self._less = IconButton("minus", lambda: on_ask(self.bar.value - 1), f"{name} less", "plain")
        self._more = IconButton("plus", lambda: on_ask(self.bar.value + 1), f"{name} more", "plain")
        self._outcome = Text(style="small", color="muted", align="right", fit=True)
        caption = Row(Text(name, bold=True, lines=1), self._outcome)
        super().__init__(caption, Row(self._less, self.bar, self._more, gap=4), gap=2)

    def show(self, value: int, low: int, high: int, outcome: str, lost: bool = False) -> None:
        self.bar.value, self.bar.most = value, high
        self.bar.repaint()
        self._less.disabled, self._more.disabled = value <= low, value >= high
        self._outcome.text, self._outcome.color = outcome, "danger" if lost else "muted"
