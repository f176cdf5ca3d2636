"""A game's commands, each between the positions before and after it."""

from itertools import accumulate, pairwise
from typing import Generic

from msgspec import Struct, structs

from companion.table import Table
from companion.table.positions import state_at
from rules import Command
from rules.game import State


class StandingMoves(Generic[State]):
    """Those that are not undone, in order. They are read again only when the game has moved on."""

    def __init__(self, table: Table) -> None:
        self._table, self._at = table, ""
        self._moves: list[tuple[State, Command, State]] = []

    def __call__(self) -> list[tuple[State, Command, State]]:
        log = self._table.log
        if self._at != log.head.key:
            nodes = [log.root, *reversed(list(log.head.standing()))]
            states = pairwise(accumulate((state_at(self._table.game, log, node) for node in nodes), _sharing))
            moves = zip(nodes[1:], states, strict=True)
            self._at, self._moves = log.head.key, [(old, node.entry.command or {}, new) for node, (old, new) in moves]
        return self._moves


def _sharing(before: State, after: State) -> State:
    """Each position is read with a copy of the whole set, which would be most of the memory that a game takes."""
    if not isinstance(after, Struct):
        return after
    fields = ((name, getattr(before, name)) for name in after.__struct_fields__)
    frozen = ((name, was) for name, was in fields if isinstance(was, Struct) and was.__struct_config__.frozen)
    return structs.replace(after, **{name: was for name, was in frozen if was == getattr(after, name)})
