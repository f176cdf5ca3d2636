"""The map of nodes, and what a move would do to them."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from kivy.graphics import Color, SmoothTriangle
from kivy.metrics import dp, sp

from companion.play.hackers.views import RADIUS, MapLink, MapNode, Network
from companion.ui import theme
from companion.ui.kit import draw_icon, draw_panel, draw_text
from companion.ui.kit.shapes import Point, disc, line, ring
from companion.ui.kit.typeset import shorten, spoken, text_width
from companion.ui.table.board import BoardView, Spot
from companion.ui.table.slots import ink
from companion.ui.theme import tint


class NetworkView(BoardView[Network]):
    REACH = 0.48
    TURN = 90

    def study(self, network: Network) -> None:
        numbered = {node.index: (node.x, -node.y) for node in network.nodes}
        self.places = {node.id: Spot(numbered[node.index], node.intent, node.name) for node in network.nodes}
        self.elsewhere = network.between
        if numbered != self.numbered:
            self.numbered = numbered
            drawn = [*numbered.values(), *((x, -y) for link in network.links for x, y in link.points)]
            self.outline = [(x + across, y + up) for x, y in drawn for across in (-0.56, 0.56) for up in (-0.48, 0.48)]
            self.fit()

    def draw(self) -> None:
        if (network := self.board) is None:
            return
        radius = min(self.scale * RADIUS, dp(54) * max(1, self.zoom))
        self.part("links", network.links, partial(self._draw_links, network.links, radius))
        packets = [(self._route(packet.points), ink("quiet", packet.seat), packet.bits) for packet in network.packets]
        for route, color, _ in packets:
            line(route, radius * 0.16, color)
        for node in network.nodes:
            self.part(node.id, node, partial(self._draw_node, node, radius))
        for route, color, bits in packets:
            _draw_packet(route, radius, color, bits)

    def _route(self, points: Sequence[Point]) -> list[Point]:
        return [self.at(x, -y) for x, y in points]

    def _draw_links(self, links: Sequence[MapLink], radius: float) -> None:
        for link in links:
            color = "faint" if link.seat is None else ink("plain", link.seat)
            line(self._route(link.points), radius * 0.08, tint(color, 0.7))

    def _draw_node(self, node: MapNode, radius: float) -> None:
        (x, y), color, owned = self.at(node.x, -node.y), ink("quiet", node.seat), node.seat is not None
        if node.chosen or node.halo:
            halo = "text" if node.chosen else color if node.halo == "plain" else ink(node.halo or "plain")
            disc(x, y, radius * 1.24, tint(halo, 0.16))
            ring(x, y, radius * 1.24, radius * (0.08 if node.chosen else 0.05), halo)
        disc(x, y, radius, tint(color, 0.2) if owned else "surface")
        ring(x, y, radius * 0.97, radius * 0.06, tint(color, 0.5) if owned else "line")
        if node.ring:
            ring(x, y, radius * 0.94, radius * 0.15, color, node.ring)
        draw_icon(node.icon, x, y + radius * 0.47, radius * 0.44, color if owned else "faint")
        number = "danger" if node.weak else "text" if owned else "muted"
        draw_text(str(node.bits), x, y - radius * 0.16, radius * 0.76, number, bold=owned)
        if node.shield:
            draw_icon("shield", x - radius * 0.92, y + radius * 0.62, radius * 0.86, "warn")
            draw_text(str(node.shield), x - radius * 0.92, y + radius * 0.64, radius * 0.38, "background", bold=True)
        draw_name(node.name, x, y - radius * 1.12 - max(0, dp(6) - radius * 0.2), radius, self.scale * 1.1, color)
        if badge := node.badge:
            size, ground = max(radius * 0.36, dp(11)), ink(badge.tone, badge.seat)
            _draw_pill(badge.text, x + radius * 0.6, y + radius * 1.04, size, "background", ground, bold=True)


def draw_name(name: str, x: float, y: float, radius: float, room: float, color: theme.Color) -> None:
    size = min(max(radius * 0.34, dp(10)), sp(20))
    _draw_pill(shorten(spoken(name), round(size), False, int(room)), x, y, size, color, "background")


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
