"""The bar across the top of a table screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.metrics import sp

from companion.ui.kit import Button, IconButton, Row, Wrap, choose
from companion.ui.kit.box import Box, fit_across, wanted_width
from companion.ui.kit.dialogs import Choice

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class _Step(Button):
    """Undo or Redo. Its width does not follow its words, but gives way when the bar is crowded."""

    def least_width(self) -> float:
        return round(sp(104))


class TopBar(Box):
    """The game's counters share the first line when there is room, and otherwise have a line of their own."""

    def __init__(
        self,
        page: Any,
        *counters: Any,
        menu: Callable[[], Sequence[Choice]] | None = None,
        rules_query: Callable[[], str] | None = None,
    ) -> None:
        self.page, self.app = page, page.app
        self._menu, self._rules_query = menu, rules_query
        self.counters = Wrap(*counters, gap=6)
        self._status = Wrap(gap=6, align="right")
        self._undo = _Step("Undo", self.app.undo, "undo", name="Undo", lines=1, width=round(sp(168)))
        self._redo = _Step("Redo", self.app.redo, "redo", name="Redo", lines=1, width=round(sp(124)))
        self._left = IconButton("arrow-left", page.back, "Back")
        history = IconButton("history", partial(self.app.go, "history"), "History")
        rules = IconButton("book-open-variant", self._open_rules, "Rules")
        self._right = Row(
            self._undo, self._redo, history, rules, IconButton("menu", self.open_menu, "Menu"), fit=True, gap=4
        )
        super().__init__(self._left, self.counters, self._status, self._right, gap=6, pad=(6, 5), background="surface")
        page.parts.append(self)

    def enter(self) -> None:
        self._status.set(*self.app.feature_widgets("status_widget"))
        self.refresh()

    def refresh(self) -> None:
        table = self.app.table
        for button, label in ((self._undo, table and table.undo_label), (self._redo, table and table.redo_label)):
            button.detail, button.disabled = label or "", not label

    def open_menu(self) -> None:
        from companion.ui.saved_games import export_game

        app = self.app
        choices = [
            *(self._menu() if self._menu else ()),
            *((entry.title, partial(app.go, entry.screen), entry.icon) for entry in app.menu_entries()),
            ("Export this game", partial(export_game, app, app.table.export, app.table.name), "export-variant"),
            ("Settings", partial(app.go, "settings"), "cog"),
            ("Home", partial(app.go, "home"), "home", "The game is saved after every move"),
        ]
        choose("Menu", choices, sheet=True)

    def size_children(self, width: float, height: float) -> float:
        fit_across(self._left, width)
        start = self._left.width + self.gap
        fit_across(self._right, width - start - max(map(wanted_width, self._status.members()), default=0) - self.gap)
        room = width - start - self._right.width - self.gap
        status = self._status.one_line_width()
        one_line = self.counters.one_line_width() + status + self.gap <= room
        fit_across(self._status, status if one_line else room)
        fit_across(self.counters, room - status - self.gap if one_line else width)
        line = [(self._left, 0), (self._status, start + room - self._status.width)]
        line += [(self._right, width - self._right.width), *([(self.counters, start)] if one_line else [])]
        tallest = max(part.height for part, _ in line)
        self.places += [(part, across, (tallest - part.height) / 2) for part, across in line]
        if one_line or not self.counters.height:
            return float(tallest)
        self.places.append((self.counters, 0, tallest + self.gap))
        return float(tallest + self.gap + self.counters.height)

    def _open_rules(self) -> None:
        open_rules(self.app, self._rules_query() if self._rules_query else "")


def open_rules(app: "Shell", query: str) -> None:
    screen = f"{app.opened.game.id}.rules"
    if app.has_screen(screen):
        app.go(screen, query=query)
    else:
        app.toast("This game has no rules reference.")
