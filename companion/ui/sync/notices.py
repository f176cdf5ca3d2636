"""What a table must be told: who asks to join, which moves did not count, and that the tablets played apart."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.sync.messages import Knock
from companion.table import OtherLine, SetAside, StorageError, Table
from companion.ui.kit import Button, Dialog, Text

if TYPE_CHECKING:
    from companion.ui.sync.service import Tablets


def moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


class Notices:
    def __init__(self, tablets: "Tablets") -> None:
        self._tablets, self._app = tablets, tablets.app
        self.aside: list[SetAside] = []  # not yet seen
        self.lines: list[OtherLine] = []
        self._table: Table | None = None
        self._ends: set[str] = set()
        self._asked: dict[str, Dialog] = {}
        self._split: Dialog | None = None

    @property
    def facts(self) -> tuple[Any, ...]:
        return self.aside, self.lines

    def update(self) -> None:
        self._update_knocks()
        table = self._app.table
        opened, self._table = table is not self._table, table
        if table is None:
            self.aside, self.lines = [], []
            return
        ends = table.log.ends.keys() - {table.log.head.key}
        before = {line.key for line in self.lines}
        if opened or ends != self._ends:
            self._ends, self.lines = ends, table.other_lines()
        told, self.aside = self.aside, [item for item in table.set_aside() if not item.seen]
        if opened:
            return
        if parted := [line for line in self.lines if line.key not in before and not line.left_on_purpose]:
            self._tell_of_split(parted[0])
        elif self._split is None and (fresh := [item for item in self.aside if item not in told]):
            self._app.sound("attention")
            self._app.toast(f"Did not count: {fresh[-1].label}. {fresh[-1].reason}")

    def mark_seen(self) -> None:
        if self.aside:
            with suppress(StorageError):  # then it is shown again, which harms nothing
                self._app.table.dismiss_set_aside()
        self._tablets.update()

    def ask_about(self, knock: Knock) -> None:
        self._asked[knock.id] = Dialog(
            "A tablet asks to join",
            Text(knock.name, "heading"),
            Text("Let it in only if its screen shows this number:", color="muted"),
            Text(knock.check, "display", "accent", "center"),
            actions=[
                Button("Refuse", partial(self._decide, knock, False), once=True),
                Button("Let it in", partial(self._decide, knock, True), "check-bold", "primary", once=True),
            ],
        ).open()

    def _decide(self, knock: Knock, admit: bool) -> None:
        if self._tablets.sharing:
            self._tablets.sharing.decide(knock.id, admit)

    def _update_knocks(self) -> None:
        knocks = {knock.id: knock for knock in self._tablets.sharing.view.knocks} if self._tablets.sharing else {}
        for id in self._asked.keys() - knocks.keys():
            self._asked.pop(id).dismiss()
        for id, knock in knocks.items():
            if id not in self._asked:
                self._app.sound("attention")
                self.ask_about(knock)

    def _tell_of_split(self, line: OtherLine) -> None:
        def closed() -> None:
            self._split = None

        if self._split is not None:
            self._split.dismiss()
        self._app.sound("attention")
        self._split = Dialog(
            "The tablets played on while apart",
            Text(f"All now follow the longer line of play. The other, of {moves(line.commands)}, is kept."),
            Text(f"It ends with: {line.last}", color="muted"),
            actions=[
                Button("See the other line", partial(self._app.go, "lines"), "source-branch"),
                Button("Play on", self.mark_seen, kind="primary"),
            ],
            on_dismiss=closed,
        ).open()
