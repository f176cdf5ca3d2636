"""One request for a roll, whoever answers it."""

from collections.abc import Sequence
from typing import Any

import msgspec


class DiceGroup(msgspec.Struct, frozen=True):
    label: str
    sides: int
    count: int


class Outcome(msgspec.Struct, frozen=True):
    key: str
    label: str
    good: bool = False


class RollRequest(msgspec.Struct, frozen=True):
    """Labelled groups of dice. With no `outcomes`, each group passes or fails on its own."""

    id: int
    seat: int
    why: str
    groups: tuple[DiceGroup, ...]
    outcomes: tuple[Outcome, ...] = ()
    detail: str = ""  # how the pool is made up, and what passes
    chance: float | None = None  # of the good outcome, or of every group passing

    def by_faces(self, faces: Sequence[Sequence[int]]) -> dict[str, Any]:
        return self.by_app() | {"faces": [list(group) for group in faces]}

    def by_outcome(self, key: str) -> dict[str, Any]:
        return self.by_app() | {"outcome": key}

    def by_failures(self, groups: Sequence[int]) -> dict[str, Any]:
        return self.by_app() | {"failed": sorted(groups)}

    def by_app(self) -> dict[str, Any]:
        return {"do": "roll", "question": self.id}

    def fits(self, faces: Sequence[Sequence[int]]) -> bool:
        return len(faces) == len(self.groups) and all(
            len(shown) == group.count and all(1 <= face <= group.sides for face in shown)
            for shown, group in zip(faces, self.groups, strict=True)
        )
