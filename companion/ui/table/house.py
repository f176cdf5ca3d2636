"""The house of hexagon tiles."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

from kivy.graphics import Color, Mesh, SmoothLine
from kivy.metrics import dp, sp

from companion.play.iot.views import Corner, House, PrintedItem, Standee, Tile
from companion.ui import theme
from companion.ui.kit import draw_icon, draw_panel, draw_text
from companion.ui.kit.art import draw_art
from companion.ui.kit.text import natural_width
from companion.ui.table.board import BoardView, Spot
from companion.ui.table.slots import ink
from rules.words import say

_CORNERS = [cmath.rect(1, math.radians(90 + 60 * corner)) for corner in range(6)]
_GROUNDS = {  # a colour, and how much of it
    "regular": ("info", 0.08),
    "insecure": ("blood", 0.17),
    "server": ("info", 0.24),
    "databox": ("amber", 0.28),
    "blocked": ("faint", 0.25),
}
_LIGHTS = {"move": ("accent", 1.2), "choose": ("accent", 2.2), "changed": ("amber", 2.2)}
_NETWORKS = "info", "violet", "seat 3", "seat 4", "seat 1", "seat 5"
_Mark = tuple[str, str, theme.Color]  # an icon or a token's art, and a few characters beside it


class HouseView(BoardView[House]):
    def study(self, house: House) -> None:
        self.numbered = {tile.position: (tile.x, -tile.y) for tile in house.tiles}
        self.places = {tile.id: Spot((tile.x, -tile.y), tile.intent, tile.label) for tile in house.tiles}
        self.places |= {at.id: Spot((at.x, -at.y), at.intent, at.label, small=True) for at in house.corners}
        if self.board is None or len(house.tiles) != len(self.board.tiles):
            points = self.numbered.values()
            self.outline = [(x + 1.22 * c.real, y + 1.22 * c.imag) for x, y in points for c in _CORNERS]

    def draw(self) -> None:
        if (house := self.board) is None:
            return
        networks = [(tile.position, tile.network) for tile in house.tiles if tile.network is not None]
        self.part("networks", networks, partial(self._draw_networks, networks))
        for tile in house.tiles:
            ground = tile.ground, tile.number, tile.insecure, tile.name
            self.part(("ground", tile.position, tile.light, tile.exposed), ground, partial(self._draw_ground, tile))
        if self.scale > dp(44):
            self.part("printed", house.printed, partial(self._draw_printed, house.printed))
        for tile in house.tiles:
            face = tile.icon, tile.tokens, tile.changes, tile.standees, tile.eye, tile.connectors, tile.deploy
            self.part(("face", tile.position), (face, tile.ground), partial(self._draw_face, tile))
        for corner in house.corners:
            look = corner.connector, corner.network, corner.lit, corner.risky, corner.change
            self.part(corner.id, look, partial(self._draw_corner, corner))

    def celebrate(self, x: float, y: float, share: float) -> None:
        super().celebrate(x, y, share)
        risen, fade = 1 - (1 - min(1, share * 3)) ** 3, min(1, (1 - share) * 5)
        for ray in range(12):
            spark = cmath.rect(self.scale * (0.7 + share * (1.4 + ray % 2)), ray * math.tau / 12)
            draw_icon("star-four-points", x + spark.real, y + spark.imag, dp(22), theme.rgba("amber", 1 - share))
        draw_art("token/databox", x, y, self.scale * (0.6 + 1.1 * risen), fade)
        words, size = say("Databox deployed!"), round(min(sp(30), self.width / 14))
        width = min(self.width, natural_width(words, size, True) + 2 * size)
        middle, top = self.center_x - self.pan[0], self.top - self.pan[1]
        draw_panel(middle - width / 2, top - size * 2.4, width, size * 2, theme.rgba("amber", fade), 16)
        draw_text(words, middle, top - size * 1.4, size, theme.rgba("#142033", fade), True, max_width=width)

    def _hexagon(self, position: int, size: float, color: theme.Color, stroke: float = 0) -> None:
        x, y = self.numbered[position]
        points = [self.at(x + corner.real * size, y + corner.imag * size) for corner in _CORNERS]
        Color(*theme.rgba(color))
        if stroke:
            SmoothLine(points=[part for point in points for part in point], close=True, width=dp(stroke))
        else:
            Mesh(vertices=[part for point in points for part in (*point, 0, 0)], indices=range(6), mode="triangle_fan")

    def _draw_networks(self, networks: list[tuple[int, int]]) -> None:
        """One colour fills the gaps between a network's tiles, so that they read as one piece."""
        for position, network in networks:
            color = theme.tint(_NETWORKS[network % len(_NETWORKS)], 0.62)
            self._hexagon(position, 1.03, color)
            self._hexagon(position, 1.03, color, 1)

    def _draw_ground(self, tile: Tile) -> None:
        (x, y), unit = self.at(tile.x, -tile.y), self.scale
        self._hexagon(tile.position, 0.94, theme.tint(*_GROUNDS[tile.ground], "surface"))
        edge = theme.tint("blood", 0.5, "surface") if tile.insecure else "line"
        self._hexagon(tile.position, 0.94, *_LIGHTS.get(tile.light, (edge, 1)))
        if tile.exposed:
            self._hexagon(tile.position, 0.87, theme.rgba("blood", 0.75), 1)
        marks: list[_Mark] = [("", tile.number, "muted")]
        marks += [("lock-open-variant", "", "danger")] * tile.insecure + [("flash", "", "danger")] * tile.exposed
        marks += [("shoe-print", "", "accent")] * (tile.light == "move")
        _draw_marks(marks, x, y + unit * 0.63, min(sp(14), max(dp(9), unit * 0.18)), unit * 0.7)
        # Across the middle, where no Connector can reach it.
        size = min(sp(18), max(dp(11), unit * 0.235))
        size = max(size * 0.76, min(size, size * unit * 1.5 / max(1, natural_width(tile.name, round(size), True))))
        draw_text(tile.name, x, y, size, "muted" if tile.ground == "blocked" else "text", True, max_width=unit * 1.58)

    def _draw_printed(self, items: Sequence[PrintedItem]) -> None:
        for item in items:
            draw_icon(item.icon, *self.at(item.x, -item.y), self.scale * 0.17, "faint")

    def _draw_face(self, tile: Tile) -> None:
        (x, y), unit = self.at(tile.x, -tile.y), self.scale
        picture: list[_Mark] = [(tile.icon, "", "danger" if tile.insecure else "info")] if tile.icon else []
        tokens = [(f"token/{each.kind}", str(each.count) * (each.count > 1), "text") for each in tile.tokens]
        _draw_marks([*picture, *tokens], x, y + unit * 0.33, unit * 0.36, unit * 1.12)
        self._draw_standees(tile.standees, x, y - unit * 0.33)
        y, small = y - unit * 0.65, min(sp(14), max(dp(9), unit * 0.18))
        if tile.changes:
            moves = [(f"token/{each.kind}", f"{each.count:+}".replace("-", "−"), "#142033") for each in tile.changes]
            _draw_pill(moves, x, y, unit * 0.24, min(1.4, 0.1 + 0.56 * len(moves)) * unit, "amber")
        elif tile.deploy:
            _draw_pill([("cube", tile.deploy, "background")], x, y, unit * 0.19, unit * 0.8, "good")
        else:
            facts: list[_Mark] = [("", tile.connectors, "muted")] if tile.connectors else []
            facts += [] if tile.eye is None else [("eye", tile.eye, "info")]
            _draw_marks(facts, x, y, small, unit * 0.8)

    def _draw_standees(self, standees: Sequence[Standee], x: float, y: float) -> None:
        size = self.scale * min(0.42, 1.2 / max(1, len(standees)))
        for index, standee in enumerate(standees):
            middle, color = x + (index - (len(standees) - 1) / 2) * size, ink("plain", standee.seat)
            if standee.active:
                draw_icon("hexagon", middle, y, size * 1.42, "text")
            draw_icon("hexagon", middle, y, size * 1.22, color)
            draw_art(standee.art, middle, y, size * 0.88, 0.4 if standee.flat else 1)
            if standee.flat:
                draw_icon("sleep", middle, y, size * 0.7, "background")

    def _draw_corner(self, corner: Corner) -> None:
        (x, y), unit = self.at(corner.x, -corner.y), self.scale
        if not (corner.connector or corner.lit or corner.change):
            draw_icon("circle", x, y, unit * 0.2, "warn" if corner.risky else "faint")
            return
        color, icon = _NETWORKS[(corner.network or 0) % len(_NETWORKS)], "link-variant"
        if corner.lit:
            color, icon = ("danger", "alert") if corner.risky else ("accent", "plus-thick")
            icon = "cursor-move" if corner.connector else icon
        elif corner.change < 0:
            color, icon = "warn", "link-variant-off"
        draw_icon("circle", x, y, unit * 0.56, "amber" if corner.change else "background")
        draw_icon("circle", x, y, unit * 0.45, color)
        draw_icon(icon, x, y, unit * 0.26, "background")


def _draw_pill(marks: Sequence[_Mark], x: float, y: float, size: float, width: float, ground: theme.Color) -> None:
    draw_panel(x - width / 2, y - size * 0.62, width, size * 1.24, ground, 8)
    _draw_marks(marks, x, y, size, width * 0.94)


def _draw_marks(marks: Sequence[_Mark], x: float, y: float, size: float, room: float) -> None:
    """Centred, and shrunk to fit."""
    widths = [bool(icon) + natural_width(text, 20, True) / 21 + 0.14 for icon, text, _ in marks]
    if not widths:
        return
    size = min(size, room / sum(widths))
    left = x - size * (sum(widths) - 0.14) / 2
    for (icon, text, color), width in zip(marks, widths, strict=True):
        if "/" in icon:
            draw_art(icon, left + size / 2, y, size)
        elif icon:
            draw_icon(icon, left + size / 2, y, size, color)
        draw_text(text, left + size * 1.04 * bool(icon), y, size * 0.9, color, True, "left")
        left += width * size
