"""A tablet beside the dice tray: every player's roll, and what came of the last few moves."""

from functools import partial

from companion.ui.kit import Button, Card, Chip, Column, Scroll, Text
from companion.ui.page import Page
from companion.ui.roll_panel import RollPanel
from companion.ui.top_bar import TopBar

RECENT = 4


class DiceStationPage(Page):
    needs_table = True

    def build(self) -> None:
        self._turn, self._recent = Text(color="muted"), Column()
        camera = Button("Dice camera", partial(self.app.go, "camera"), "camera")
        self._idle = Card(self._turn, camera, title="No roll is open")
        body = Scroll(RollPanel(self, every_roll=True), self._idle, self._recent, gap=14, pad=16, max_width=760)
        self.add(TopBar(self, Chip("Dice station", "dice-multiple", "text")), body)

    def refresh(self) -> None:
        table = self.app.opened
        ending, seat = table.game.ending(table.state), table.game.waiting_on(table.state)
        self._idle.shown = self.app.rolls.request is None
        waiting = "" if seat is None else f"Waiting for {table.game.seats(table.state)[seat]}."
        self._turn.text = ending.text if ending else waiting
        self._recent.set(
            *(
                Column(Text(item.label, bold=True), Text("\n".join(item.events), "small", "muted", lines=4), gap=0)
                for item in reversed(table.history(RECENT))
                if not item.undone
            )
        )
