"""The bot's next move in words, and why it is a good one."""

from rules.hackers import GAME, State


def hint(state: State) -> tuple[str, ...]:
    command = GAME.bot(state)
    return () if command is None or state.phase == "roll" else (GAME.play(state, command).label,)
