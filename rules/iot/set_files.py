"""A set on disk: six CSV tables and a TOML manifest, in a folder or a zip."""

import hashlib
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from os import PathLike
from pathlib import Path

import msgspec

from rules.iot.columns import COLUMNS, RowError, from_row, to_row
from rules.iot.components import TABLES, Component, GameSet, table_of
from rules.iot.manifest import read_manifest, write_manifest
from rules.iot.set_checks import MAX_ROWS, faults, with_markers
from rules.iot.set_source import MANIFEST, File, Problem, SetError, read_files
from rules.spreadsheet import Sheet, SheetError, guard, read_sheet, unguard, write_sheet

__all__ = ["Problem", "SetError", "bundled_set", "load_set", "read_set", "released_set", "set_digest", "set_files"]

BUNDLED = Path(__file__).parent / "bundled"
RELEASED = Path(__file__).parent / "released"


def load_set(path: str | PathLike[str]) -> GameSet:
    """A set with a marker on every tile and card. Raises SetError with every problem that it has."""
    return with_markers(read_set(path))


def read_set(path: str | PathLike[str]) -> GameSet:
    """As `load_set`, with only the markers that are written."""
    problems: list[Problem] = []
    files = read_files(Path(path), problems)
    empty = read_manifest(files[MANIFEST], problems) if MANIFEST in files else None
    tables: dict[str, dict[str, Component]] = {table: {} for table in TABLES}
    places: dict[tuple[str, str], tuple[str, int]] = {}
    unread = {table for table in TABLES if f"{table}.csv" not in files}
    for table in TABLES:
        if table in unread:
            continue
        file, known = files[f"{table}.csv"], len(problems)
        for row, component in _read_table(table, file, problems):
            first = places.setdefault((table, component.id), (file.name, row))[1]
            if first == row:
                tables[table][component.id] = component
            else:
                advice = "if it is a copy, empty its id and marker; if the name is the same too, give it a new id"
                problems.append(Problem(file.name, f"row {first} is “{component.id}” too; {advice}", row, "id"))
        if len(problems) > known:
            unread.add(table)
    game_set = msgspec.structs.replace(empty or GameSet("?"), **tables)
    for fault in faults(game_set, frozenset(unread)):
        name, row = places[table_of(fault.component), fault.component.id]
        problems.append(Problem(name, fault.message, row, fault.column))
    if problems:
        raise SetError(sorted(problems, key=lambda problem: (problem.file, problem.row)))
    return game_set


@cache
def bundled_set() -> GameSet:
    return load_set(BUNDLED)


@cache
def released_set() -> GameSet:
    """The first edition, which people have printed. Its files never change."""
    return load_set(RELEASED)


def set_files(game_set: GameSet) -> dict[str, bytes]:
    """The content of each file, by name."""
    files = {MANIFEST: write_manifest(game_set)}
    for table, columns in COLUMNS.items():
        rows = [list(map(guard, to_row(component).values())) for component in game_set.table(table).values()]
        files[f"{table}.csv"] = write_sheet([column.header for column in columns], rows)
    return files


def set_digest(game_set: GameSet) -> str:
    """Equal for equal sets, whatever the order of their rows."""
    return hashlib.sha256(msgspec.json.encode(game_set, order="sorted")).hexdigest()


def _read_table(table: str, file: File, problems: list[Problem]) -> Iterator[tuple[int, Component]]:
    headers = [column.header for column in COLUMNS[table]]
    try:
        sheet = read_sheet(file.data, headers)
    except SheetError as error:
        problems.append(Problem(file.name, str(error), error.row))
        return
    if len(sheet.rows) > MAX_ROWS:
        problems.append(Problem(file.name, f"a table has {MAX_ROWS} rows at most, and this has {len(sheet.rows)}"))
        return
    problems += _header_problems(table, file.name, sheet)
    for row, cells in sheet.rows:
        if stray := _stray_cell(sheet.header, cells):
            advice = "name its column, or put quotation marks round a cell that holds the separator"
            problems.append(Problem(file.name, f"“{stray[:40]}” is under no header; {advice}", row))
            continue
        named = {header: unguard(cell) for header, cell in zip(sheet.header, cells, strict=False) if header in headers}
        filled = [cell for cell in named.values() if cell]
        if not filled or (len(filled) == 1 and cells[0].startswith("#")):
            continue
        try:
            yield row, from_row(table, named)
        except RowError as error:
            for column, fault in error.faults.items():
                if column in sheet.header or not COLUMNS[table][headers.index(column)].required:
                    problems.append(Problem(file.name, fault, row, column))


def _header_problems(table: str, file: str, sheet: Sheet) -> Iterator[Problem]:
    """A column of the user's own is ignored, unless it may be a missing one under the wrong name."""
    headers = [column.header for column in COLUMNS[table]]
    missing = [header for header in headers if header not in sheet.header]
    for header in sheet.header[:200] if missing else ():
        if header and header not in headers and not header.startswith("#"):
            close = get_close_matches(header[:40].casefold(), missing, 1)
            hint = f"did you mean “{close[0]}”?" if close else f"is it one of {', '.join(missing)}?"
            advice = f"there is no such column; {hint} Start its name with # to have it ignored"
            yield Problem(file, advice, sheet.header_row, header[:40])
    for column in COLUMNS[table]:
        if column.required and column.header in missing:
            yield Problem(file, "this column is missing; add it", sheet.header_row, column.header)


def _stray_cell(header: list[str], cells: list[str]) -> str:
    """Row numbers to the left of the table are no harm, but a cell beyond it means that the row has slipped."""
    last = max(at for at, name in enumerate(header) if name)
    return next(filter(None, cells[last + 1 :]), "")
