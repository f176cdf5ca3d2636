"""The Internet of Things Board Game behind the interface that every game has."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.game import Command, Ending, Played
from rules.iot import board, engine
from rules.iot.bot import bot
from rules.iot.endings import ENDINGS, VICTORY
from rules.iot.set_files import bundled_set, load_set
from rules.iot.setup import dealt_game
from rules.iot.state import Settings, State
from rules.rolls import RollRequest


class InternetOfThings:
    id = "iot"
    title = "The Internet of Things Board Game"
    state_type = State

    def quick_start(self, players: int, seed: int, options: Mapping[str, Any] | None = None) -> State:
        chosen = {name: value for name, value in (options or {}).items() if value is not None}
        path, pass_on = chosen.pop("set", None), chosen.pop("pass_on", 5)
        if chosen:
            raise ValueError(f"This game has no option {min(chosen)!r}.")
        if pass_on not in (4, 5):
            raise ValueError(f"A roll passes on 4 or on 5, not on {pass_on}.")
        return dealt_game(load_set(Path(path)) if path else bundled_set(), players, seed, Settings(pass_on=pass_on))

    def play(self, state: State, command: Command) -> Played[State]:
        return engine.play(state, command)

    def seats(self, state: State) -> list[str]:
        return [player.name for player in state.players]

    def waiting_on(self, state: State) -> int | None:
        if state.ending:
            return None
        return state.steps[-1].seat if state.steps else state.turn.seat

    def roll_request(self, state: State) -> RollRequest | None:
        return engine.roll_request(state)

    def bot(self, state: State) -> Command | None:
        return bot(state)

    def ending(self, state: State) -> Ending | None:
        return Ending(state.ending, state.ending == VICTORY, ENDINGS[state.ending]) if state.ending else None

    def rounds(self, state: State) -> int:
        return state.turn.round

    def summary(self, state: State) -> str:
        stage = "Round" if not state.ending else "Won in round" if state.ending == VICTORY else "Lost in round"
        return (
            f"{stage} {state.turn.round}, Databoxes {board.databoxes(state)} of {state.databoxes_to_win}, "
            f"tracker {state.tracker} of {state.set.tracker_length}"
        )
