"""A guided first turn. It explains what is on screen, and never suggests a move."""

from collections.abc import Callable
from typing import Any

from companion.ui.kit import Button, Card, Row, Text
from rules.iot.state import State
from rules.iot.steps import Attack, DeployCheck, Draw, FindRoll, ItemChecks, PrivacyRoll, RiskRoll

SEEN = "iot.guided"


def tip(state: State, first_turn: int, list_showing: bool) -> str:
    player, step = state.players[state.turn.seat], next(reversed(state.steps), None)
    if list_showing:
        return "The app has worked out the whole spread. Move the real pieces as the list says, then tap Done."
    if state.turn.number > first_turn:
        return (
            "That was a whole turn. Ring a tile with as many Connectors as it has dots, then Deploy a Databox there. "
            "Undo takes back any step, and Correct mends any number."
        )
    match step:
        case None if not state.turn.spent:
            return (
                f"You win together with {state.databoxes_to_win} Databoxes, before the Threat Tracker reaches "
                f"{state.set.tracker_length}. {player.name} begins with an Actions Phase: tap a lit tile to Move, "
                "a + to Connect, or a button. Move the real pieces as you go."
            )
        case None:
            return "Find draws Items, which add dice and pay for Connectors. Connected tiles also share their troubles."
        case FindRoll():
            return "Throw the dice shown, and tap Passed if any is high enough. With no dice at hand, tap App rolls."
        case RiskRoll():
            return (
                "Every turn ends with a Risk roll, and Insecure tiles add more. Throw the dice shown and tap the "
                "result. Failing infects your whole network and draws a Risk card."
            )
        case Draw():
            return "Draw the top card of that deck, and tap its name."
        case ItemChecks():
            return "A Risk card tests each item. Throw for them in turn, and tap those that fail."
        case PrivacyRoll():
            return "Throw one die for each Privacy token. A failure makes a Threat, and spreads."
        case Attack():
            return "Throw your Coding dice and the d20 together. You win if their total beats it."
        case DeployCheck():
            return "A Databox needs both checks of its Privacy card."
    return "Answer the question below. The ? beside it opens the rules."


class Guide(Card):
    def __init__(self, app: Any, on_change: Callable[[], object]) -> None:
        self.app, self._on_change = app, on_change
        self._first_turn = 0
        self._tip, self._stop = Text(style="small"), Button("Skip", self.stop, kind="quiet", name="End the guide")
        super().__init__(Row(self._tip, self._stop), background="chosen", pad=(14, 8, 4, 8), shown=False, name="Guide")

    def start(self) -> None:
        self.shown, self._first_turn = True, self.app.table.state.turn.number
        self._on_change()

    def stop(self) -> None:
        self.shown = False
        self.app.preferences.set(SEEN, True)

    def show(self, state: State, list_showing: bool) -> None:
        if state.ending or (state.turn.number > self._first_turn and state.turn.spent):
            self.stop()
        self._tip.text = tip(state, self._first_turn, list_showing)
        self._stop.text = "Got it" if state.turn.number > self._first_turn else "Skip"
