"""A bot that can play any seat."""

from rules.game import Command
from rules.iot import legal
from rules.iot.engine import open_choice
from rules.iot.state import State

_PREFERENCE = ("deploy", "connect", "resolve", "find", "move", "rest")


def bot(state: State) -> Command | None:
    if state.ending:
        return None
    if choice := open_choice(state):
        return choice.answer(None if choice.kind == "card" else next(iter(choice.options)))
    if state.steps:
        return {"do": "roll", "question": state.steps[-1].question}
    actions = legal.actions(state)
    best = next(found for kind in _PREFERENCE if (found := [each for each in actions if each["do"] == kind]))
    return best[state.asked % len(best)]
