"""How to lay the cardboard out again, and what a tile and the board's signs mean."""

from collections import Counter
from functools import partial
from typing import Any

from companion.ui.iot import corrections
from companion.ui.iot.cards import card_face
from companion.ui.iot.players import held_label
from companion.ui.iot.symbols import EYE, INSECURE, PIECES, TRACK_ICONS
from companion.ui.kit import Button, Chip, Column, Dialog, Sheet, Text, Wrap
from rules.iot import board
from rules.iot.effects import TRACKS
from rules.iot.net_list import net_list, pieces
from rules.iot.state import State


def _contents(state: State) -> dict[int, str]:
    return {line.position: ", ".join(line.put_on) for line in net_list(state, pieces(state))}


def _how_it_lies(state: State, position: int) -> str:
    space, name = state.spaces[position], state.tile_name(position)
    turned = f", turned {space.rotation * 60}° clockwise" if space.rotation else ""
    return name[0].upper() + name[1:] + ", Insecure" * space.insecure + turned


def _entry(heading: str, text: str) -> Column:
    return Column(Text(heading, bold=True), Text(text, color="muted"), gap=0)


def _player_entry(state: State, seat: int) -> Column:
    player = state.players[seat]
    facts = [f"Sanity {player.sanity}", *(f"{track.title()} {player.levels[track]}" for track in TRACKS)]
    facts += [f"{count} black on {track.title()}" for track, count in player.damage.items() if count]
    held = [held_label(state, each) for each in player.hand] + [state.set.daemons[d].name for d in player.daemons]
    heading = f"{player.name}, as {state.set.avatars[player.avatar].name}"
    return _entry(heading, ", ".join(facts) + (f"\nHolds {', '.join(held)}" if held else ""))


def open_rebuild(app: Any) -> None:
    state: State = app.table.state
    contents = _contents(state)
    parts = [Text("Lay the tiles by their numbers on the screen, then put these on them.", color="muted")]
    parts += [_entry(_how_it_lies(state, at), contents.get(at, "")) for at in range(len(state.spaces))]
    parts += [Text("Players", "heading"), *(_player_entry(state, seat) for seat in state.seats_from(0))]
    parts.append(_entry("Threat Tracker", str(state.tracker)))
    for deck, piles in () if state.settings.app_deals else state.decks.items():
        for heading, pile in (("Discarded", piles.discard), ("Out of the game", piles.out)):
            names = Counter({state.set.table(deck)[card].name: count for card, count in sorted(pile.items())})
            if names:
                parts.append(_entry(f"{heading}: {deck}", ", ".join(names.elements())))
    Sheet("Rebuild the board", *parts, actions=[Button("Done", kind="primary")]).open()


def open_tile(app: Any, position: int) -> None:
    state: State = app.table.state
    tile = state.set.tiles.get(state.spaces[position].tile or "")
    network = ", ".join(map(state.tile_name, board.connected(state, position)))
    Dialog(
        _how_it_lies(state, position),
        Text(_contents(state).get(position, "Nothing is on it.")),
        Text(f"Connected to {network}." if network else "Connected to nothing.", color="muted"),
        card_face(tile) if tile else None,
        actions=[Button("Correct", partial(corrections.correct_tile, app, position), "pencil")],
        width=480,
    ).open()


def open_key() -> None:
    signs = [*PIECES.values(), INSECURE, EYE]
    Dialog(
        "What the signs mean",
        Wrap(*(Chip(sign.name, sign.icon, sign.color) for sign in signs), Chip("Connector", "link-variant", "info")),
        Text(
            "The number at the top of a tile is its position. 2/3 means two Connectors of the three that Deploy needs."
        ),
        Wrap(Chip("You can Move here", "shoe-print", "accent")),
        Wrap(*(Chip(track.title(), icon, "text") for track, icon in TRACK_ICONS.items())),
    ).open()
