"""The map on the screen: nodes, links, and what a move would do to them."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kivy.graphics import Color, SmoothTriangle
from kivy.metrics import dp, sp

from companion.ui import theme
from companion.ui.hackers.factions import emblem, ink, tint
from companion.ui.kit import Drawn, Surface, draw_icon, draw_panel, draw_text
from companion.ui.kit.shapes import Point, disc, line, ring
from companion.ui.kit.typeset import shorten, text_width
from rules.hackers import NodeMap, State
from rules.hackers.nodemap import layout
from rules.hackers.rulings import CAP, FLOOR
from rules.hackers.state import Node

STRETCH = 1.25  # columns stand further apart than rows, as screens are wide and so are names
_RADIUS = 0.29  # of a node, in rows
_LINK = tint("faint", 0.7)


class Marks(NamedTuple):
    """What the open move adds to the map."""

    halos: Mapping[int, theme.Color] = {}  # nodes that are worth a tap
    chosen: Sequence[int] = ()
    after: Mapping[int, Node] = {}
    arrows: Sequence[tuple[int, int, int]] = ()  # from, to and bits
    badges: Mapping[int, tuple[str, theme.Color]] = {}  # in place of the change that `after` makes


class Network(Surface):
    def __init__(self, on_node: Callable[[int | None], object], **options: Any) -> None:
        self._on_node = on_node
        self.state: State | None = None
        self.marks = Marks()
        self._points: list[Point] = []
        self._routes: dict[tuple[int, int], list[Point]] = {}
        super().__init__(name="Map", **options)

    def show(self, state: State, marks: Marks) -> None:
        if self.state is None or state.map != self.state.map:
            plan = layout(state.map)
            self._points = [(x * STRETCH, -y) for x, y in plan.nodes]
            self._routes = {link: [(x * STRETCH, -y) for x, y in route] for link, route in plan.links.items()}
            drawn = [*self._points, *(point for route in self._routes.values() for point in route)]
            self.outline = [(x + across, y + up) for x, y in drawn for across in (-0.6, 0.6) for up in (-0.5, 0.5)]
            self.fit()
        self.state, self.marks = state, marks
        self.repaint()

    def spots(self) -> dict[str, Point]:
        return {self.state.name(node): point for node, point in enumerate(self._points)} if self.state else {}

    def tapped(self, x: float, y: float) -> None:
        away, node = min((math.dist(point, (x, y)), node) for node, point in enumerate(self._points))
        self._on_node(node if away <= max(0.48, dp(theme.TOUCH) / self.scale / 2) else None)

    def draw(self) -> None:
        state = self.state
        if state is None:
            return
        radius = min(self.scale * _RADIUS, dp(54) * max(1, self.zoom))
        for (one, other), route in self._routes.items():
            owner = state.nodes[one].owner
            held = owner is not None and owner == state.nodes[other].owner
            line((self.at(*point) for point in route), radius * 0.08, tint(ink(owner), 0.7) if held else _LINK)
        arrows = [(self._route(source, to), ink(state.nodes[source].owner), n) for source, to, n in self.marks.arrows]
        for route, color, _ in arrows:
            line(route, radius * 0.16, color)
        for node in range(len(state.nodes)):
            self._draw_node(state, node, radius)
        for node, point in enumerate(self._points):
            x, y = self.at(*point)
            color = ink(self.marks.after.get(node, state.nodes[node]).owner)
            draw_name(state.name(node), x, y - radius * 1.12, radius, self.scale * 1.1, color)
        for route, color, bits in arrows:
            _draw_packet(route, radius, color, bits)

    def _route(self, source: int, to: int) -> list[Point]:
        route = self._routes.get((source, to)) or self._routes.get((to, source), [])[::-1]
        return [self.at(*point) for point in route or (self._points[source], self._points[to])]

    def _draw_node(self, state: State, index: int, radius: float) -> None:
        x, y = self.at(*self._points[index])
        now = state.nodes[index]
        node = self.marks.after.get(index, now)
        color, owned = ink(node.owner), node.owner is not None
        if halo := "text" if index in self.marks.chosen else self.marks.halos.get(index):
            disc(x, y, radius * 1.24, tint(halo, 0.16))
            ring(x, y, radius * 1.24, radius * (0.08 if index in self.marks.chosen else 0.05), halo)
        disc(x, y, radius, tint(color, 0.2) if owned else "surface")
        ring(x, y, radius * 0.97, radius * 0.06, tint(color, 0.5) if owned else "line")
        if node.spare:
            ring(x, y, radius * 0.94, radius * 0.15, color, node.spare / (CAP - FLOOR))
        draw_icon(emblem(node.owner), x, y + radius * 0.47, radius * 0.44, color if owned else "faint")
        draw_text(str(node.bits), x, y - radius * 0.16, radius * 0.76, "text" if owned else "muted", bold=owned)
        if node.owner == now.owner and (stops := state.protection(index)):
            draw_icon("shield", x - radius * 0.92, y + radius * 0.62, radius * 0.86, "warn")
            draw_text(str(stops), x - radius * 0.92, y + radius * 0.64, radius * 0.38, "background", bold=True)
        if badge := self.marks.badges.get(index) or _change(now, node):
            size = max(radius * 0.36, dp(11))
            _draw_pill(badge[0], x + radius * 0.6, y + radius * 1.04, size, "background", badge[1], bold=True)


def _change(now: Node, then: Node) -> tuple[str, theme.Color] | None:
    if then.owner != now.owner:
        return ("Lost", "danger") if then.owner is None else ("Taken", ink(then.owner))
    if then.bits > now.bits:
        return f"+{then.bits - now.bits}", "good"
    return (f"−{now.bits - then.bits}", "danger") if then.bits < now.bits else None


def draw_name(name: str, x: float, y: float, radius: float, room: float, color: theme.Color) -> None:
    size = min(max(radius * 0.34, sp(11)), sp(20))
    _draw_pill(shorten(name, round(size), False, int(room)), x, y, size, color, "background")


def _draw_pill(
    text: str, x: float, y: float, size: float, color: theme.Color, ground: theme.Color, bold: bool = False
) -> None:
    width, height = text_width(text, max(1, round(size)), bold) + size * 0.8, size * 1.4
    draw_panel(x - width / 2, y - height / 2, width, height, ground, 10)
    draw_text(text, x, y, size, color, bold)


def _draw_packet(route: Sequence[Point], radius: float, color: theme.Color, bits: int) -> None:
    """The bits on their way: a disc with a point, in the middle of the link."""
    (x0, y0), (x1, y1) = list(pairwise(route))[(len(route) - 1) // 2]
    middle = complex(x0 + x1, y0 + y1) / 2
    step = complex(x1 - x0, y1 - y0)
    ahead = step / abs(step) * radius * 0.36
    corners = (middle + ahead * turn for turn in (1.9, 0.52 + 0.85j, 0.52 - 0.85j))
    Color(*theme.rgba(color))
    SmoothTriangle(points=[value for corner in corners for value in (corner.real, corner.imag)])
    disc(middle.real, middle.imag, abs(ahead), color)
    draw_text(str(bits), middle.real, middle.imag, radius * 0.42, "background", bold=True)


class Thumbnail(Drawn):
    """A map's shape, without names."""

    def __init__(self, node_map: NodeMap, color: theme.Color, **options: Any) -> None:
        self._plan, self._color = layout(node_map), color
        super().__init__(size_hint_y=None, height=round(dp(112)), **options)

    def paint(self) -> None:
        plan = self._plan
        step = min(self.width / plan.columns / STRETCH, self.height / plan.rows)

        def at(point: Point) -> Point:
            across, down = point[0] - (plan.columns - 1) / 2, point[1] - (plan.rows - 1) / 2
            return self.center_x + across * step * STRETCH, self.center_y - down * step

        for route in plan.links.values():
            line(map(at, route), dp(1.2), "faint")
        for point in plan.nodes:
            disc(*at(point), min(step * 0.3, dp(7)), self._color)
