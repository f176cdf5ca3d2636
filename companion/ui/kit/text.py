"""Text, icons and other things that are only looked at."""

import math
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp, sp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.ui import theme
from companion.ui.kit.box import with_defaults
from companion.ui.kit.drawing import Drawn, draw_icon, draw_panel, draw_text
from companion.ui.kit.typeset import LINE_HEIGHT, break_lines, glyph, text_width


def natural_width(text: str, size: int, bold: bool) -> int:
    return max(text_width(line, size, bold) for line in break_lines(text, size, bold, 4000)) if text else 0


def ask_for_room(widget: Any) -> None:
    """After a change to what a widget of natural width holds."""
    if widget.size_hint_x is None:
        widget.offer(widget.room)
        if hasattr(widget.parent, "invalidate"):
            widget.parent.invalidate()


class Text(Drawn):
    """Plain text, never markup. Its height follows its width; empty text has none."""

    text = StringProperty("")
    color = ObjectProperty("text")
    bold = BooleanProperty(False)

    def __init__(
        self,
        text: str = "",
        style: str = "body",
        color: theme.Color = "text",
        align: str = "left",
        lines: int = 0,
        fit: bool = False,
        bold: bool = False,
        **options: Any,
    ) -> None:
        size, heavy = theme.STYLES[style]
        self.font_size = round(sp(size))
        self.align, self.most_lines = align, lines
        self.lines: tuple[str, ...] = ()
        options = {"size_hint_x": None if fit or "width" in options else 1, "size_hint_y": None} | options
        self._fit = "width" not in options
        # Until a container gives it a width, wrapping would be wasted work.
        super().__init__(text=text, color=color, bold=bold or heavy, **with_defaults(options, width=0))
        self.fbind("text", self._changed)
        self.fbind("bold", self._changed)
        self.fbind("width", self._wrap)
        self.fbind("color", self.repaint)
        self._changed()

    def wanted_width(self) -> float:
        return natural_width(self.text, self.font_size, self.bold) if self._fit else float(self.width)

    def least_width(self) -> float:
        return min(self.wanted_width(), 4 * self.font_size) if self._fit else float(self.width)

    def paint(self) -> None:
        step = round(self.font_size * LINE_HEIGHT)
        x = {"left": self.x, "center": self.center_x, "right": self.right}[self.align]
        y = self.center_y + step * (len(self.lines) - 1) / 2
        for index, line in enumerate(self.lines):
            draw_text(line, x, y - index * step, self.font_size, self.color, self.bold, self.align)

    def _changed(self, *_: Any) -> None:
        ask_for_room(self)
        self._wrap()

    def _wrap(self, *_: Any) -> None:
        if self.text and self.width > 0:
            self.lines = break_lines(self.text, self.font_size, self.bold, math.floor(self.width), self.most_lines)
        else:
            self.lines = ()
        if self.size_hint_y is None:
            self.height = len(self.lines) * round(self.font_size * LINE_HEIGHT)
        self.repaint()


class Icon(Drawn):
    icon = StringProperty("")
    color = ObjectProperty("text")

    def __init__(self, icon: str, size: float = 24, color: theme.Color = "text", **options: Any) -> None:
        if icon:
            glyph(icon)  # a wrong name fails here, where it was written
        side = round(sp(size))
        super().__init__(icon=icon, color=color, size_hint=(None, None), size=(side, side), **options)
        self.fbind("icon", self.repaint)
        self.fbind("color", self.repaint)

    def paint(self) -> None:
        if self.icon:
            draw_icon(self.icon, self.center_x, self.center_y, self.height, self.color)


class Meter(Drawn):
    value = NumericProperty(0)
    maximum = NumericProperty(1)
    color = ObjectProperty("accent")

    def __init__(self, value: float = 0, maximum: float = 1, color: theme.Color = "accent", **options: Any) -> None:
        super().__init__(value=value, maximum=maximum, color=color, size_hint_y=None, height=round(dp(8)), **options)
        for name in ("value", "maximum", "color"):
            self.fbind(name, self.repaint)

    def least_width(self) -> float:
        return float(dp(24) if self.size_hint_x is not None else self.width)

    def paint(self) -> None:
        share = min(1, max(0, self.value / self.maximum)) if self.maximum else 0
        draw_panel(self.x, self.y, self.width, self.height, "line", 4)
        draw_panel(self.x, self.y, self.width * share, self.height, self.color, 4)


class Picture(Drawn):
    """A texture, as large as fits."""

    texture = ObjectProperty(None, allownone=True)

    def __init__(self, texture: Any = None, **options: Any) -> None:
        super().__init__(texture=texture, **options)
        self.fbind("texture", self.repaint)

    def least_width(self) -> float:
        return 0 if self.size_hint_x is not None else float(self.width)

    def frame(self) -> tuple[float, float, float, float]:
        """Where the texture lies: left, bottom, width and height."""
        across, up = self.texture.size if self.texture else (1, 1)
        scale = min(self.width / across, self.height / up)
        return self.center_x - across * scale / 2, self.center_y - up * scale / 2, across * scale, up * scale

    def paint(self) -> None:
        if self.texture is not None:
            x, y, width, height = self.frame()
            Color(1, 1, 1, 1)
            Rectangle(texture=self.texture, pos=(x, y), size=(width, height))
