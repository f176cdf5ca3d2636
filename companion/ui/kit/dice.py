"""Dice as they lie on the table."""

import math
from collections.abc import Callable
from typing import Any

from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty

from companion.ui import theme
from companion.ui.kit.drawing import draw_icon, draw_text
from companion.ui.kit.touch import Pressable


def draw_die(
    sides: int, value: int, x: float, y: float, size: float, color: theme.Color = "text", ticked: bool = False
) -> None:
    """A value of 0 is a die still to be thrown. The tick marks a die that passes, for those who cannot see green."""
    if not value:
        draw_icon("square-rounded-outline" if sides == 6 else "hexagon-outline", x, y, size, "line")
    elif sides == 6 and 1 <= value <= 6:
        draw_icon(f"dice-{value}", x, y, size * 1.2, color)
    else:
        draw_icon("hexagon", x, y, size * 1.2, color)
        draw_icon("triangle-outline", x, y + size * 0.08, size * 0.92, theme.rgba("background", 0.16))
        draw_text(str(value), x, y, size * 0.48, "background", bold=True)
    if ticked:
        x, y = x + size * 0.37, y + size * 0.37
        draw_icon("circle", x, y, size * 0.48, "background")
        draw_icon("check-circle", x, y, size * 0.42, color)


class DieFace(Pressable):
    value = NumericProperty(0)
    color = ObjectProperty("text")
    ticked = False

    def __init__(
        self,
        sides: int,
        value: int,
        on_tap: Callable[[], object] | None = None,
        color: theme.Color = "text",
        **options: Any,
    ) -> None:
        self.sides = sides
        side = math.ceil(dp(theme.TOUCH))
        options = {"name": f"d{sides} showing {value}", "size": (side, side)} | options
        super().__init__(on_tap, value=value, color=color, size_hint=(None, None), **options)
        self.fbind("value", self.repaint)
        self.fbind("color", self.repaint)

    def paint(self) -> None:
        ink = "muted" if self.pressed else self.color
        draw_die(self.sides, self.value, self.center_x, self.center_y, self.height * 0.92, ink, self.ticked)
