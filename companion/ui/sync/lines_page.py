"""Moves that did not count, and the other lines of play that the table can switch to."""

from functools import partial
from typing import Any

from companion.table import OtherLine, StorageError
from companion.ui.kit import Button, Card, Column, Scroll, Text, confirm, tell
from companion.ui.page import Page
from companion.ui.sync.notices import moves
from companion.ui.sync.service import Tablets

MOST_SHOWN = 30


class LinesPage(Page):
    title = "Lines of play"
    needs_table = True

    def build(self) -> None:
        self._tablets = self.app.service(Tablets)
        self._cards = Column(gap=14)
        self.add(Scroll(self._cards, pad=16, max_width=820))

    def open(self) -> None:
        self.watch(self._tablets, on_update=self.refresh)

    def close(self) -> None:
        self.app.post(self._tablets.notices.mark_seen)

    def refresh(self, *_: Any) -> None:
        table = self.app.opened
        now = Card(
            Text(table.game.summary(table.state)),
            Text(f"Last: {table.undo_label}" if table.undo_label else "", color="muted"),
            title="The line being played",
            outline="accent",
        )
        aside = [
            Column(Text(item.label, bold=True), Text(item.reason, "small", "muted" if item.seen else "warn"), gap=0)
            for item in table.set_aside()[::-1][:MOST_SHOWN]
        ]
        self._cards.set(
            now,
            *map(self._line, self._tablets.notices.lines[:MOST_SHOWN]),
            Card(*aside, title="Moves on this tablet that did not count") if aside else None,
        )

    def _line(self, line: OtherLine) -> Card:
        text = "Every connected tablet goes to that position. The line being played is kept, to switch back to."
        ask = partial(confirm, "Switch to that line?", text, "Switch", partial(self._switch, line))
        return Card(
            Text(line.summary),
            Text(f"Last: {line.last}", color="muted"),
            Button("Switch to this line", ask, "source-branch"),
            title=f"Another line, with {moves(line.commands)} of its own",
        )

    def _switch(self, line: OtherLine) -> None:
        self.app.back()
        try:
            self.app.opened.switch_to(line.key)
        except StorageError as error:
            tell("Not switched", str(error))
        self._tablets.update()
