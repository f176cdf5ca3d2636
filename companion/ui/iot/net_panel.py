"""The net list: what to put on and take off each tile. It stays until it is dismissed."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from companion.ui.iot.cards import card_face
from companion.ui.iot.ledger import Ledger, NetList, player_changes
from companion.ui.kit import Button, Card, Column, Dialog, Divider, Row, Text, Wrap
from rules.iot.net_list import Piece, TileChange, net_list
from rules.iot.state import State

_NOTHING = "Nothing goes on or comes off the board."
_CANCELLED = "The board should be as it was before the last list. If you had begun that one, check the screen."


def tile_rows(state: State, pieces: Counter[Piece]) -> list[Any]:
    return [_tile_row(state, line) for line in net_list(state, pieces)]


def _tile_row(state: State, line: TileChange) -> Row:
    name = state.tile_name(line.position).removeprefix("the ")
    moves = Column(
        Text("Take off " + ", ".join(line.take_off), color="info") if line.take_off else None,
        Text("Put on " + ", ".join(line.put_on), color="warn") if line.put_on else None,
        gap=0,
        size_hint_x=2,
    )
    return Row(Text(name[0].upper() + name[1:], bold=True), moves, align="top")


def net_card(ledger: Ledger, state: State, on_done: Callable[[], object], undo_all: Callable[[], object]) -> Card:
    latest = ledger.latest
    assert latest is not None
    rows = tile_rows(state, latest.pieces) or [Text(_CANCELLED if latest.pieces else _NOTHING, color="muted")]
    others = player_changes(latest.before, latest.after)
    drawn = state.set.card(_card_drawn(latest))
    earlier = any(ledger.earlier.values())
    return Card(
        Row(Text(latest.title, "heading"), Button("Done", on_done, "check-bold", "primary", name="Board is updated")),
        *rows,
        Divider() if others else None,
        Text("\n".join(others), "small"),
        Wrap(
            Button(f"Why: {drawn.name}" if drawn else "Why", lambda: _tell_why(latest, state), "help", max_width=240),
            Button("Undo it all", undo_all, "undo") if "Risk" in latest.title and not latest.passed else None,
            Button("Earlier list", lambda: _show_earlier(ledger, state), "history", color="warn") if earlier else None,
        ),
        outline="warn",
        gap=6,
        name="Net list",
    )


def _card_drawn(latest: NetList) -> str:
    """The Risk or Privacy card that went to the discards in its course."""
    for deck in ("risks", "privacy"):
        for card in latest.after.set.table(deck).values():
            if any(line.endswith(f"draws {card.name}.") for line in latest.story):
                return str(card.id)
    return ""


def _tell_why(latest: NetList, state: State) -> None:
    drawn = state.set.card(_card_drawn(latest))
    Dialog("What happened", card_face(drawn) if drawn else None, *(Text(line) for line in latest.story[-80:])).open()


def _show_earlier(ledger: Ledger, state: State) -> None:
    note = Text("Play went on before these were dismissed. Skip them if the board already has them.", color="muted")
    Dialog("Earlier list", note, *tile_rows(state, ledger.earlier)).open()
