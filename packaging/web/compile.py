"""Runs under Pyodide. Replaces the source of whatever the site imports with byte code, which halves the start."""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/work")
LIBRARY = Path(next(path for path in sys.path if path.endswith(".zip")))
ENTRIES = ("companion.web.alone", "companion.play.iot", "companion.play.hackers", "companion.art", "polib")
LATER = ("companion.art.sounds", "companion.debrief", "companion.web.eye")
OURS = ("companion", "rules", "vision")


def compiled(source: bytes, name: str) -> bytes:
    unchecked = (1).to_bytes(4, "little") + bytes(8)
    return MAGIC_NUMBER + unchecked + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def pack(files: dict[str, bytes], imported: set[str], archive: Path) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in sorted(files.items()):
            if name.endswith(".py") and (name in imported or name.split("/")[0] in OURS):
                name, data = f"{name}c", compiled(data, name)
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def read(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def imported_from(folder: Path) -> set[str]:
    files = [Path(vars(module).get("__file__") or "") for module in list(sys.modules.values())]
    return {file.relative_to(folder).as_posix() for file in files if file.is_relative_to(folder)}


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(packages := Path("/packages")))
    for name in ("companion.zip", "camera.zip"):
        zipfile.ZipFile(WORK / "source" / name).extractall(packages)
    for module in (*ENTRIES, *LATER):
        importlib.import_module(module)
    for name in ("companion.zip", "camera.zip"):
        pack(read(WORK / "source" / name), imported_from(packages), WORK / name)
    pack(read(LIBRARY), imported_from(LIBRARY), WORK / "python_stdlib.zip")


main()
