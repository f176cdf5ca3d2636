"""A game as one file of JSON lines: a header, then every entry."""

import stat
from collections.abc import Iterable
from pathlib import Path

import msgspec

from companion.storage.whole_file import write_whole
from companion.table.entry import FORMAT, MAX_ENTRIES, StorageError, key_of
from companion.table.store import NEWER, explained

SUFFIX = ".databox"
MAX_FILE_BYTES = 128 * 2**20
_MARK = "databox-companion save"


class _Stamp(msgspec.Struct):
    format: str
    version: int


class _Header(_Stamp):
    name: str
    entries: int
    checksum: str


def write_save(path: Path, name: str, entries: dict[str, bytes]) -> None:
    """Replaces an existing file only once the new one is whole."""
    header = _Header(_MARK, FORMAT, name, len(entries), _checksum(entries))
    with explained(f"{path.name or path} could not be written"):
        write_whole(path, b"\n".join([msgspec.json.encode(header), *entries.values(), b""]))


def read_save(path: Path) -> tuple[str, dict[str, bytes]]:
    """The game's name and its entries by key."""
    name = path.name or str(path)
    with explained(f"{name} cannot be read"):
        about = path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise StorageError(f"{name} is not a saved game: it is not an ordinary file.")
        if about.st_size > MAX_FILE_BYTES:
            raise StorageError(f"{name} is too large for a saved game: the limit is {MAX_FILE_BYTES // 2**20} MB.")
        with path.open("rb") as file:
            header = _header(name, file.readline(2**16).removeprefix(b"\xef\xbb\xbf"))
            entries: dict[str, bytes] = {}
            for line in file:
                if data := line.strip():
                    entries[key_of(data)] = data
                if len(entries) > header.entries:
                    break
    if len(entries) < header.entries:
        raise StorageError(f"{name} is damaged: it is cut short, at {len(entries)} of {header.entries} entries.")
    if _checksum(entries) != header.checksum:
        raise StorageError(f"{name} is damaged: its contents do not match their checksum.")
    return header.name, entries


def _header(name: str, line: bytes) -> _Header:
    try:
        stamp = msgspec.json.decode(line, type=_Stamp)
        if stamp.format == _MARK and stamp.version > FORMAT:
            raise StorageError(f"{name} {NEWER}.")
        header = msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        header = None
    if header is None or header.format != _MARK or header.version < 1:
        if _MARK.encode() in line:
            raise StorageError(f"{name} is damaged: its first line cannot be read.")
        raise StorageError(f"{name} is not a saved game of Databox Companion.")
    if header.entries > MAX_ENTRIES:
        raise StorageError(f"{name} is too long for a saved game: the limit is {MAX_ENTRIES:,} entries.")
    return header


def _checksum(keys: Iterable[str]) -> str:
    return key_of("".join(sorted(keys)).encode())
