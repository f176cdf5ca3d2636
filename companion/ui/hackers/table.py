"""A game in progress."""

from functools import partial
from typing import Any

from companion.table import Change
from companion.ui.hackers import corrections
from companion.ui.hackers.drafts import Defence
from companion.ui.hackers.factions import emblem, ink
from companion.ui.hackers.fight import DefendPanel, SharePanel
from companion.ui.hackers.map_files import print_map
from companion.ui.hackers.network import Marks, Network
from companion.ui.hackers.panel import Panel, heading, note
from companion.ui.hackers.scores import EndPanel, Score
from companion.ui.hackers.turn import ActPanel, IncomePanel, PickPanel
from companion.ui.kit import Button, Card, Chip, Column, Grid, IconButton, Row, Scroll, Split, Text, Wrap
from companion.ui.kit.dialogs import Choice
from companion.ui.page import Page
from companion.ui.roll_panel import RollPanel
from companion.ui.top_bar import TopBar
from rules.hackers import GAME, State
from rules.hackers.rulings import house_rules
from rules.hackers.state import TURN_PHASES

TIPS = "hackers_tips"


class WaitPanel(Panel):
    """Another tablet is to act. This one may still do it, so that a flat battery never stops a game."""

    def __init__(self, page: Any, state: State, seat: int) -> None:
        super().__init__(page, state)
        doing = {"pick": "is choosing a starting node", "share": "is sharing out the damage"}.get(state.phase)
        if state.attack and state.phase == "defend":
            doing = f"is deciding how to defend {state.name(state.attack.target)} against {state.attack.strength}"
        name = state.players[seat]
        self.add(heading(f"Waiting for {name}", f"{name} {doing or 'is taking a turn'}.", emblem(seat), ink(seat)))
        label = "Answer here" if state.attack else "Play here"
        self.actions = [Button(label, partial(page.stand_in, seat), "tablet", fill=True, once=True)]

    def marks(self) -> Marks:
        attack = self.state.attack
        return Marks(chosen=[attack.target], arrows=Defence(self.state, attack).arrows()) if attack else Marks()


