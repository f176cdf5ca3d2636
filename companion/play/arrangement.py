"""How this tablet plays one game. It is kept beside the log, and is no part of the game that tablets share."""

from contextlib import suppress

import msgspec

from companion.table import StorageError, Table

_FACT = "arrangement"
_FACES = "faces"


class Arrangement(msgspec.Struct, frozen=True):
    bots: frozenset[int] = frozenset()
    app_rolls: frozenset[str] = frozenset()  # the kinds of roll that the app throws unasked
    cardboard: bool = True  # there are real pieces to keep in step
    lesson: bool = False
    guided: bool = False  # its first turn has tips
    author: str = ""  # a copy of the file is another tablet, which must not play the same bots


class _Faces(msgspec.Struct):
    at: str = ""
    faces: list[list[int]] = []


def arrangement_of(table: Table) -> Arrangement:
    with suppress(StorageError):
        kept: Arrangement = table.store.fact(_FACT, Arrangement, Arrangement())
        return kept if kept.author == table.author else msgspec.structs.replace(kept, bots=frozenset())
    return Arrangement()


def keep_arrangement(table: Table, arrangement: Arrangement) -> Arrangement:
    arrangement = msgspec.structs.replace(arrangement, author=table.author)
    with suppress(StorageError):  # the next command says why nothing can be saved
        table.store.write((), {_FACT: arrangement})
    return arrangement


def faces_of(table: Table) -> list[list[int]]:
    """Those that had been entered for the open roll."""
    with suppress(StorageError):
        kept: _Faces = table.store.fact(_FACES, _Faces, _Faces())
        return kept.faces if kept.at == table.log.head.key else []
    return []


def keep_faces(table: Table, faces: list[list[int]]) -> None:
    with suppress(StorageError):
        table.store.write((), {_FACES: _Faces(table.log.head.key, faces)})
