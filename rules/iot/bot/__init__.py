"""A bot that can play any seat of any set. It sees only what the players see, and keeps nothing between commands."""

from rules.game import Command
from rules.iot import engine
from rules.iot.bot.answers import answer
from rules.iot.bot.jobs import next_action
from rules.iot.state import State

__all__ = ["advice", "bot"]

_LAST_ROUND = 60  # a team that cannot win may be able to hold the board off for ever, so the bot gives up


def bot(state: State) -> Command | None:
    if state.ending:
        return None
    if not state.steps and state.turn.round > _LAST_ROUND:
        return {"do": "skip", "seat": state.turn.seat, "all": True}
    return answer(state) if state.steps else next_action(state)


def advice(state: State) -> tuple[str, ...]:
    """The bot's next move in words. Nothing where dice or a deck decide."""
    command = bot(state)
    if command is None or command["do"] == "roll" or (command["do"] == "choose" and not command.get("option")):
        return ()
    return (engine.play(state, command).label,)
