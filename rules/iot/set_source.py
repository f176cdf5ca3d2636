"""Finds a set's seven files in a folder or a zip, under the names that spreadsheets give them."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from rules.iot.components import TABLES

MANIFEST = "set.toml"
FILES = (MANIFEST, *(f"{table}.csv" for table in TABLES))
MAX_FILE_BYTES = 500_000
MAX_ZIP_BYTES = 20_000_000
MAX_ENTRIES = 2000
_TEXT, _WORKBOOKS = ("csv", "tsv", "txt", "csv.txt", "csv.csv"), ("xlsx", "xls", "ods", "numbers")


class Problem(NamedTuple):
    file: str
    message: str
    row: int = 0
    column: str = ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.file, f"row {self.row}" if self.row else "", self.column)))
        return f"{place}: {self.message}" + ("" if self.message.endswith((".", "?")) else ".")


class SetError(ValueError):
    """Everything that is wrong with a set."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        more = f" (and {len(problems) - 3} more)" if len(problems) > 3 else ""
        super().__init__(" ".join(map(str, problems[:3])) + more)
        self.problems = list(problems)

    def __reduce__(self) -> tuple[type, tuple[list[Problem]]]:
        return SetError, (self.problems,)


class File(NamedTuple):
    name: str  # as it is really called
    data: bytes


def read_files(path: Path, problems: list[Problem]) -> dict[str, File]:
    """Those of FILES that could be read. `path` is a folder, a zip, or any one file of a folder's set."""
    try:
        if path.is_dir():
            return _from_folder(path, problems)
        if not path.is_file():
            raise SetError([Problem(str(path), "there is no such folder or file")])
        if _role(path.name) and not path.name.lower().endswith(_WORKBOOKS):
            return _from_folder(path.parent, problems)
        return _from_zip(path, problems)
    except OSError as error:
        raise SetError([Problem(str(path), f"it cannot be read ({error.strerror or error})")]) from None


def _role(name: str) -> str | None:
    """Which of FILES this is, as in "Tiles.TSV", "tiles (1).csv" or "My set - tiles.csv"."""
    name = name.casefold()
    if name in (MANIFEST, f"{MANIFEST}.txt"):
        return MANIFEST
    match = re.fullmatch(rf"(?![.~])(?:.+ ?- ?)?({'|'.join(TABLES)})(?: ?\(\d+\))?\.(.+)", name)
    return f"{match[1]}.csv" if match and match[2] in _TEXT + _WORKBOOKS else None


def _from_folder(folder: Path, problems: list[Problem]) -> dict[str, File]:
    def entries(inside: Path) -> list[Path]:
        with os.scandir(inside) as found:
            return [Path(entry) for entry in islice(found, MAX_ENTRIES + 1) if not entry.name.startswith((".", "__"))]

    inside = entries(folder)
    if len(inside) == 1 and inside[0].is_dir():  # unzipping often adds a level
        inside = entries(inside[0])
    files = {path.name: path for path in inside if _role(path.name) and path.is_file()}
    return _gather(folder, list(files), lambda name: files[name].open("rb"), (), problems)


def _from_zip(path: Path, problems: list[Problem]) -> dict[str, File]:
    import zipfile
    import zlib

    if path.stat().st_size > MAX_ZIP_BYTES:
        raise SetError([Problem(path.name, f"a set's zip is {MAX_ZIP_BYTES // 10**6} MB at most")])
    damage = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
    try:
        archive = zipfile.ZipFile(path)
    except damage:
        raise SetError(
            [Problem(path.name, "this is not a zip, or it is damaged; choose a set's folder or zip")]
        ) from None
    with archive:
        if len(archive.infolist()) > MAX_ENTRIES:
            raise SetError([Problem(path.name, f"a set's zip holds {MAX_ENTRIES} files at most")])
        members = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist() if not entry.is_dir()}

        def open_member(name: str) -> IO[bytes]:
            if members[name].flag_bits & 1:
                raise ValueError("it has a password")
            if members[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in an unusual way; zip it again with Deflate")  # others unpack unbounded
            return archive.open(members[name])

        return _gather(path, list(members), open_member, damage, problems)


def _gather(
    place: Path,
    names: Sequence[str],
    open_file: Callable[[str], IO[bytes]],
    damage: tuple[type[Exception], ...],
    problems: list[Problem],
) -> dict[str, File]:
    roles = {name: role for name in sorted(names) if (role := _role(PurePosixPath(name).name))}
    if not roles:
        workbook = place.name.lower().endswith(_WORKBOOKS)
        advice = "save each sheet as CSV" if workbook else "export one to see how it looks"
        raise SetError([Problem(place.name or str(place), f"there is no set here ({', '.join(FILES)}); {advice}")])
    files = {}
    unreadable: tuple[type[Exception], ...] = (OSError, *damage)
    for wanted in FILES:
        found = [name for name, role in roles.items() if role == wanted]
        texts = [name for name in found if not name.lower().endswith(_WORKBOOKS)]
        if not texts:
            advice = f"save {found[0]} as CSV" if found else "copy it from an exported set"
            problems.append(Problem(wanted, f"this file is missing; {advice}"))
            continue
        if len(texts) > 1:
            problems.append(Problem(wanted, f"it could be {texts[0]} or {texts[1]}; remove one of them"))
            continue
        name = PurePosixPath(texts[0]).name
        try:
            with open_file(texts[0]) as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except unreadable as error:
            problems.append(Problem(name, f"it cannot be read ({getattr(error, 'strerror', None) or error})"))
            continue
        if len(data) > MAX_FILE_BYTES:
            problems.append(Problem(name, f"a file of a set is {MAX_FILE_BYTES // 1000} kB at most"))
        else:
            files[wanted] = File(name, data)
    return files
