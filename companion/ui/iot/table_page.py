"""The table screen."""

from functools import partial
from typing import Any

from companion.table import Change
from companion.ui.iot import corrections, decks, rebuild
from companion.ui.iot.actions import Actions
from companion.ui.iot.board import Board, Scene, Standee
from companion.ui.iot.cards import card_in_play, summary
from companion.ui.iot.correcting import Correcting
from companion.ui.iot.counters import Counters
from companion.ui.iot.ending import TrackerPlot, ending_card
from companion.ui.iot.guide import Guide
from companion.ui.iot.ledger import dismiss_list, ledger_of, settled
from companion.ui.iot.net_panel import net_card
from companion.ui.iot.players import HandPanel, PlayerStrip
from companion.ui.iot.question_panel import QuestionPanel
from companion.ui.iot.turn_panel import TurnPanel
from companion.ui.kit import Button, Card, Column, IconButton, Row, Scroll, Split, Stack, Text
from companion.ui.page import Page
from companion.ui.roll_panel import RollPanel
from companion.ui.top_bar import TopBar
from rules.iot import board, legal
from rules.iot.choices import Choice
from rules.iot.engine import open_choice
from rules.iot.layout import corner_count
from rules.iot.state import State

_NEWS_LINES = 6


class TablePage(Page):
    needs_table = True

    def build(self) -> None:
        app = self.app
        self.ledger = ledger_of(app.opened)
        self.actions = Actions(app)
        self.board = Board(self._tile_tapped, self._corner_tapped)
        self.guide, self.correcting = Guide(app, self.refresh), Correcting(app, self.refresh)
        self._counters = Counters(partial(corrections.correct_table, app))
        self._plot, self._strip = TrackerPlot(), PlayerStrip(self.actions)
        self._turn, self._hand = TurnPanel(self.actions, self._act_here), HandPanel(self.actions)
        self._question, self._roll = QuestionPanel(app), RollPanel(self)
        self._notice, self._passed_list = Column(), Column()
        self._drawn, self._news = Text(style="small", color="info"), Text(style="small", color="muted")
        self._acting_here = 0  # the turn of another tablet's player that is being played on this one
        self._chart = True
        self._asked: Any = None
        tools = Column(
            Button("Decks", partial(decks.open_decks, app), "cards"),
            Button("Correct", self.correcting.start, "pencil"),
            align="right",
            gap=6,
            pad=6,
            pos_hint={"y": 0},
        )
        self._overlay = Stack(self.board, self.board.controls(), tools)
        self._side = Scroll(
            *(self.guide, self.correcting, self._notice, self._turn, self._question, self._roll, self._hand.spends),
            *(self._drawn, self._news, self._passed_list, self._hand),
            pad=(0, 0, 7, 0),
        )
        main = Column(Stack(self._overlay, self._plot), self._strip, fill=True, gap=4)
        bar = TopBar(self, *self._counters.chips.values(), menu=self._menu)
        self.add(bar, Split(main, self._side, side_width=407, pad=(8, 8, 1, 8)))

    @property
    def state(self) -> State:
        return self.actions.state

    def changed(self, change: Change) -> None:
        self.ledger.note(change)
        self.ledger.resumed = False
        self.refresh()

    def refresh(self) -> None:
        state, choice, correcting = self.state, open_choice(self.state), self.correcting.shown
        self._counters.show(state)
        self._strip.show(state)
        self._turn.shown = not (state.ending or correcting)
        self._turn.show(state, self._mine())
        self._question.show(state, choice)
        self._hand.show(state, self._lead())
        self._show_notices(state)
        self.board.show(self._scene(state, choice))
        self._plot.shown = bool(state.ending) and self._chart
        self._overlay.shown = not self._plot.shown
        self._plot.show(state)
        if correcting:
            self.correcting.show(state)
        if self.guide.shown:
            self.guide.show(state, self.ledger.fresh is not None)
        self.app.wanted_piece = choice.kind if choice and choice.kind in ("card", "tile") else ""
        asked = state.asked, correcting
        if asked != self._asked:
            self._asked = asked
            self._side.to_top()

    def go_back(self) -> bool:
        if self.correcting.shown:
            self.correcting.stop()
            return True
        return False

    def take_piece(self, kind: str, id: str) -> bool:
        state, choice = self.state, open_choice(self.state)
        if kind == "card" and choice and choice.kind == "card" and id in state.set.table(choice.deck):
            return bool(self.app.play(choice.answer(id)))
        position = next((at for at, space in enumerate(state.spaces) if space.tile == id), None)
        if kind != "tile" or position is None or self.correcting.shown:
            return False
        return self._play_tile(position)

    def undo_cascade(self) -> None:
        """Back to before the roll or action that set it all off."""
        table = self.app.opened
        while table.undo_label:
            entries = table.entries
            self.app.undo()
            if settled(self.state) or table.entries == entries:
                break

    # What is shown

    def _mine(self) -> bool:
        seats, turn = self.app.seats, self.state.turn
        return not seats or turn.seat in seats or self._acting_here == turn.number

    def _lead(self) -> int:
        state, seats = self.state, self.app.seats
        waiting = state.steps[-1].seat if state.steps else state.turn.seat
        own = sorted(seat for seat in seats or () if seat < len(state.players))
        return waiting if not own or waiting in own or self._acting_here == state.turn.number else own[0]

    def _show_notices(self, state: State) -> None:
        ledger, latest = self.ledger, self.ledger.latest
        listed = (id(latest), len(latest.story), latest.passed) if latest and latest.complete else None
        below = latest is not None and latest.passed
        welcome = ledger.resumed and not self.app.opened.shared  # a table that was just joined is laid already

        def make_list() -> list[Any]:
            return [net_card(ledger, state, self._dismiss_list, self.undo_cascade)] if listed else []

        def make_notices() -> list[Any]:
            if state.ending:
                return [ending_card(self.app, state, self._switch_view), *([] if below else make_list())]
            return [self._welcome() if welcome else None, *([] if below else make_list())]

        self._notice.rebuild((state.ending, welcome, None if below else listed), make_notices)
        self._passed_list.rebuild(listed if below else None, make_list if below else list)
        card = card_in_play(state)
        self._drawn.text = f"{card.name}. {summary(card)}" if card else ""
        news = [] if (listed and not below) or state.ending else ledger.news
        self._news.text = "\n".join(news[:_NEWS_LINES] + ["The rest is in the history."] * (len(news) > _NEWS_LINES))

    def _welcome(self) -> Card:
        def close() -> None:
            self.ledger.resumed = False
            self.refresh()

        def lay_again() -> None:
            self._dismiss_list()  # the rebuilt board has those pieces already
            rebuild.open_rebuild(self.app)

        how = Button("Rebuild the board", lay_again, "hexagon-multiple", fill=True)
        return Card(Row(Text("Was the board packed away?", bold=True), IconButton("close", close, "Dismiss")), how)

    def _scene(self, state: State, choice: Choice | None) -> Scene:
        seat = state.turn.seat
        lit_tiles: list[int] = []
        lit_corners: list[int] = []
        open_corners: list[int] = []
        if self.correcting.shown:
            open_corners = list(range(corner_count(len(state.spaces))))
            lit_corners = [] if self.correcting.lifted is None else [self.correcting.lifted]
        elif choice and choice.kind == "tile":
            lit_tiles = list(map(int, choice.options))
        elif legal.can_act(state) and self._mine():
            lit_tiles = legal.move_targets(state, seat)
            open_corners = board.empty_notches(state, state.players[seat].position)
            lit_corners = [corner for corner in open_corners if legal.ways_to_connect(state, seat, corner)]
        standees = [
            Standee(at, player.name, player.position, player.delayed, at == seat)
            for at, player in enumerate(state.players)
            if not player.left
        ]
        changed = self.ledger.fresh.by_tile() if self.ledger.fresh else {}
        if changed and not choice:
            lit_tiles = []  # one set of lit tiles at a time
        return Scene(
            state.spaces, state.set.tiles, state.connectors, standees, lit_tiles, lit_corners, open_corners, changed
        )

    def _menu(self) -> list[Any]:
        app = self.app
        return [
            ("Undo the whole cascade", self.undo_cascade, "undo-variant", "Back to the roll or action that began it"),
            ("Rebuild the board", partial(rebuild.open_rebuild, app), "hexagon-multiple"),
            ("What the signs mean", rebuild.open_key, "map-legend"),
            ("Guide this turn", self.guide.start, "school"),
            ("A player leaves or comes back", partial(corrections.who_leaves, app), "exit-run"),
            ("House rules and decks", partial(corrections.change_settings, app), "tune"),
        ]

    # Taps

    def _tile_tapped(self, position: int) -> None:
        if self.correcting.shown:
            corrections.correct_tile(self.app, position)
        elif not self._play_tile(position):
            rebuild.open_tile(self.app, position)

    def _play_tile(self, position: int) -> bool:
        state, choice = self.state, open_choice(self.state)
        if choice and choice.kind == "tile":
            self.app.play(choice.answer(str(position)))
        elif legal.can_act(state) and self._mine() and position != state.players[state.turn.seat].position:
            self.actions.move(position)
        else:
            return False
        return True

    def _corner_tapped(self, corner: int) -> None:
        if self.correcting.shown:
            self.correcting.corner_tapped(corner)
        else:
            self.actions.connect(corner)

    def _act_here(self) -> None:
        self._acting_here = self.state.turn.number
        self.refresh()

    def _dismiss_list(self) -> None:
        dismiss_list(self.app.opened)
        self.refresh()

    def _switch_view(self) -> None:
        self._chart = not self._chart
        self.refresh()
