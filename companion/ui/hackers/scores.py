"""Where the factions stand: the strip above the map, and the end of the game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.metrics import dp, sp

from companion.ui.hackers.factions import emblem, ink, tint
from companion.ui.hackers.network import Marks
from companion.ui.hackers.panel import Panel, main_button
from companion.ui.kit import Button, Card, Column, Drawn, Icon, Row, Text, draw_text
from companion.ui.kit.shapes import Point, disc, line
from rules.hackers import State, flow
from rules.hackers.play import can_play_on
from rules.hackers.rulings import income
from rules.hackers.state import bits_in_words, nodes_in_words


class Score(Card):
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._name, self._detail = Text(bold=True, lines=1), Text(style="small", color="muted", lines=1)
        self._nodes = Text(style="title", color=ink(seat), fit=True)
        self._emblem = Icon(emblem(seat), 24, ink(seat))
        words = Column(self._name, self._detail, gap=0)
        super().__init__(Row(self._emblem, words, self._nodes, gap=6), pad=(10, 6))

    def on_width(self, _: Any, width: float) -> None:
        self._emblem.shown = width >= sp(150)

    def show(self, state: State) -> None:
        nodes, acting = len(state.owned(self.seat)), flow.waiting_on(state) == self.seat
        out = not nodes and state.phase not in ("roll", "pick")
        self._name.text, self._name.color = state.players[self.seat], "muted" if out else ink(self.seat)
        self._nodes.text = str(nodes)
        self._detail.text = "Out" if out else f"Income {income(nodes)}"
        self.background = tint(ink(self.seat), 0.12, "surface") if acting else "surface"
        self.outline = ink(self.seat) if acting else None


class Chart(Drawn):
    """Each faction's nodes, round by round."""

    def __init__(self, tally: Sequence[Sequence[int]]) -> None:
        self._tally = tally
        super().__init__(size_hint_y=None, height=round(dp(150)))

    def paint(self) -> None:
        rounds, most = len(self._tally) - 1, max(map(max, self._tally))
        left, bottom = self.x + sp(24), self.y + sp(22)

        def at(number: int, nodes: int, nudge: float = 0) -> Point:
            across, up = self.right - dp(10) - left, self.top - dp(10) - bottom
            return left + across * number / rounds, bottom + up * nodes / most + nudge

        for nodes in sorted({0, most // 2, most}):
            line([at(0, nodes), at(rounds, nodes)], 1, "line")
            draw_text(str(nodes), left - dp(8), at(0, nodes)[1], sp(12), "muted", anchor="right")
        draw_text("Start", left, self.y + sp(8), sp(12), "muted", anchor="left")
        draw_text(f"Round {rounds}", self.right, self.y + sp(8), sp(12), "muted", anchor="right")
        for seat, counts in enumerate(zip(*self._tally, strict=True)):
            # Factions are often level, and must not hide each other.
            points = [at(number, nodes, dp(3) * (1.5 - seat)) for number, nodes in enumerate(counts)]
            line(points, dp(1.6), ink(seat))
            disc(*points[-1], dp(4), ink(seat))


class EndPanel(Panel):
    topic = "Winning"

    def __init__(self, page: Any, state: State) -> None:
        super().__init__(page, state)
        standing, counts = flow.standing(state), state.counts()
        self._winners = standing.winners
        color = ink(standing.winners[0]) if standing.won else "warn"
        banner = Row(Icon("trophy", 52, color), Text(standing.text, "title"), gap=14)
        self.add(Card(banner, background=tint(color, 0.14, "surface"), outline=color))
        ranking = sorted(range(len(counts)), key=lambda seat: (-counts[seat], -state.bits(seat)))
        self.add(
            Card(*map(self._result, ranking)),
            Card(Text("Nodes held", "small", "muted"), Chart([(1,) * len(counts), *state.tally, counts]), gap=4),
        )
        if can_play_on(state):
            more = partial(self.play, {"do": "another_round"})
            self.actions.append(Button("One more round", more, fill=True, tall=True, once=True))
        self.actions.append(main_button("New game", partial(page.app.go, "hackers.setup", like=state), "plus"))

    def marks(self) -> Marks:
        return Marks({node: ink(seat) for seat in self._winners for node in self.state.owned(seat)})

    def _result(self, seat: int) -> Row:
        owned = self.state.owned(seat)
        held = f"{nodes_in_words(len(owned))}, {bits_in_words(self.state.bits(seat))}" if owned else "Out"
        name = Text(self.state.players[seat], bold=seat in self._winners, lines=1)
        return Row(Icon(emblem(seat), 22, ink(seat)), name, Text(held, color="muted", fit=True))
