"""Buttons, keys and dice that send an intent."""

import math

from kivy.metrics import dp, sp

from companion.play.intents import Play
from companion.play.views import Control, Controls, Dice, Die, Keypad, Line
from companion.ui import theme
from companion.ui.kit import Button, Column, DieFace, Item, Wrap, draw_panel
from companion.ui.kit.art import draw_art, shape_of
from companion.ui.kit.box import fit_across
from companion.ui.table.board import draw_hand
from companion.ui.table.prose import Prose
from companion.ui.table.slots import Send, Slots, ink, tap_for


class ControlButton(Button):
    """`look` is a layout of Controls, or "icon" for the icon alone, or "counter" or "key"."""

    slides, pointed = True, False

    def __init__(self, send: Send, look: str = "row", lines: int = 0, **options: object) -> None:
        self._send, self._look, self.art, self.label = send, look, "", ""
        if look == "list":
            self.align, self.inset, self.sizes = Item.align, Item.inset, Item.sizes
        elif look == "counter":
            self.inset, self.sizes = (8, 4), (14, 12, 18)
        else:
            self.inset, self.sizes = (10, 5), {"answers": (18, 13, 24), "key": (20, 13, 22)}.get(look, self.sizes)
        super().__init__(tall=look == "answers", lines=lines, **options)  # type: ignore[arg-type]

    def show(self, control: Control) -> None:
        self.name, self.label = control.id, control.label
        self.on_tap, self.once = tap_for(self._send, control.intent), isinstance(control.intent, Play)
        self.disabled = control.intent is None and self._look != "counter"
        if control.art != self.art:
            self.art, self.icon_size = control.art, round(dp(44) if control.art else sp(self.sizes[2]))
        self.kind = control.tone if control.tone in theme.BUTTONS else "plain"
        tinted = control.seat is not None or control.tone in ("warn", "info")
        self.color, self.selected = ink(control.tone, control.seat) if tinted else None, control.selected
        if self._look == "icon":
            self.kind = "quiet"
            self.set_words("", "", control.icon or "dots-horizontal")
        else:
            self.set_words(control.label, control.detail, "image" if control.art else control.icon)

    def point(self, pointed: bool) -> bool:
        if pointed != self.pointed:
            self.pointed = pointed
            self.repaint()
        return pointed

    def paint(self) -> None:
        super().paint()
        if self.pointed:
            draw_panel(self.x, self.y, self.width, self.height, "amber", self.radius, stroke=4)
            draw_hand(self.right - dp(14), self.y + dp(14))

    def least_height(self) -> float:
        if self._look == "grid":  # room for a label and two lines of detail, so that rows stay where they are
            return math.ceil(sp(16 + 2 * 13) * 1.3 + dp(12))
        return math.ceil(dp(56)) if self.art else super().least_height()

    def paint_content(self, ink: theme.Color, icon_ink: theme.Color) -> None:
        if self._look == "list" and self.kind in ("plain", "quiet") and not self.disabled:
            icon_ink = self.color or "accent"
        super().paint_content(ink, icon_ink)

    def paint_icon(self, x: float, y: float, size: float, color: theme.Color) -> None:
        if self.art:
            draw_art(self.art, x, y, size * min(1, shape_of(self.art)), 0.4 if self.disabled else 1)
        else:
            super().paint_icon(x, y, size, color)


class ControlsView(Wrap):
    """`look` is a layout of Controls, or "actions", "counter" or "key", which share a line equally."""

    def __init__(self, send: Send, look: str, **options: object) -> None:
        self._look, lines = look, 1 if look == "counter" else 0
        self._buttons = Slots[Control](lambda _: ControlButton(send, look, lines, fill=look != "row"))
        super().__init__(gap=4 if look in ("key", "counter") else 6, **options)  # type: ignore[arg-type]

    def show(self, part: Controls | Keypad) -> None:
        self.keep(*self._buttons.fill(part.keys if isinstance(part, Keypad) else part.controls))

    def size_children(self, width: float, height: float) -> float:
        members = self.members()
        if self._look == "row" or not members:
            return super().size_children(width, height)
        wanted = {"list": 1, "grid": 2, "answers": 2, "key": 6 if len(members) <= 6 else 5}.get(self._look, 6)
        cell = max(dp(theme.TOUCH), *(button.narrowest() for button in members))
        across = max(1, min(wanted, int((width + self.gap) // (cell + self.gap))))
        across = math.ceil(len(members) / math.ceil(len(members) / across)) if wanted == 6 else across
        down = 0.0
        for start in range(0, len(members), across):
            line = members[start : start + across]
            step = (width + self.gap) / (across if self._look in ("grid", "key") else len(line))
            for index, button in enumerate(line):
                fit_across(button, step - self.gap)
                self.places.append((button, index * step, down))
            tallest = max(button.wanted_height for button in line)
            for button in line:
                button.height = tallest
            down += tallest + self.gap
        return down - self.gap


class _DieView(DieFace):
    def __init__(self, send: Send) -> None:
        self._send = send
        super().__init__(6, 0)

    def show(self, die: Die) -> None:
        self.name = die.id
        self.on_tap, self.sides, self.ticked = tap_for(self._send, die.intent), die.sides, die.marked
        self.value, self.color = die.value, "warn" if die.doubtful else "good" if die.marked else "text"
        self.repaint()


class DiceView(Column):
    def __init__(self, send: Send) -> None:
        self._label, self._row, self._dice = Prose(), Wrap(gap=2), Slots[Die](lambda _: _DieView(send))
        super().__init__(self._label, self._row, gap=2)

    def show(self, dice: Dice) -> None:
        if dice.passed is None:
            self._label.show([Line(dice.label, "small")])
        else:
            tone, icon = ("good", "check-bold") if dice.passed else ("danger", "close-thick")
            self._label.show([Line(dice.label, "small", tone, icon)])  # type: ignore[arg-type]
        self._row.keep(*self._dice.fill(dice.dice))
