"""What to put on and take off the cardboard, to get from one state to another."""

from collections import Counter
from typing import NamedTuple

from rules.iot.card_text import counted, tokens
from rules.iot.layout import tiles_at
from rules.iot.state import TOKEN_FIELDS, State

# A piece is (position, kind, which): `which` is a Connector's corner or a standee's seat, and otherwise 0.
Piece = tuple[int, str, int]
_ORDER = ("vulnerability", "threat", "privacy", "databox", "block", "connector", "standee", "flat")


class TileChange(NamedTuple):
    position: int
    take_off: list[str]
    put_on: list[str]


def pieces(state: State) -> Counter[Piece]:
    found: Counter[Piece] = Counter()
    for position, space in enumerate(state.spaces):
        for token, field in TOKEN_FIELDS.items():
            found[position, token, 0] = getattr(space, field)
        found[position, "databox", 0] = int(space.databox)
        found[position, "block", 0] = int(space.blocked)
    for corner in state.connectors:
        found[tiles_at(corner, len(state.spaces))[0], "connector", corner] = 1
    for seat, player in enumerate(state.players):
        found[player.position, "flat" if player.delayed else "standee", seat] = int(not player.left)
    return +found


def difference(before: State, after: State) -> Counter[Piece]:
    """Signed counts, which add up over several changes."""
    change = pieces(after)
    change.subtract(pieces(before))
    return Counter({piece: count for piece, count in change.items() if count})


def net_list(state: State, change: Counter[Piece]) -> list[TileChange]:
    lines: dict[int, TileChange] = {}
    for position, kind, which in sorted(change, key=lambda piece: (piece[0], _ORDER.index(piece[1]), piece[2])):
        count = change[position, kind, which]
        stays = kind in ("standee", "flat") and change[position, "flat" if kind == "standee" else "standee", which] > 0
        if count and not stays:
            line = lines.setdefault(position, TileChange(position, [], []))
            (line.put_on if count > 0 else line.take_off).append(_words(state, kind, which, abs(count)))
    return list(lines.values())


def _words(state: State, kind: str, which: int, count: int) -> str:
    if kind in TOKEN_FIELDS:
        return tokens(count, kind)
    if kind == "connector":
        return f"Connector at {state.corner_name(which)}"
    if kind in ("standee", "flat"):
        return f"{state.players[which].name}'s standee, {'lying flat' if kind == 'flat' else 'upright'}"
    return counted(count, "Databox" if kind == "databox" else "Block token")
