"""The map as a view: a position, with what the move in preparation adds to it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.play.hackers.intents import NodeTapped
from companion.play.hackers.views import Badge, MapLink, MapNode, Network, Packet, Point
from companion.play.views import Tone
from rules.hackers import State
from rules.hackers.nodemap import layout
from rules.hackers.rulings import CAP, FLOOR
from rules.hackers.state import Node, bits_in_words
from rules.words import joined, named, say, say_as

STRETCH = 1.25  # columns stand further apart than rows, as screens are wide and so are names
_EMBLEMS = ("ghost", "robot", "spider", "skull")


class Marks(NamedTuple):
    halos: Mapping[int, Tone] = {}
    chosen: Sequence[int] = ()
    after: Mapping[int, Node] = {}
    arrows: Sequence[tuple[int, int, int]] = ()  # from, to and bits
    badges: Mapping[int, Badge] = {}  # in place of the change that `after` makes


def emblem(seat: int | None) -> str:
    """It tells a faction apart where colour cannot."""
    return "server" if seat is None else _EMBLEMS[seat]


def holding(state: State, index: int, node: Node | None = None) -> str:
    """Whose the node is, and what it holds."""
    now = state.nodes[index]
    node = node or now
    stops = state.protection(index) if node.owner == now.owner else 0
    owner = say("Neutral") if node.owner is None else state.players[node.owner]
    return joined([owner, bits_in_words(node.bits), say("Firewall stops {bits}", bits=stops) if stops else ""], ", ")


def network(state: State, marks: Marks, tappable: bool) -> Network:
    plan = layout(state.map)
    points = [_drawn(point) for point in plan.nodes]
    routes = {link: tuple(map(_drawn, route[:: 2 if len(route) > 2 else 1])) for link, route in plan.links.items()}

    def packet(source: int, to: int, bits: int) -> Packet:
        route = routes.get((source, to)) or routes.get((to, source), ())[::-1] or (points[source], points[to])
        return Packet(route, bits, state.nodes[source].owner)

    owners = [node.owner for node in state.nodes]
    return Network(
        named(state.map.name),
        tuple(_node(state, index, point, marks, tappable) for index, point in enumerate(points)),
        tuple(MapLink(route, owners[a] if owners[a] == owners[b] else None) for (a, b), route in routes.items()),
        tuple(packet(*arrow) for arrow in marks.arrows),
        NodeTapped() if tappable else None,
    )


def _drawn(point: Point) -> Point:
    return round(point[0] * STRETCH, 2), round(float(point[1]), 2)


def _node(state: State, index: int, point: Point, marks: Marks, tappable: bool) -> MapNode:
    now = state.nodes[index]
    node = marks.after.get(index, now)
    badge = marks.badges.get(index) or _change(now, node)
    return MapNode(
        f"node {index}",
        index,
        *point,
        name=state.name(index),
        label=joined([state.name(index), holding(state, index, node), badge.text if badge else ""], ", "),
        bits=node.bits,
        icon=emblem(node.owner),
        intent=NodeTapped(index) if tappable else None,
        seat=node.owner,
        ring=node.spare / (CAP - FLOOR),
        weak=node.bits < FLOOR,
        shield=state.protection(index) if node.owner == now.owner else 0,
        halo=marks.halos.get(index),
        chosen=index in marks.chosen,
        badge=badge,
    )


def _change(now: Node, then: Node) -> Badge | None:
    if then.owner is None and now.owner is not None:
        return Badge(say_as("node", "Lost"), "danger")
    if then.owner != now.owner:
        return Badge(say_as("node", "Taken"), seat=then.owner)
    if then.bits > now.bits:
        return Badge(f"+{then.bits - now.bits}", "good")
    return Badge(f"−{now.bits - then.bits}", "danger") if then.bits < now.bits else None
