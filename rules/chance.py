"""Chance that comes out the same on every platform and Python version, and again after an undo."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Chance(msgspec.Struct):
    """Each stream counts its own draws, so a different move after an undo does not change the next card."""

    seed: int
    drawn: dict[str, int] = {}

    def below(self, limit: int, stream: str) -> int:
        count = self.drawn.get(stream, 0)
        self.drawn[stream] = count + 1
        return int.from_bytes(blake2b(f"{self.seed}/{stream}/{count}".encode(), digest_size=8).digest()) % limit

    def dice(self, sides: int, count: int) -> list[int]:
        return [1 + self.below(sides, f"d{sides}") for _ in range(count)]

    def pick(self, options: Sequence[T], stream: str) -> T:
        return options[self.below(len(options), stream)]

    def shuffled(self, options: Sequence[T], stream: str) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left), stream)) for _ in options]

    def copy(self) -> "Chance":
        return Chance(self.seed, dict(self.drawn))
