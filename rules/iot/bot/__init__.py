"""A bot that can play any seat of any set. It sees only what the players see, and keeps nothing between commands."""

from rules.game import Command
from rules.iot.bot.answers import answer
from rules.iot.bot.jobs import next_action
from rules.iot.state import State

__all__ = ["bot"]


def bot(state: State) -> Command | None:
    if state.ending:
        return None
    return answer(state) if state.steps else next_action(state)
