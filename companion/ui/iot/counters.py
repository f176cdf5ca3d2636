"""The counts that can lose or win the game, always in view."""

from collections.abc import Callable

from companion.ui.iot.symbols import PIECES
from companion.ui.kit import Chip
from rules.iot import board
from rules.iot.card_text import counted
from rules.iot.endings import server_turns_left
from rules.iot.state import State

_CLOSE = 4  # one Virus Attack and its spread can cover this much of the tracker


class Counters:
    def __init__(self, on_tap: Callable[[], object]) -> None:
        icons = {"Tracker": "gauge", "Databoxes": PIECES["databox"].icon, "Privacy": PIECES["privacy"].icon}
        icons |= {"Blocks": PIECES["block"].icon, "Server": "server"}
        self._icons = icons
        self.chips = {name: Chip("", icon, "text", name, on_tap, name=name) for name, icon in icons.items()}

    def show(self, state: State) -> None:
        length, limit, turns = state.set.tracker_length, state.token_limit, server_turns_left(state)
        privacy, blocks = len(board.privacy_tokens(state)), board.blocks(state)
        self._set("Tracker", f"{state.tracker} of {length}", length - state.tracker <= _CLOSE)
        self._set("Databoxes", f"{board.databoxes(state)} of {state.databoxes_to_win}", False)
        self._set("Privacy", f"{privacy}, max {limit}", privacy >= limit)
        self._set("Blocks", f"{blocks}, max {limit}", blocks >= limit)
        self._set("Server", "Safe" if turns is None else f"{counted(max(0, turns), 'turn')} left", turns is not None)

    def _set(self, name: str, text: str, alarming: bool) -> None:
        chip = self.chips[name]
        chip.text, chip.icon = text, "alert" if alarming else self._icons[name]
        chip.kind, chip.color = ("danger", None) if alarming else ("plain", "text")
