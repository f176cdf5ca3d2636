"""The panels of a turn: a starting node, income, and the choice between Transfer, Boost and Hack."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.ui.hackers import drafts
from companion.ui.hackers.corrections import correct_node
from companion.ui.hackers.factions import emblem, ink
from companion.ui.hackers.fight import HackPanel
from companion.ui.hackers.network import Marks
from companion.ui.hackers.panel import DraftPanel, Panel, heading, main_button, note
from companion.ui.kit import Button, Grid, Icon, IconButton, Row, Text
from rules.hackers import State
from rules.hackers.rulings import CAP, FLOOR, Level
from rules.hackers.state import Node, bits_in_words, nodes_in_words
from rules.words import listed


class PickPanel(Panel):
    topic = "Starting nodes"
    tip = "A node with many links has more to attack, and more to fear. Most nodes at the end wins."

    def __init__(self, page: Any, state: State, node: int | None = None) -> None:
        super().__init__(page, state)
        self.node, seat = node, state.turn
        self.add(heading(f"{state.players[seat]} chooses", "Tap a free node to start on.", emblem(seat), ink(seat)))
        if node is None:
            return
        self.add(Text(f"{state.name(node)} is linked to {_names(state, state.map.places[node].links)}."))
        if any(state.nodes[other].owner is not None for other in state.map.places[node].links):
            self.add(note("alert", "warn", "Next to a rival", "Their first attack can take it, and put you out."))
        command = {"do": "pick", "seat": seat, "node": node}
        self.actions = [
            main_button(f"Start at {state.name(node)}", partial(self.play, command), "flag", name="Confirm")
        ]

    def marks(self) -> Marks:
        if self.node is None:
            return Marks({index: "accent" for index, node in enumerate(self.state.nodes) if node.owner is None})
        after = {self.node: Node(self.state.turn, self.state.nodes[self.node].bits)}
        return Marks(chosen=[self.node], after=after, badges={self.node: ("Start", ink(self.state.turn))})

    def tapped(self, node: int | None) -> None:
        free = node is not None and self.state.nodes[node].owner is None
        self.page.show(PickPanel(self.page, self.state, node if free else None))


class IncomePanel(DraftPanel[drafts.Income]):
    topic = "Income"
    tip = (
        f"A node needs {FLOOR} bits to stay yours, and holds {CAP} at most. Its ring shows the bits that it can spend."
    )

    def __init__(self, page: Any, state: State) -> None:
        super().__init__(page, drafts.Income(state), state.turn, "check-bold")
        self._hint = Text(style="small", color="muted")
        detail = f"{bits_in_words(state.income)} for {nodes_in_words(len(state.owned(state.turn)))}"
        if self.draft.due < state.income:
            detail += f"; only {self.draft.due} will fit"
        top = heading(f"{state.players[state.turn]}'s income", detail, emblem(state.turn), ink(state.turn))
        self.add(top, self._hint, self.steppers)
        if not self.draft.ready:
            self.actions.insert(0, Button("Evenly", self._spread, "scale-balance", tall=True))
        self.update()

    def nodes(self) -> Sequence[int]:
        return [node for node, bits in self.draft.amounts.items() if bits or node in self._amounts]

    def describe(self) -> None:
        left = self.draft.left
        self.confirm.text = f"{left} to place" if left else f"Place {bits_in_words(self.draft.due)}"
        if left:
            self._hint.text = f"Tap one of your nodes to put {bits_in_words(left)} there."
        else:
            self._hint.text = "Each tap on another node moves 1 bit to it." if len(self.draft.most) > 1 else ""

    def marks(self) -> Marks:
        return super().marks()._replace(halos=dict.fromkeys(self.draft.most, "accent"))

    def tapped(self, node: int | None) -> None:
        if node in self.draft.most:
            self.draft.give(node)
            self.update()
        elif node is not None and self.state.nodes[node].owner == self.state.turn:
            self._hint.text = f"{self.state.name(node)} is full: a node holds {CAP} bits at most."
        elif node is not None:
            self._hint.text = "Place your income first, on nodes of your own."

    def _spread(self) -> None:
        self.draft.spread()
        self.update()


class ActPanel(Panel):
    """Nothing is chosen yet."""

    topic = "Phases"
    tip = "Transfer, Boost and Hack are all optional, and come in that order. Undo takes any move back."

    def __init__(self, page: Any, state: State) -> None:
        super().__init__(page, state)
        seat, self._targets = state.turn, drafts.targets(state)
        own = state.owned(seat)
        can_transfer = any(drafts.receivers(state, node) for node in own)
        can_take = any(hack.sure for hack in self._targets)
        can_boost = any(_can_buy(state, node, state.settings.levels[0]) for node in own)
        options = [
            (can_transfer, "swap-horizontal-bold", "accent", "Transfer: tap your node, then the one to receive."),
            (can_boost, "shield", "warn", "Boost: tap your node for a Firewall."),
            (can_take, "target", "good", "Hack: tap a ringed node. “Take” is the price of a sure capture."),
            (self._targets and not can_take, "target", "danger", "Hack: tap a ringed node. None is a sure capture."),
        ]
        rows = [Row(Icon(icon, 22, color), Text(text), gap=10) for possible, icon, color, text in options if possible]
        detail = "" if rows else "There is nothing more that you can do."
        self.add(heading(f"{state.players[seat]}'s move", detail, emblem(seat), ink(seat)), *rows)
        end = partial(self.play, {"do": "end_turn", "seat": seat})
        kind, detail = ("plain", "without an attack") if self._targets else ("primary", "")
        self.actions = [main_button("End turn", end, "skip-next", kind, detail=detail)]

    def marks(self) -> Marks:
        badges = {
            hack.target: (f"Take {hack.price}", "good") if hack.sure else (f"Needs {hack.price}", "danger")
            for hack in self._targets
        }
        return Marks({node: color for node, (_, color) in badges.items()}, badges=badges)

    def tapped(self, node: int | None) -> None:
        choose_node(self.page, self.state, node)


class NodePanel(Panel):
    """One of the player's own nodes: where it can transfer to, and the Firewalls that it can afford."""

    topic = "Firewalls"

    def __init__(self, page: Any, state: State, node: int) -> None:
        super().__init__(page, state)
        self.node, self._receivers = node, drafts.receivers(state, node)
        held = state.nodes[node]
        correct = IconButton("pencil", partial(correct_node, page.app, node), "Correct this node")
        detail = f"{bits_in_words(held.bits)}, {held.spare} to spend"
        self.add(
            heading(state.name(node), detail, emblem(held.owner), ink(held.owner), correct),
            Text("Transfer", "heading"),
            Text(self._transfer_words(), "small", "muted"),
            Text("Boost", "heading"),
            Text(self._boost_words(), "small", "muted"),
        )
        if not held.firewall and state.phase != "hack":
            self.add(Grid(*map(self._firewall, range(1, len(state.settings.levels) + 1)), columns=2, gap=6))
        self.actions = [Button("Cancel", page.reset, fill=True, tall=True)]

    def marks(self) -> Marks:
        return Marks(dict.fromkeys(self._receivers, "accent"), [self.node])

    def tapped(self, node: int | None) -> None:
        if node in self._receivers:
            self.page.show(TransferPanel(self.page, drafts.Transfer(self.state, self.node, node)))
        else:
            choose_node(self.page, self.state, None if node == self.node else node, self.node)

    def go_back(self) -> bool:
        self.page.reset()
        return True

    def _transfer_words(self) -> str:
        if self._receivers:
            return f"Tap the node to receive: {_names(self.state, self._receivers).replace(' and ', ' or ')}."
        if self.state.phase in ("boost", "hack"):
            return "One transfer a turn, before any Firewall."
        if not self.state.nodes[self.node].spare:
            return f"It has nothing above the {FLOOR} bits that it must keep."
        return "None of your nodes next to it has room."

    def _boost_words(self) -> str:
        state = self.state
        if state.nodes[self.node].firewall:
            return f"Its Firewall stops {state.protection(self.node)} damage. Firewalls do not stack."
        if state.phase == "hack":
            return "The Boost phase is over."
        where = "on each of your nodes" if state.settings.firewalls == "faction" else "on this node"
        until = "until it falls" if state.settings.firewalls == "permanent" else "until your next turn"
        return f"A Firewall stops damage from every attack {where}, {until}."

    def _firewall(self, number: int) -> Button:
        level = self.state.settings.levels[number - 1]
        command = {"do": "boost", "seat": self.state.turn, "node": self.node, "level": number}
        return Button(
            f"Stop {level.stops}",
            partial(self.play, command),
            "shield",
            detail=f"for {level.cost} bits",
            color="warn",
            name=f"Firewall level {number}",
            disabled=not _can_buy(self.state, self.node, level),
            once=True,
        )


