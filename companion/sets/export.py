"""Writing a set out, for a spreadsheet or for another tablet."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.storage.whole_file import write_whole
from rules.iot.components import GameSet
from rules.iot.set_files import Problem, SetError, set_files


def export_set(game_set: GameSet, path: Path, replace: bool = False) -> None:
    """To a zip if `path` ends so, or else to a folder. Without `replace`, no file that differs is overwritten."""
    files = set_files(game_set)
    zipped = path.suffix.lower() == ".zip" and not path.is_dir()
    targets = {path: _zipped(files)} if zipped else {path / name: data for name, data in files.items()}
    with explained(str(path), "written"):
        if not replace and (edited := [target for target, data in targets.items() if _differs(target, data)]):
            raise SetError(
                [Problem(str(edited[0]), "it is already there, and may hold your edits; choose another place")]
            )
        (path.parent if zipped else path).mkdir(parents=True, exist_ok=True)
        for target, data in targets.items():
            write_whole(target, data)


@contextmanager
def explained(what: str, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetError([Problem(what, f"it could not be {verb} ({error.strerror or error})")]) from None


def _differs(path: Path, data: bytes) -> bool:
    return path.is_file() and (path.stat().st_size != len(data) or path.read_bytes() != data)


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that equal sets give equal files
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