class TablePage(Page):
    needs_table = True

    def build(self) -> None:
        self.panel: Panel | None = None
        self._shown_for: Any = None
        self._standing_in: int | None = None  # another tablet's seat, played here until play moves on
        self._round = Chip(icon="timer-sand", color="text")
        self._origin = Chip(
            "Reconstructed rules", "information-outline", on_tap=partial(self._look_up, "Reconstruction")
        )
        self.network = Network(self._tapped)
        self._scores = Grid(cell=150, gap=6)
        self._phases = Wrap(*(Chip(phase.title()) for phase in TURN_PHASES), gap=4)
        self._asking, self._tip, self._latest, self._actions = Column(), Column(), Column(), Row()
        self._pane = Scroll(
            RollPanel(self, lambda: "Who starts"), self._asking, self._tip, self._latest, gap=10, pad=(0, 0, 6, 0)
        )
        board = Column(self._scores, Row(self.network.controls(90), self.network, fill=True, align="bottom", gap=0))
        self.add(
            TopBar(self, self._round, self._origin, menu=self._menu, rules_query=self._topic),
            Split(board, Column(self._phases, self._pane, self._actions, gap=10), pad=10, gap=14, side_share=0.42),
        )

    @property
    def state(self) -> State:
        state: State = self.app.opened.state
        return state

    def changed(self, change: Change) -> None:
        seat = GAME.waiting_on(change.after)
        if not change.local and seat != GAME.waiting_on(change.before) and seat in (self.app.seats or ()):
            self.app.sound("attention")
        self.refresh()

    def refresh(self) -> None:
        state, seats = self.state, range(len(self.state.players))
        if self._standing_in != GAME.waiting_on(state):
            self._standing_in = None
        last = state.round == state.settings.rounds
        self._round.text = f"Round {state.round} of {state.settings.rounds}"
        self._round.color = "warn" if last and state.phase != "over" else "text"
        self._origin.text = "Reconstructed rules" + (", varied" if house_rules(state.settings) else "")
        self._scores.columns = len(seats)
        self._scores.rebuild(seats, lambda: map(Score, seats))
        for score in self._scores.members():
            score.show(state)
        self._show_phases(state)
        self._show_latest()
        # A move in preparation outlasts a visit to the rules, and anything else that leaves the game as it was.
        if self._shown_for != (state, self._elsewhere()):
            self.reset()

    def go_back(self) -> bool:
        return self.panel is not None and self.panel.go_back()

    def reset(self) -> None:
        self._shown_for = self.state, self._elsewhere()
        self.show(self._first_panel(self.state))

    def show(self, panel: Panel) -> None:
        self.panel = panel
        self._asking.set(panel)
        self._actions.set(*panel.actions)
        self._show_tip()
        self._pane.to_top()
        self.mark(panel)

    def mark(self, panel: Panel) -> None:
        if panel is self.panel:
            self.network.show(panel.state, panel.marks())

    def stand_in(self, seat: int) -> None:
        self._standing_in = seat
        self.reset()

    def _elsewhere(self) -> bool:
        seat = GAME.waiting_on(self.state)
        return self.app.seats is not None and seat not in (None, self._standing_in, *self.app.seats)

    def _first_panel(self, state: State) -> Panel:
        seat = GAME.waiting_on(state)
        if seat is None:
            return EndPanel(self, state)
        if state.phase == "roll":
            return Panel(self, state)
        if self._elsewhere():
            return WaitPanel(self, state, seat)
        if state.attack:
            return (DefendPanel if state.phase == "defend" else SharePanel)(self, state, state.attack)
        if state.phase == "pick":
            return PickPanel(self, state)
        return IncomePanel(self, state) if state.phase == "income" and state.placeable() else ActPanel(self, state)

    def _tapped(self, node: int | None) -> None:
        if self.panel is not None:
            self.panel.tapped(node)

    def _show_phases(self, state: State) -> None:
        phase = "hack" if state.attack else state.phase
        self._phases.shown = phase in TURN_PHASES
        if phase in TURN_PHASES:
            now = TURN_PHASES.index(phase)
            for index, chip in enumerate(self._phases.members()):
                still_open = index == now or 0 < now < index
                chip.color = ink(state.turn) if still_open else "muted"
                chip.icon = "check" if index < now else ""

    def _show_latest(self) -> None:
        items = self.app.opened.history(2)[::-1]

        def make() -> list[Card]:
            lines = [Text("Latest", "small", "accent")]
            for item in items:
                lines += [Text(item.label, "small", bold=True), Text(" ".join(item.events), "small", "muted")]
            return [Card(*lines, gap=2, pad=(12, 10))] if items else []

        self._latest.rebuild(items, make)

    def _show_tip(self) -> None:
        self._tip.clear()
        if self.panel and self.panel.tip and self.state.round == 1 and self.app.preferences.get(TIPS, True):
            hide = IconButton("close", partial(self._set_tips, False), "Hide tips")
            self._tip.add(note("lightbulb-on-outline", "info", "Tip", self.panel.tip, hide))

    def _set_tips(self, wanted: bool) -> None:
        self.app.preferences.set(TIPS, wanted)
        self._show_tip()

    def _topic(self) -> str:
        return self.panel.topic if self.panel else ""

    def _look_up(self, query: str) -> None:
        self.app.go("hackers.rules", query=query)

    def _menu(self) -> list[Choice]:
        app, state = self.app, self.state
        choices: list[Choice] = [
            ("Correct a node", partial(corrections.choose_node, app), "pencil", "Its owner, bits or Firewall"),
            ("Correct the game", partial(corrections.correct_game, app), "tune", "Turn, rounds, names and rulings"),
        ]
        if state.phase in TURN_PHASES:
            choices.append(("A player leaves", partial(corrections.choose_leaver, app), "exit-run"))
        if state.phase != "over":
            choices.append(("Let the bot make this move", self._bot_moves, "robot-outline"))
        if not app.preferences.get(TIPS, True):
            choices.append(("Show first-round tips", partial(self._set_tips, True), "lightbulb-on-outline"))
        return [*choices, ("Print the map", partial(print_map, app, state.map, state.settings), "printer")]

    def _bot_moves(self) -> None:
        if command := GAME.bot(self.state):
            self.app.play(command, "Bot")
