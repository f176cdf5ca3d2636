"""The house as it lies on the table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from companion.art.pictures import icon_for, icon_named
from companion.play.forms import percent
from companion.play.intents import Intent
from companion.play.iot.views import Corner, House, PrintedItem, Standee, Tile, Tokens
from rules.iot import board, sight
from rules.iot.card_text import headed, tokens
from rules.iot.components import GameSet
from rules.iot.layout import SERVER, centre, corner_point, tiles_at
from rules.iot.net_list import Piece
from rules.iot.state import TOKEN_FIELDS, Space, State
from rules.words import capital, joined, named, say

_INSET = 0.72  # how far from a tile's middle its printed items lie


@dataclass
class Marks:
    """What the open move adds to the board."""

    tile: Callable[[int], Intent | None]
    lit: Sequence[int] = ()
    choosing: bool = False
    corners: Mapping[int, Intent] = field(default_factory=dict)
    lit_corners: Sequence[int] = ()
    changes: Counter[Piece] = field(default_factory=Counter)


def bare_tile(game_set: GameSet, position: int, space: Space, intent: Intent | None) -> Tile:
    name = game_set.tile_name(space.tile) if space.tile else say("Server") if position == SERVER else ""
    counts = {token: getattr(space, each) for token, each in TOKEN_FIELDS.items()}
    words = [tokens(count, token) for token, count in counts.items() if count]
    words += [say("Databox")] * space.databox + [say("Blocked")] * space.blocked + [say("Insecure")] * space.insecure
    counts |= {"databox": int(space.databox), "block": int(space.blocked)}
    x, y = centre(position)
    return Tile(
        f"tile {position}",
        position,
        round(x, 3),
        y,
        "S" if position == SERVER else str(position),
        name,
        joined([name or say("tile {position}", position=position), *words], ", "),
        "blocked"
        if space.blocked
        else "databox"
        if space.databox
        else "server"
        if position == SERVER
        else "insecure"
        if space.insecure
        else "regular",
        intent,
        icon_for(game_set.tiles[space.tile]) if space.tile else "",
        space.insecure,
        (f"+{space.finds - 1}" if space.finds > 1 else "") if space.finds else None,
        tokens=tuple(Tokens(kind, count) for kind, count in counts.items() if count),
    )


def house(state: State, marks: Marks) -> House:
    networks = sight.networks(state)
    of_tile = {at: index for index, each in enumerate(networks) for at in each.tiles if len(each.tiles) > 1}
    of_corner = {corner: index for index, each in enumerate(networks) for corner in each.corners}
    exposed = [] if state.ending else sight.exposed(state, state.turn.seat)
    ready = [] if state.ending else sight.ready_tiles(state)
    odds = percent(sight.deploy_chance(state, state.turn.seat)) if ready else ""
    changed = {position for (position, kind, _), count in marks.changes.items() if count and kind != "connector"}

    def tile(position: int, space: Space) -> Tile:
        bare = bare_tile(state.set, position, space, marks.tile(position))
        standees = tuple(
            Standee(seat, player.name, f"portrait/{player.avatar}", player.delayed, seat == state.turn.seat)
            for seat, player in enumerate(state.players)
            if player.position == position and not player.left
        )
        have, counted = board.connectors_on(state, position), space.dots is not None and space.takes_tokens
        words = [bare.label, *(each.name for each in standees)]
        if counted:
            words.append(say("Connectors: {have} of {need}", have=have, need=space.dots or 0))
        if position in ready:
            words.append(say("ready for a Databox ({chance})", chance=odds))
        lit = position in marks.lit and ("choose" if marks.choosing else "move")
        return replace(
            bare,
            label=joined(words, ", "),
            connectors=f"{have}/{space.dots}" if counted else "",
            deploy=odds if position in ready else "",
            changes=tuple(
                Tokens(kind, count)
                for kind in (*TOKEN_FIELDS, "databox", "block")
                if position in changed and (count := marks.changes[position, kind, 0])
            ),
            standees=standees,
            light="changed" if position in changed and not marks.choosing else lit or "",
            network=of_tile.get(position),
            exposed=position in exposed,
        )

    moved = {corner: count for (_, kind, corner), count in marks.changes.items() if kind == "connector" and count}

    def corner(at: int) -> Corner:
        x, y = corner_point(at)
        connector, name = at in of_corner, state.corner_name(at)
        risky = not connector and at in marks.corners and sight.risky_corner(state, at)
        label = say("Connector at {corner}", corner=name) if connector else capital(name)
        return Corner(
            f"corner {at}",
            round(x, 3),
            y,
            headed(label, say("a Connector here forces a Risk roll")) if risky else label,
            tiles_at(at, len(state.spaces)),
            marks.corners.get(at),
            connector,
            of_corner.get(at),
            at in marks.lit_corners,
            risky,
            max(-1, min(1, moved.get(at, 0))),
        )

    return House(
        tuple(tile(position, space) for position, space in enumerate(state.spaces)),
        tuple(map(corner, sorted({*of_corner, *marks.corners, *moved}))),
        tuple(
            _printed(position, at, name)
            for position in range(len(state.spaces))
            for at, name in (board.printed_items(state, position) or {}).items()
        ),
    )


def _printed(position: int, corner: int, name: str) -> PrintedItem:
    (x, y), (to_x, to_y) = centre(position), corner_point(corner)
    return PrintedItem(
        round(x + (to_x - x) * _INSET, 3), round(y + (to_y - y) * _INSET, 3), named(name), icon_named(name)
    )
