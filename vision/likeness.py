"""A small picture of a die's top face, and whether two such show the same face. Taught faces are stored as these."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from vision import nets
from vision.machine import sampled

SIDE = 32
REACH = 1.15  # face radii from the middle to the picture's edge
_ALIKE = 0.88  # correlation
_WORST_SPOT = 1.3  # standard deviations; one pip more or less is over 2
_TINT = 0.09  # share of a colour's sum
_POINTS = np.array([(x, y) for y in range(-10, 11) for x in range(-10, 11)], np.float32) * 1.05


def alike(face: bytes, others: Sequence[bytes]) -> list[bool]:
    """Whichever way round they lie, and in whatever brightness. What is no such picture is like nothing."""
    if len(face) != 3 * SIDE**2 or not others:
        return [False] * len(others)
    picture = _picture(face)
    ways = _standard(sampled(picture.mean(2), *_ways()))
    return [len(other) == len(face) and _matches(ways, _tint(picture), _picture(other)) for other in others]


def _matches(ways: np.ndarray, tint: np.ndarray, other: np.ndarray) -> bool:
    pattern = _standard(sampled(other.mean(2), *(_POINTS.T + (SIDE - 1) / 2)))
    likeness = ways @ pattern / len(pattern)
    apart = (ways[likeness.argmax()] - pattern).reshape(21, 21)
    spots = np.lib.stride_tricks.sliding_window_view(apart, (4, 4)).mean((2, 3))
    return bool(
        likeness.max() > _ALIKE and np.abs(spots).max() < _WORST_SPOT and np.abs(tint - _tint(other)).max() < _TINT
    )


def _picture(face: bytes) -> np.ndarray:
    return np.frombuffer(face, np.uint8).reshape(SIDE, SIDE, 3).astype(np.float32)


def _tint(picture: np.ndarray) -> np.ndarray:
    colour = picture[6:-6, 6:-6].mean((0, 1)) + 20
    return colour / colour.sum()


def _standard(patterns: np.ndarray) -> np.ndarray:
    """A blank face stays blank, and so is like nothing."""
    return (patterns - patterns.mean(-1, keepdims=True)) / np.maximum(patterns.std(-1, keepdims=True), 6)


@cache
def _ways() -> np.ndarray:
    """Where to sample a face for each way that it may lie: a square's four and a triangle's three, give or take."""
    turns = [np.radians(way + slip) for way in (0, 90, 120, 180, 240, 270) for slip in (-6, 0, 6)]
    steps = -1.6, -0.8, 0, 0.8, 1.6
    places = [_POINTS @ nets.rotation(turn) + (x, y) for turn in turns for x in steps for y in steps]
    return np.moveaxis(np.array(places, np.float32), 2, 0) + (SIDE - 1) / 2
