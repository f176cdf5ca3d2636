"""The bar over a table: whose move it is, undo and redo, and the ways out."""

from kivy.metrics import dp, sp

from companion.play.views import TableScreen
from companion.ui.kit import IconButton, Row, Text
from companion.ui.kit.box import Box, fit_across, wanted_width
from companion.ui.page import Page
from companion.ui.table.controls import ControlButton
from companion.ui.table.slots import ink
from rules.words import say


class TopBar(Box):
    """On a narrow screen the banner has a line of its own."""

    def __init__(self, page: Page) -> None:
        self._app, send = page.app, page.app.send
        self._back = IconButton("arrow-left", page.back, say("Back"))
        self._banner, self._status = Text(style="title", lines=1, name="banner"), Row(fit=True, gap=4)
        self._undo = ControlButton(send, "row", 1, width=round(sp(210)))
        self._icons = [ControlButton(send, "icon", width=round(dp(48))) for _ in range(5)]
        self._shown: object = None
        super().__init__(self._back, self._banner, self._status, gap=4, pad=4, background="surface")

    def enter(self) -> None:
        self._status.set(*self._app.feature_widgets("status_widget"))

    def show(self, screen: TableScreen) -> None:
        self._banner.text, self._banner.color = screen.banner.text, ink("plain", screen.banner.seat)
        controls = screen.undo, screen.redo, screen.history, screen.rules, screen.menu
        for index, (button, control) in enumerate(zip(self._icons, controls, strict=True)):
            if self._shown is None or index < 2:
                button.show(control)
        if screen.undo != self._shown:
            self._undo.show(screen.undo)
        self._shown = screen.undo

    def size_children(self, width: float, height: float) -> float:
        step, roomy = dp(48) + self.gap, width > sp(900)
        buttons = [self._undo if roomy else self._icons[0], *self._icons[1:]]
        self.keep(self._back, self._banner, self._status, *buttons)
        for button in (self._back, *buttons):
            fit_across(button, width)
        line, right = max(button.height for button in buttons), width
        for button in reversed(buttons):
            right -= button.width + self.gap
            self.places.append((button, right + self.gap, (line - button.height) / 2))
        self.places.append((self._back, 0, (line - self._back.height) / 2))
        status = wanted_width(self._status)
        below = right - step - status < sp(170)
        left, right, top = (dp(8), width, line) if below else (step, right, 0)
        fit_across(self._status, min(status, right - left - sp(110)))
        fit_across(self._banner, right - left - self._status.width - self.gap)
        tall = max(self._banner.height, self._status.height if status else 0) if below else line
        self.places.append((self._banner, left, top + (tall - self._banner.height) / 2))
        self.places.append((self._status, right - self._status.width, top + (tall - self._status.height) / 2))
        return float(top + tall)
