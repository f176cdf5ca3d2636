"""The hexagon board as it lies on the table."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kivy.graphics import Canvas, Color, Mesh, SmoothLine
from kivy.metrics import dp, sp
from msgspec import structs

from companion.ui import theme
from companion.ui.iot.symbols import EYE, INSECURE, PIECES
from companion.ui.kit import Surface, draw_icon, draw_panel, draw_text
from companion.ui.kit.text import natural_width
from rules.iot.card_text import signed
from rules.iot.components import Tile
from rules.iot.layout import NOTCHES, SERVER, centre, corner_count, corner_point
from rules.iot.state import TOKEN_FIELDS, Space

Point = tuple[float, float]
_GROUNDS = {"regular": "#1D2A44", "insecure": "#38202F", "server": "#1B3653", "databox": "#17402F", "off": "#12161F"}
_LIGHTS = {"changed": ("warn", 1.8), "lit": ("accent", 1.25)}


class Standee(NamedTuple):
    seat: int
    name: str
    position: int
    flat: bool = False
    active: bool = False


@dataclass(frozen=True)
class Scene:
    spaces: Sequence[Space] = ()
    tiles: Mapping[str, Tile] = field(default_factory=dict)
    connectors: Sequence[int] = ()
    standees: Sequence[Standee] = ()
    lit_tiles: Sequence[int] = ()
    lit_corners: Sequence[int] = ()
    open_corners: Sequence[int] = ()  # can be tapped too, but are not inviting
    changes: Mapping[int, Mapping[str, int]] = field(default_factory=dict)  # the net list, by position and piece


def tile_point(position: int) -> Point:
    x, y = centre(position)
    return x, -y


def notch_point(corner: int) -> Point:
    x, y = corner_point(corner)
    return x, -y


class Board(Surface):
    def __init__(self, on_tile: Callable[[int], object], on_corner: Callable[[int], object] | None = None) -> None:
        self.scene = Scene()
        self._on_tile, self._on_corner = on_tile, on_corner
        self._view: Any = None
        self._parts: dict[Any, tuple[Any, Canvas]] = {}
        super().__init__(name="Board")

    def show(self, scene: Scene) -> None:
        if len(scene.spaces) != len(self.scene.spaces):
            corners = map(notch_point, range(corner_count(len(scene.spaces))))
            self.outline = [(x + dx, y + dy) for x, y in corners for dx in (-0.22, 0.22) for dy in (-0.22, 0.22)]
        self.scene = scene
        self.repaint()

    def spots(self) -> dict[str, Point]:
        scene = self.scene
        tiles = {f"tile {position}": tile_point(position) for position in range(len(scene.spaces))}
        return tiles | {f"corner {at}": notch_point(at) for at in (*scene.lit_corners, *scene.open_corners)}

    def tapped(self, x: float, y: float) -> None:
        scene = self.scene
        corners = [(math.dist((x, y), notch_point(at)), at) for at in (*scene.lit_corners, *scene.open_corners)]
        # A finger's width, but never so much of a small tile that its middle is out of reach.
        reach = min(0.6, max(0.3, dp(theme.TOUCH / 2) / self.scale))
        if self._on_corner and corners and min(corners)[0] <= reach:
            self._on_corner(min(corners)[1])
            return
        tiles = [(math.dist((x, y), tile_point(at)), at) for at in range(len(scene.spaces))]
        if tiles and min(tiles)[0] <= 1:
            self._on_tile(min(tiles)[1])

    def draw(self) -> None:
        scene, view = self.scene, (self.at(0, 0), self.at(1, 0))
        if view != self._view:
            self._view, self._parts = view, {}
        for position, space in enumerate(scene.spaces):
            light = "changed" if position in scene.changes else "lit" if position in scene.lit_tiles else ""
            kind = "server" if position == SERVER else "insecure" if space.insecure else "regular"
            ground = "off" if space.blocked else "databox" if space.databox else kind
            self._part(self._draw_ground, (position, light), ground, space.insecure)
        for position, space in enumerate(scene.spaces):
            standees = [each for each in scene.standees if each.position == position]
            connectors = sum(corner in scene.connectors for corner in NOTCHES[position])
            face = structs.replace(space), scene.tiles.get(space.tile or ""), standees, connectors
            self._part(self._draw_face, (position,), *face, scene.changes.get(position, {}))
        self._part(self._draw_connectors, (), list(scene.connectors), list(scene.open_corners))
        for corner in scene.lit_corners:
            self._part(self._draw_lit_corner, (corner, corner in scene.connectors))

    def _part(self, draw: Callable[..., None], which: tuple[Any, ...], *facts: Any) -> None:
        """Draws a part anew only if its facts have changed, since a command touches few tiles."""
        drawn = self._parts.get((draw.__name__, which))
        if drawn and drawn[0] == facts:
            self.layer.add(drawn[1])
            return
        canvas = Canvas()
        with canvas:
            draw(*which, *facts)
        self._parts[draw.__name__, which] = facts, canvas

    def _draw_connectors(self, connectors: list[int], open_corners: list[int]) -> None:
        for corner in open_corners:
            self._disc(self.at(*notch_point(corner)), 0.09, "faint")
        for corner in connectors:
            spot = self.at(*notch_point(corner))
            self._disc(spot, 0.24, "background")
            self._disc(spot, 0.2, "info")
            draw_icon("link-variant", *spot, self.scale * 0.27, "background")

    def _draw_lit_corner(self, corner: int, taken: bool) -> None:
        spot = self.at(*notch_point(corner))
        self._disc(spot, 0.27, "background")
        self._disc(spot, 0.23, "accent")
        draw_icon("cursor-move" if taken else "plus-thick", *spot, self.scale * 0.3, "background")

    def _disc(self, spot: Point, radius: float, color: theme.Color) -> None:
        draw_icon("circle", *spot, self.scale * radius * 2.4, color)

    def _hexagon(self, position: int, size: float) -> list[float]:
        x, y = tile_point(position)
        corners = map(notch_point, NOTCHES[position])
        return [part for cx, cy in corners for part in self.at(x + (cx - x) * size, y + (cy - y) * size)]

    def _draw_ground(self, position: int, light: str, ground: str, insecure: bool) -> None:
        points = self._hexagon(position, 0.95)
        Color(*theme.rgba(_GROUNDS[ground]))
        vertices = [part for x, y in zip(points[::2], points[1::2], strict=True) for part in (x, y, 0, 0)]
        Mesh(vertices=vertices, indices=range(6), mode="triangle_fan")
        edge, width = _LIGHTS.get(light, ("#7A4458" if insecure else "line", 1))
        Color(*theme.rgba(edge))
        SmoothLine(points=points, close=True, width=dp(width))
        marks = [("", "S" if position == SERVER else str(position), "muted")]
        marks += [(INSECURE.icon, "", INSECURE.color)] * insecure + [("shoe-print", "", "accent")] * (light == "lit")
        x, y = self.at(*tile_point(position))
        _draw_line(marks, x, y + self.scale * 0.66, self._small, self.scale)

    @property
    def _small(self) -> float:
        return float(min(sp(15), max(dp(10), self.scale * 0.21)))

    def _draw_face(
        self,
        position: int,
        space: Space,
        tile: Tile | None,
        standees: list[Standee],
        connectors: int,
        changes: Mapping[str, int],
    ) -> None:
        (x, y), unit = self.at(*tile_point(position)), self.scale
        large = min(sp(18), max(dp(11), unit * 0.24))
        name = "Server" if position == SERVER else self._name(tile)
        large = max(large * 0.75, min(large, large * unit * 1.45 / max(1, natural_width(name, round(large), True))))
        draw_text(name, x, y + unit * 0.39, large, "muted" if space.blocked else "text", True, max_width=unit * 1.5)
        _draw_line(_pieces(space), x, y + unit * 0.07, unit * 0.32, unit * 1.55)
        self._draw_standees(standees, x, y - unit * 0.29)
        if moves := [
            (PIECES[kind].icon, signed(count), "background") for kind, count in changes.items() if kind in PIECES
        ]:
            width, height = min(1.6, 0.1 + 0.62 * len(moves)) * unit, unit * 0.32
            draw_panel(x - width / 2, y - unit * 0.64 - height / 2, width, height, "warn", 8)
            _draw_line(moves, x, y - unit * 0.64, unit * 0.26, width * 0.94)
        else:
            _draw_line(_facts(space, connectors), x, y - unit * 0.61, self._small * 0.92, unit * 0.82)

    def _name(self, tile: Tile | None) -> str:
        """With its printed number, if another tile has the same name."""
        if tile and tile.number and sum(other.name == tile.name for other in self.scene.tiles.values()) > 1:
            return f"{tile.name} #{tile.number}"
        return tile.name if tile else ""

    def _draw_standees(self, standees: list[Standee], x: float, y: float) -> None:
        size = self.scale * (0.36 if len(standees) < 4 else 0.31)
        for index, standee in enumerate(standees):
            middle = x + (index - (len(standees) - 1) / 2) * size * 1.04
            height = size * (0.62 if standee.flat else 1)
            if standee.active:
                rim = size * 0.08
                draw_panel(middle - size / 2 - rim, y - height / 2 - rim, size + 2 * rim, height + 2 * rim, "text", 9)
            draw_panel(middle - size / 2, y - height / 2, size, height, theme.seat_color(standee.seat), 7)
            letters = "zZ" if standee.flat else standee.name.strip()[: 2 if standee.name.isascii() else 1]
            draw_text(letters, middle, y, size * 0.56, "background", bold=True)


def _facts(space: Space, connectors: int) -> list[tuple[str, str, theme.Color]]:
    facts: list[tuple[str, str, theme.Color]] = []
    if space.dots is not None and space.takes_tokens:
        facts.append(("", f"{connectors}/{space.dots}", "good" if connectors >= space.dots else "muted"))
    if space.finds:
        facts.append((EYE.icon, f"+{space.finds - 1}" if space.finds > 1 else "", EYE.color))
    return facts


def _pieces(space: Space) -> list[tuple[str, str, theme.Color]]:
    counts = {token: getattr(space, name) for token, name in TOKEN_FIELDS.items()}
    counts |= {"databox": int(space.databox), "block": int(space.blocked)}
    return [
        (PIECES[kind].icon, str(count) if kind in TOKEN_FIELDS else "", PIECES[kind].color)
        for kind, count in counts.items()
        if count
    ]


def _draw_line(parts: Sequence[tuple[str, str, Any]], x: float, y: float, size: float, room: float) -> None:
    """Icons, each with a few characters beside it, centred and shrunk to fit."""
    widths = [bool(icon) + 0.55 * len(text) + 0.15 for icon, text, _ in parts]
    if not widths:
        return
    size = min(size, room / sum(widths))
    left = x - size * (sum(widths) - 0.15) / 2
    for (icon, text, color), width in zip(parts, widths, strict=True):
        if icon:
            draw_icon(icon, left + size / 2, y, size, color)
        draw_text(text, left + size * bool(icon), y, size * 0.92, color, True, "left")
        left += width * size
