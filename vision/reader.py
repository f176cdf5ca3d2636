"""Reads the dice in one picture, and decides how far to trust each."""

import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision import likeness, nets
from vision.candidates import COCKED, SMALLEST, Candidate, candidates_in
from vision.machine import Machine
from vision.nets import Kind
from vision.readings import Doubt, Reading, SeenDie
from vision.stages import MODELS, Pyramid, Stages

__all__ = ["DiceReader"]

WEIGHTS = "presence.json"  # beside the models, and fitted with them
_LISTED = 0.5  # the least chance of being a d6 or d20 at all
_STRAY = 0.25
_COVERED = 0.5
_SURELY_COCKED = 0.7
_PLAINLY_ON_TOP = 0.8
_OUT_OF_LINE = 0.3  # how far a top face's foreshortening may differ from its neighbours'
_LEAN_APART = 0.35  # about 20 degrees
_BOX = 0.45  # half a box's side, in diameters


class DiceReader:
    """Finds and reads d6, pipped or numbered, and d20. One reader serves one thread."""

    def __init__(self, models: Path = MODELS, machine: Machine | None = None) -> None:
        self._stages, self._machine = Stages(models, machine), machine
        self._weights = np.array(json.loads((models / WEIGHTS).read_bytes()))

    def read(self, picture: np.ndarray) -> Reading:
        """Read an 8-bit BGR picture. Dice are listed from left to right."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(f"a picture must be 8-bit BGR, not {picture.dtype} of shape {picture.shape}")
        if min(picture.shape[:2]) < SMALLEST:
            return Reading()
        pyramid = Pyramid(picture, self._machine)
        return _judge(candidates_in(self._stages, pyramid, self._weights), pyramid)


def _out_of_line(candidate: Candidate, dice: list[Candidate]) -> bool:
    """Dice that lie flat and close together show their tops at the same slant."""
    spot = candidate.pose.spot
    slants = [
        other.foreshortening
        for other in dice
        if other is not candidate and math.dist(other.pose.spot.centre, spot.centre) < 6 * spot.size
    ]
    return bool(slants) and min(abs(candidate.foreshortening - slant) for slant in slants) > _OUT_OF_LINE


def _leans_apart(cube: Candidate, dice: list[Candidate]) -> bool:
    """A d6 whose top points another way than those of most of its three nearest fellows. Perspective excuses some."""
    spot = cube.pose.spot
    fellows = sorted(
        (math.dist(other.pose.spot.centre, spot.centre) / spot.size, abs(other.lean - cube.lean))
        for other in dice
        if other is not cube and other.kind != Kind.D20 and other.sure
    )
    differs = [apart > _LEAN_APART + 0.03 * away for away, apart in fellows[:3] if away < 6]
    return cube.kind != Kind.D20 and 2 * sum(differs) > len(differs)


def _lies_like_its_fellows(cube: Candidate, dice: list[Candidate]) -> bool:
    """Far from the middle of a picture, a flat d6 shows as much of its side as a cocked one. So do those around it."""
    spot = cube.pose.spot
    flat = [other for other in dice if other is not cube and other.kind != Kind.D20 and other.pose.cocked < COCKED]
    near = [other for other in flat if other.sure and math.dist(other.pose.spot.centre, spot.centre) < 4 * spot.size]
    return cube.kind != Kind.D20 and any(abs(other.lean - cube.lean) < _LEAN_APART / 2 for other in near)


def _doubt(candidate: Candidate, dice: list[Candidate], width: int, height: int) -> Doubt | None:
    face = candidate.face
    reach = np.abs(face.axes).sum(1) * 0.72  # to the outer pips
    if (face.centre < reach).any() or (face.centre + reach > (width, height)).any():
        return Doubt.CUT_OFF
    if candidate.pose.covered > _COVERED:
        return Doubt.COVERED
    cocked = candidate.pose.cocked > (_SURELY_COCKED if _lies_like_its_fellows(candidate, dice) else COCKED)
    if cocked or _out_of_line(candidate, dice) or _leans_apart(candidate, dice):
        return Doubt.COCKED
    return None if candidate.sure else Doubt.UNCLEAR


def _seen(candidate: Candidate, width: int, height: int) -> SeenDie:
    spot, ((a, b), (c, d)) = candidate.pose.spot, candidate.face.axes
    corners = (spot.centre + np.array([[-_BOX], [_BOX]]) * spot.size).clip(0, (width, height))
    left, top, right, bottom = corners.round().astype(int).ravel().tolist()
    return SeenDie(
        sides=20 if candidate.kind == Kind.D20 else 6,
        value=int(candidate.values.argmax()) + 1,
        box=(left, top, right, bottom),
        confidence=candidate.confidence,
        turn=float(np.arctan2(c - b, a + d)) * nets.SYMMETRY[candidate.kind],
        lean=candidate.lean,
    )


def _judged(die: Candidate, dice: list[Candidate], pyramid: Pyramid) -> SeenDie:
    doubt = _doubt(die, dice, pyramid.width, pyramid.height)
    seen = replace(_seen(die, pyramid.width, pyramid.height), doubt=doubt)
    if doubt not in (None, Doubt.UNCLEAR) or die.face.on_top < _PLAINLY_ON_TOP:
        return seen
    face = pyramid.cut(die.face.centre, die.face.axes * likeness.REACH, likeness.SIDE).tobytes()
    return replace(seen, face=face, numberless=die.numberless, could_be=die.could_be if doubt else ())


def _judge(candidates: list[Candidate], pyramid: Pyramid) -> Reading:
    plain = [c.pose.spot.size for c in candidates if c.sure]
    if plain:  # dice on one table are much of a size
        usual = float(np.median(plain))
        candidates = [c for c in candidates if c.sure or 0.5 < c.pose.spot.size / usual < 2.2]
    dice = [candidate for candidate in candidates if candidate.presence >= _LISTED or candidate.numberless]
    seen = [_judged(die, dice, pyramid) for die in dice]
    others = [c for c in candidates if _STRAY <= c.presence < _LISTED and not c.numberless]
    maybe = tuple(_seen(other, pyramid.width, pyramid.height) for other in others)
    return Reading(tuple(sorted(seen, key=lambda die: die.box)), bool(maybe), maybe)
