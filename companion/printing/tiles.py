"""Hexagon tiles, five to a page."""

import math
from collections.abc import Sequence

from companion.printing import art
from companion.printing.sheet import INK, MUTED, WHITE, Point, Sheets, around, hexagon, tint
from rules.iot.components import Tile
from vision.markers import TILE_MARKER, TILE_MARKER_AT, TILE_SIDE

PER_PAGE = 5
NOTCH = 6.0  # radius; a Connector token fills the hole that three tiles leave
_GAP = 3.0
_ROOM_COLORS = (art.BLUE, art.GREEN, art.PLUM, art.GOLD, art.SLATE)
# Where a printed item's name stands, by notch.
_LABELS = (
    *((0, -34.4, "center"), (30.4, -17, "right"), (30.4, 17, "right")),
    *((0, 34.6, "center"), (-30.4, 17, "left"), (-30.4, -17, "left")),
)


def centres(width: float, height: float) -> list[Point]:
    across = math.sqrt(3) * TILE_SIDE + _GAP
    down = across * math.sqrt(3) / 2
    places = ((-0.5, -1), (0.5, -1), (0, 0), (-0.5, 1), (0.5, 1))
    return [(width / 2 + column * across, height / 2 + row * down) for column, row in places]


def outline(x: float, y: float, inset: float = 0) -> list[Point]:
    """The line to cut along, or one that runs `inset` inside it."""
    radius, points = NOTCH + inset, []
    sweep = 60 - math.degrees(math.asin(inset / radius))
    for corner, (cx, cy) in enumerate(hexagon(x, y, TILE_SIDE)):
        points += [around(cx, cy, radius, 60 * corner + 180 + sweep * (1 - step / 6)) for step in range(13)]
    return points


def tile_page(sheets: Sheets, tiles: Sequence[Tile]) -> None:
    for tile, (x, y) in zip(tiles, centres(sheets.width, sheets.height), strict=False):
        _ground(sheets, tile, x, y)
        _facts(sheets, tile, x, y)
        for item in tile.printed:
            across, down, align = _LABELS[item.notch]
            sheets.disc(*around(x, y, TILE_SIDE - NOTCH - 3.1, 60 * item.notch), 2.5, WHITE, INK, 0.35)
            sheets.icon("wifi", *around(x, y, TILE_SIDE - NOTCH - 3.1, 60 * item.notch), 3.3)
            sheets.label(item.name, x + across, y + down, 24, 8, INK, False, align)
        for side in (-1, 1):
            art.marker(sheets, tile.marker, x + side * TILE_MARKER_AT, y, TILE_MARKER)
        sheets.shape(outline(x, y), line=INK, pen=0.25)


def _color(tile: Tile) -> str:
    return {"server": art.TEAL, "insecure": art.RED}.get(tile.kind, _ROOM_COLORS[(tile.marker or 0) % 5])


def _ground(sheets: Sheets, tile: Tile, x: float, y: float) -> None:
    color, insecure = _color(tile), tile.kind == "insecure"
    sheets.shape(outline(x, y), color if insecure else tint(color, 0.7 if tile.kind == "server" else 0.35))
    if insecure:  # hazard stripes, which tell in greyscale too
        for (x0, y0), (x1, y1), edge in zip(*_edges(x, y), range(6), strict=True):
            for step in range(4, 14):
                start = x0 + (x1 - x0) * (step - 0.3) / 16, y0 + (y1 - y0) * (step - 0.3) / 16
                sheets.stroke([around(*start, 0.6, 60 * edge + 165), around(*start, 4, 60 * edge + 165)], WHITE, 0.8)
    sheets.shape(outline(x, y, 3 if insecure else 1.8), tint(color, 0.14 if tile.kind == "server" else 0.07))
    for corner in range(6):
        sheets.stroke([around(x, y, 12, 60 * corner), around(x, y, 16.5, 60 * corner)], tint(color, 0.4), 0.4)
        sheets.disc(*around(x, y, 16.5, 60 * corner), 0.7, tint(color, 0.4))
    art.medallion(sheets, art.icon_for(tile), x, y, 13.5, color)


def _edges(x: float, y: float) -> tuple[list[Point], list[Point]]:
    corners = hexagon(x, y, TILE_SIDE)
    return corners, corners[1:] + corners[:1]


def _facts(sheets: Sheets, tile: Tile, x: float, y: float) -> None:
    color = _color(tile)
    sheets.label(tile.name, x, y - 26, 50, 16, INK if tile.kind == "regular" else color)
    if tile.kind == "insecure":
        sheets.text("INSECURE", x, y - 20.6, 6.5, color, True, "center")
    for dot in range(tile.dots):
        sheets.disc(x + (dot - (tile.dots - 1) / 2) * 4.4, y + 20.8, 1.6, INK)
    eye = 0 if not tile.finds else 6.5 if tile.finds == 1 else 12
    number = 0 if tile.number is None else 7
    left = x - (eye + number + 3 * bool(eye and number)) / 2
    if eye:
        sheets.icon("eye", left + 3.2, y + 27.8, 6.4)
    if tile.finds > 1:
        sheets.text(f"+{tile.finds - 1}", left + 7, y + 27.8, 11, bold=True)
    if number:
        middle = left + eye + 3 * bool(eye) + 3.5
        sheets.shape(hexagon(middle, y + 27.8, 3.9), WHITE, MUTED, 0.35)
        sheets.text(str(tile.number), middle, y + 27.8, 10, INK, True, "center")
