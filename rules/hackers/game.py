"""H.A.C.K.E.R.S. as the shared machinery sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.chance import Chance
from rules.game import Command, Ending, Played
from rules.hackers import bot, flow, play
from rules.hackers.corrections import changed_settings, player_names
from rules.hackers.mapfile import load_map, map_for
from rules.hackers.nodemap import NodeMap
from rules.hackers.rulings import Settings
from rules.hackers.state import Node, State
from rules.rolls import RollRequest

FACTIONS = ("Azure", "Amber", "Violet", "Lime")


def new_game(players: Sequence[str], node_map: NodeMap, settings: Settings, seed: int) -> State:
    """A game that waits for the roll for who starts. Raises ValueError."""
    names = player_names(players)
    nodes = [Node()] * len(node_map.places)
    state = State(node_map, settings, names, nodes, Chance(seed), contenders=tuple(range(len(names))))
    flow.ask(state, "roll")
    return state


class Hackers:
    id = "hackers"
    title = "H.A.C.K.E.R.S."
    state_type = State

    def quick_start(self, players: int, seed: int, options: Mapping[str, Any] | None = None) -> State:
        """Options are "set", a map's name or path, and the fields of Settings."""
        if not 2 <= players <= len(FACTIONS):
            raise ValueError(f"H.A.C.K.E.R.S. is for 2 to 4 players, not {players}.")
        changes = dict(options or {})
        chosen = changes.pop("set", None)
        settings = changed_settings(Settings(), changes)
        return new_game(FACTIONS[:players], map_for(players) if chosen is None else load_map(chosen), settings, seed)

    def play(self, state: State, command: Command) -> Played[State]:
        return play.play(state, command)

    def seats(self, state: State) -> list[str]:
        return list(state.players)

    def waiting_on(self, state: State) -> int | None:
        return flow.waiting_on(state)

    def roll_request(self, state: State) -> RollRequest | None:
        return flow.roll_request(state)

    def bot(self, state: State) -> Command | None:
        return bot.bot(state)

    def ending(self, state: State) -> Ending | None:
        return flow.standing(state) if state.phase == "over" else None

    def rounds(self, state: State) -> int:
        return state.round

    def summary(self, state: State) -> str:
        if state.phase == "over":
            return flow.standing(state).text
        score = ", ".join(f"{name} {count}" for name, count in zip(state.players, state.counts(), strict=True))
        return f"Round {state.round} of {state.settings.rounds} on {state.map.name}: {score}"
