"""The side pane asks one thing at a time. Each panel also says what the map shows, and what a tap on it means."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from companion.ui import theme
from companion.ui.hackers.amount import Amount
from companion.ui.hackers.drafts import Draft
from companion.ui.hackers.factions import ink, tint
from companion.ui.hackers.network import Marks
from companion.ui.kit import Button, Card, Column, Grid, Icon, Row, Text
from rules import Command
from rules.hackers import State

D = TypeVar("D", bound=Draft)


class Panel(Column):
    topic = ""  # what the Rules button looks up
    tip = ""  # shown in the first round

    def __init__(self, page: Any, state: State) -> None:
        self.page, self.state = page, state
        self.actions: list[Button] = []  # kept in view beneath the pane
        super().__init__(gap=10)

    def marks(self) -> Marks:
        return Marks()

    def tapped(self, node: int | None) -> None:
        """A tap on the map; None is between the nodes."""

    def go_back(self) -> bool:
        return False

    def play(self, command: Command) -> None:
        self.page.app.play(command)


class DraftPanel(Panel, Generic[D]):
    """Steppers for a draft, and the button that plays it."""

    def __init__(self, page: Any, draft: D, seat: int | None, icon: str) -> None:
        super().__init__(page, draft.state)
        self.draft, self._color = draft, ink(seat)
        self.steppers = Grid(cell=270, gap=8)
        self._amounts: dict[int, Amount] = {}
        self.confirm = main_button("", lambda: self.play(self.draft.command()), icon, name="Confirm")
        self.actions = [self.confirm]

    def nodes(self) -> Sequence[int]:
        """The nodes that get a stepper."""
        return list(self.draft.most)

    def describe(self) -> None:
        """Puts the draft into words."""

    def marks(self) -> Marks:
        return Marks(after=self.draft.after(), arrows=self.draft.arrows())

    def ask(self, node: int, bits: int) -> None:
        self.draft.set(node, bits)
        self.update()

    def update(self) -> None:
        state, after = self.state, self.draft.after()
        for node in self.nodes():
            if node not in self._amounts:
                self._amounts[node] = Amount(state.name(node), partial(self.ask, node), self._color)
                self.steppers.add(self._amounts[node])
            now = state.nodes[node]
            then = after.get(node, now)
            lost = then.owner != now.owner
            outcome = "is lost" if lost else f"{now.bits} → {then.bits}" if then != now else f"stays at {now.bits}"
            self._amounts[node].show(self.draft.amounts[node], *self.draft.limits(node), outcome, lost)
        self.confirm.disabled = not self.draft.ready
        self.describe()
        self.page.mark(self)


def main_button(text: str, on_tap: Any, icon: str, kind: str = "primary", **options: Any) -> Button:
    return Button(text, on_tap, icon, kind, fill=True, tall=True, once=True, **options)


def heading(title: str, detail: str, icon: str, color: theme.Color, *extras: Any) -> Row:
    words = Column(Text(title, "title", lines=2), Text(detail, "small", "muted"), gap=0)
    return Row(Icon(icon, 32, color), words, *extras, gap=10)


def note(icon: str, color: theme.Color, title: str, text: str = "", *extras: Any) -> Card:
    """A tinted card, for a forecast, a warning or a tip."""
    top = Row(Icon(icon, 20, color), Text(title, color=color, bold=True), *extras)
    return Card(top, Text(text, "small"), gap=4, pad=(12, 10), background=tint(color, 0.1, "surface"))
