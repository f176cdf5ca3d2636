"""Putting the app right when the table knows better. Only what was changed is sent, so another tablet's move stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.ui.hackers.factions import emblem
from companion.ui.hackers.rulings import Rulings
from companion.ui.kit import Button, Dialog, Segmented, Sheet, Stepper, Text, TextField, choose, confirm
from rules.hackers import State
from rules.hackers.corrections import MAX_PLAYER_NAME
from rules.hackers.rulings import CAP, MAX_ROUNDS
from rules.hackers.state import TURN_PHASES, bits_in_words


def choose_node(app: Any) -> None:
    state: State = app.table.state
    choices = [
        (state.name(index), partial(correct_node, app, index), emblem(node.owner), _held(state, index))
        for index, node in enumerate(state.nodes)
    ]
    choose("Correct which node?", sorted(choices, key=lambda choice: choice[0].casefold()))


def correct_node(app: Any, index: int) -> None:
    state: State = app.table.state
    node = state.nodes[index]
    owner = Segmented([(None, "Neutral"), *enumerate(state.players)], node.owner)
    bits = Stepper(node.bits, high=CAP, label="Bits")
    firewall = Stepper(node.firewall, high=len(state.settings.levels), label="Firewall level")
    _ask(
        app,
        f"Correct {state.name(index)}",
        [_label("Owner"), owner, bits, firewall],
        {"do": "correct_node", "node": index},
        lambda: {"owner": owner.value, "bits": bits.value, "firewall": firewall.value},
    )


def correct_game(app: Any) -> None:
    state: State = app.table.state
    seats = list(enumerate(state.players))
    names = [TextField(name, name=f"Player {seat + 1}", max_length=MAX_PLAYER_NAME) for seat, name in seats]
    rulings = Rulings(state.settings)
    values: dict[str, Any] = {"rounds": Stepper(state.settings.rounds, low=1, high=MAX_ROUNDS, label="Last round")}
    content = [values["rounds"]]
    if state.phase not in ("roll", "pick"):
        values |= {
            "round": Stepper(state.round, low=1, high=MAX_ROUNDS, label="Round"),
            "turn": Segmented(seats, state.turn, name="Whose turn"),
            "phase": Segmented([(phase, phase.title()) for phase in TURN_PHASES], state.phase),
            "income": Stepper(state.income, label="Income to place"),
            "first": Segmented(seats, state.first, name="First player"),
        }
        content += [values["round"], _label("Whose turn"), values["turn"], _label("Phase"), values["phase"]]
        content += [values["income"], _label("First player of each round"), values["first"]]

    def read() -> dict[str, Any]:
        typed = {"players": [name.text for name in names], "rulings": dict(rulings.chosen)}
        return {field: control.value for field, control in values.items()} | typed

    content += [_label("Names"), *names, _label("Rulings"), rulings]
    _ask(app, "Correct the game", content, {"do": "correct_game"}, read)


def choose_leaver(app: Any) -> None:
    state: State = app.table.state

    def ask(seat: int) -> None:
        leave = partial(app.play, {"do": "leave", "seat": seat})
        confirm(
            f"{state.players[seat]} leaves?", "Their nodes turn neutral. Undo brings them back.", "Leave", leave, True
        )

    playing = [seat for seat, count in enumerate(state.counts()) if count]
    choose("Who leaves?", [(state.players[seat], partial(ask, seat), emblem(seat)) for seat in playing])


def _ask(app: Any, title: str, content: list[Any], command: dict[str, Any], read: Callable[[], dict[str, Any]]) -> None:
    before = read()

    def save() -> None:
        changes = {field: value for field, value in read().items() if value != before[field]}
        if not changes or app.play(command | changes):
            dialog.dismiss()

    actions = [Button("Cancel"), Button("Save", save, kind="primary", stay=True)]
    caution = Text("A correction sets values and starts nothing. It shows in the history.", "small", "muted")
    dialog: Dialog = Sheet(title, caution, *content, actions=actions).open()


def _label(text: str) -> Text:
    return Text(text, "small", "muted")


def _held(state: State, index: int) -> str:
    node = state.nodes[index]
    return f"{'Neutral' if node.owner is None else state.players[node.owner]}, {bits_in_words(node.bits)}"
