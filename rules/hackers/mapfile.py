"""A map as a table that a spreadsheet can edit: node, column, row, links."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from math import ceil, dist, sqrt
from os import PathLike
from pathlib import Path

from rules.hackers.nodemap import (
    GRID,
    MAX_LINKS,
    MAX_MAP_NAME,
    MAX_NODES,
    MapError,
    NodeMap,
    distances,
    make_map,
    name_key,
)
from rules.spreadsheet import SheetError, guard, read_sheet, tidy, unguard, write_sheet

MAX_FILE_BYTES = 100_000
HEADER = ("node", "column", "row", "links")

_BUNDLED = ("Campus", "Three-Clouds", "Backbone")  # for two, three and four players
_ALIASES = {"name": "node", "nodes": "node", "x": "column", "col": "column", "y": "row", "link": "links"}

Row = tuple[int, dict[str, str]]  # its number in the file, and its cells


@cache
def bundled_maps() -> tuple[NodeMap, ...]:
    folder = files("rules.hackers") / "maps"
    return tuple(parse_map((folder / f"{name}.csv").read_bytes(), name.replace("-", " ")) for name in _BUNDLED)


def map_for(players: int) -> NodeMap:
    return bundled_maps()[players - 2]


def load_map(source: str | PathLike[str]) -> NodeMap:
    """A map file, or a bundled map by its name. Raises MapError."""
    path = Path(source)
    if not path.is_file():
        for node_map in bundled_maps():
            if name_key(node_map.name) == name_key(str(source).replace("-", " ")):
                return node_map
        names = ", ".join(node_map.name for node_map in bundled_maps())
        raise MapError([f"{path} is not a map file, nor one of the bundled maps: {names}."])
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        return parse_map(data, tidy(path.stem)[:MAX_MAP_NAME].strip() or "My map")
    except OSError as error:
        raise MapError([f"{path.name} cannot be read: {error.strerror}."]) from None
    except MapError as error:
        raise MapError([f"{path.name}: {problem}" for problem in error.problems]) from None


def parse_map(data: bytes, name: str) -> NodeMap:
    """Raises MapError with all the problems that it can find."""
    rows = _rows(data)
    if len(rows) > MAX_NODES:
        raise MapError([f"A map has at most {MAX_NODES} nodes; this one has {len(rows)}."])
    names = [unguard(cells["node"]) for _, cells in rows]
    index = {name_key(name): place for place, name in enumerate(names)}
    placed = any(cells.get("column") or cells.get("row") for _, cells in rows)
    if sum(len(_links(cells)) for _, cells in rows) > 2 * MAX_LINKS:  # a link may be written at both its ends
        raise MapError([f"A map has at most {MAX_LINKS} links."])
    found, links, spots = [], set(), []
    for place, (number, cells) in enumerate(rows):
        if not names[place]:
            found.append(f"Row {number}, node: the name is missing.")
        for link in _links(cells):
            if name_key(link) in index:
                links.add((min(place, index[name_key(link)]), max(place, index[name_key(link)])))
            else:
                close = get_close_matches(link[:40], [name[:40] for name in names], 1)
                hint = f"Did you mean {close[0]}?" if close else "Give it a row, or put semicolons between links."
                found.append(f"Row {number}, links: there is no node called “{link[:40]}”. {hint}")
        spot = [_whole(cells.get(axis, "")) for axis in ("column", "row")]
        spots.append((spot[0], spot[1]))
        for axis, value in zip(("column", "row"), spot, strict=True):
            if placed and not 1 <= value <= GRID:
                shown = cells.get(axis, "")[:40]
                found.append(f"Row {number}, {axis}: “{shown}” is not a whole number from 1 to {GRID}.")
    if found:
        raise MapError(found)
    if not placed:
        spots = _arranged(len(rows), sorted(links))
    return make_map(name, [(node, *spot) for node, spot in zip(names, spots, strict=True)], links)


def map_as_csv(node_map: NodeMap) -> bytes:
    """Each link is written once, so that deleting it once removes it."""
    rows = []
    for index, place in enumerate(node_map.places):
        links = "; ".join(guard(node_map.places[other].name) for other in place.links if other > index)
        rows.append((guard(place.name), place.column, place.row, links))
    return write_sheet(HEADER, rows)


def _rows(data: bytes) -> list[Row]:
    if len(data) > MAX_FILE_BYTES:
        raise MapError([f"A map file has at most {MAX_FILE_BYTES // 1000} kB."])
    try:
        sheet = read_sheet(data, HEADER, _ALIASES)
    except SheetError as error:
        raise MapError([f"Row {error.row}: {error}" if error.row else str(error)]) from None
    if missing := [name for name in ("node", "links") if name not in sheet.header]:
        raise MapError([f"Row {sheet.header_row}: the header has no column called “{name}”." for name in missing])
    return [(number, _cells(sheet.header, cells)) for number, cells in sheet.rows]


def _cells(header: list[str], line: list[str]) -> dict[str, str]:
    cells = dict.fromkeys(header, "") | dict(zip(header, line, strict=False))
    # Links typed without quotes spill into the unnamed cells to their right.
    for at in range(header.index("links") + 1, len(line)):
        if at < len(header) and header[at]:
            break
        cells["links"] += f";{line[at]}"
    return cells


def _links(cells: dict[str, str]) -> list[str]:
    return [unguard(link) for part in re.split("[,;|]", cells["links"]) if (link := part.strip())]


def _whole(cell: str) -> int:
    """0 if it is not one. Three decimals may be a thousands separator, so they are not read."""
    if not re.fullmatch(r"\+?\d{1,3}([.,]\d{1,2})?([eE]\+?0?\d)?", cell):
        return 0
    number = float(cell.replace(",", "."))
    return int(number) if number.is_integer() else 0


def _arranged(count: int, links: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Places nodes on a small grid, swapping them while that shortens the links."""
    linked = [[a + b - node for a, b in links if node in (a, b)] for node in range(count)]
    columns = min(GRID, ceil(sqrt(count * 1.5)))
    cells = [(1 + cell % columns, 1 + cell // columns) for cell in range(columns * ceil(count / max(columns, 1)))]
    reached = list(distances(linked, range(min(count, 1))))
    order = reached + [node for node in range(len(cells)) if node not in reached]
    spots = [cells[order.index(node)] for node in range(len(cells))]
    linked += [[]] * (len(cells) - count)

    def stretch(*nodes: int) -> int:
        return sum(round(dist(spots[node], spots[other]) ** 2) for node in nodes for other in linked[node])

    for _ in range(8):
        for one in range(count):
            for other in range(one + 1, len(cells)):
                before = stretch(one, other)
                spots[one], spots[other] = spots[other], spots[one]
                if stretch(one, other) >= before:
                    spots[one], spots[other] = spots[other], spots[one]
    return spots[:count]