class TransferPanel(DraftPanel[drafts.Transfer]):
    topic = "Transfer"

    def __init__(self, page: Any, draft: drafts.Transfer) -> None:
        state = draft.state
        super().__init__(page, draft, state.turn, "swap-horizontal-bold")
        self._result = Text()
        route = f"From {state.name(draft.source)} to {state.name(draft.to)}"
        self.add(heading("Transfer", route, "swap-horizontal-bold", ink(state.turn)), self.steppers, self._result)
        self.actions.insert(0, Button("Cancel", page.reset, tall=True))
        self.update()

    def describe(self) -> None:
        to = self.draft.to
        self._result.text = f"{self.state.name(to)} will hold {bits_in_words(self.draft.after()[to].bits)}."
        self.confirm.text = f"Transfer {self.draft.total}"

    def tapped(self, node: int | None) -> None:
        if node is not None:
            choose_node(self.page, self.state, node)

    def go_back(self) -> bool:
        self.page.reset()
        return True


def choose_node(page: Any, state: State, node: int | None, coming_from: int | None = None) -> None:
    if node is None:
        page.reset()
    elif state.nodes[node].owner == state.turn:
        page.show(NodePanel(page, state, node))
    else:
        hack = drafts.Hack(state, node, state.attackers(node, state.turn))
        if coming_from in hack.most:
            hack.lead_with(coming_from)
        page.show(HackPanel(page, hack, partial(choose_node, page, state)))


def _can_buy(state: State, node: int, level: Level) -> bool:
    return state.phase != "hack" and not state.nodes[node].firewall and state.nodes[node].spare >= level.cost


def _names(state: State, nodes: Sequence[int]) -> str:
    names = [state.name(node) for node in nodes]
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"])
