"""The pictures on the home screen, drawn from the icon font so that they are sharp at any size."""

import cmath
import math

from kivy.graphics import Color, SmoothLine
from kivy.metrics import dp, sp

from companion.ui import theme
from companion.ui.kit import Drawn, draw_icon

_ROOMS = (
    ("sofa", "info"),
    ("fridge", "info"),
    ("skull", "danger"),
    ("bed", "info"),
    ("cube", "accent"),
    ("garage", "warn"),
)
_NODES = (
    (-0.34 + 0.3j, "laptop", "warn"),
    (0.3 + 0.36j, "router-wireless", "muted"),
    (0j, "server", "violet"),
    (-0.3 - 0.34j, "shield-lock", "warn"),
    (0.36 - 0.26j, "laptop", "info"),
)
_LINKS = (0, 1), (0, 2), (0, 3), (1, 2), (1, 4), (2, 3), (2, 4)


class _Art(Drawn):
    """Places are complex numbers, in widths from its centre."""

    def __init__(self, side: float) -> None:
        super().__init__(size_hint=(None, None), size=(round(side),) * 2)

    def point(self, place: complex) -> tuple[float, float]:
        return self.center_x + place.real * self.width, self.center_y + place.imag * self.width

    def stamp(self, icon: str, place: complex, size: float, color: theme.Color) -> None:
        draw_icon(icon, *self.point(place), size * self.width, color)


def _ring(reach: float) -> list[complex]:
    return [cmath.rect(reach, math.tau * corner / 6) for corner in range(6)]


class Logo(_Art):
    """A Databox among the rooms of the house."""

    def __init__(self) -> None:
        super().__init__(sp(76))

    def paint(self) -> None:
        for corner, place in enumerate(_ring(0.37)):
            self.stamp("hexagon", place, 0.3, "line" if corner % 3 else "violet")
        self.stamp("cube", 0, 0.52, "accent")


class Cover(_Art):
    """A game's board in miniature."""

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        super().__init__(dp(148))

    def paint(self) -> None:
        if self._game_id == "iot":
            for place, (icon, color) in zip((0j, *_ring(0.34)), (("server", "text"), *_ROOMS), strict=True):
                self._badge("hexagon", place, 0.42, icon, color)
        else:
            Color(*theme.rgba("line"))
            for link in _LINKS:
                SmoothLine(points=[part for end in link for part in self.point(_NODES[end][0])], width=dp(1.6))
            for place, icon, color in _NODES:
                self.stamp("circle", place, 0.33, "surface")
                self._badge("circle", place, 0.33, icon, color)

    def _badge(self, shape: str, place: complex, size: float, icon: str, color: str) -> None:
        self.stamp(shape, place, size, theme.rgba(color, 0.2))
        self.stamp(icon, place, 0.16, color)
