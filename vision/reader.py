"""Reads the dice in one picture, and decides how far to trust each."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision import nets
from vision.nets import Kind
from vision.readings import Doubt, Reading, SeenDie
from vision.stages import MODELS, Face, Pose, Pyramid, Spot, Stages

__all__ = ["DiceReader"]

SURE = 0.8  # the least confidence of a die in a sure reading
_LISTED = 0.5  # the least chance of being a d6 or d20 at all
_STRAY = 0.25
_COCKED = 0.4
_COVERED = 0.5
_OUT_OF_LINE = 0.3  # how far a top face's foreshortening may differ from its neighbours'
_SMALLEST = 16  # pixels
_BOX = 0.45  # half a box's side, in diameters


@dataclass(frozen=True)
class Candidate:
    pose: Pose
    kind: Kind
    face: Face
    classes: np.ndarray  # chance of each face class

    @property
    def values(self) -> np.ndarray:
        return self.classes[nets.FACE_CLASSES[self.kind]]

    @property
    def presence(self) -> float:
        """Chance that this is a d6 or a d20. The finder and the face reader can each pull the poser's answer down."""
        posed = float(self.pose.kinds[list(nets.SYMMETRY)].sum())
        against = (1.001 - posed) / min(1, self.pose.spot.heat / 0.6) ** 4 / (0.03 + float(self.values.sum()))
        return posed / (posed + against)

    @property
    def confidence(self) -> float:
        same_sides = self.pose.kinds[Kind.D20] if self.kind == Kind.D20 else self.pose.kinds[1:3].sum()
        return float(min(same_sides, self.presence) * self.face.on_top * self.values.max())


class DiceReader:
    """Finds and reads d6, pipped or numbered, and d20. One reader serves one thread."""

    def __init__(self, models: Path = MODELS) -> None:
        self._stages = Stages(models)

    def read(self, picture: np.ndarray) -> Reading:
        """Read an 8-bit BGR picture. Dice are listed from left to right."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(f"a picture must be 8-bit BGR, not {picture.dtype} of shape {picture.shape}")
        if min(picture.shape[:2]) < _SMALLEST:
            return Reading()
        return _judge(self._candidates(Pyramid(picture)), picture.shape[1], picture.shape[0])

    def _candidates(self, pyramid: Pyramid) -> list[Candidate]:
        spots = self._stages.find(pyramid)
        extent = np.array([pyramid.width, pyramid.height])
        if extent.max() < 1.5 * extent.min() and not any(s.size > extent.min() * 0.7 and s.heat > 0.5 for s in spots):
            spots.append(Spot(extent / 2, float(extent.mean()), 0.4))  # perhaps one die fills the picture
        first = [pose for pose in self._stages.pose(pyramid, spots) if pose.kinds[Kind.CLUTTER] < 0.97]
        second = self._stages.pose(pyramid, [pose.spot for pose in first], mirrored=True)
        poses = _distinct([_combined(*looks) for looks in zip(first, second, strict=True)])
        poses = [pose for pose in poses if pose.kinds[list(nets.SYMMETRY)].sum() > 0.1]
        kinds = [max(nets.SYMMETRY, key=pose.kinds.__getitem__) for pose in poses]
        faces = [(kind, pose.faces(kind)[0]) for kind, pose in zip(kinds, poses, strict=True)]
        read = self._stages.read(pyramid, faces)
        return [Candidate(pose, *face, classes) for pose, face, classes in zip(poses, faces, read, strict=True)]


def _combined(first: Pose, second: Pose) -> Pose:
    cells = np.vstack([first.cells, second.cells])
    cells[:, 0] /= 2
    kinds = np.sqrt(first.kinds * second.kinds)
    cocked, covered = (first.cocked + second.cocked) / 2, (first.covered + second.covered) / 2
    return Pose(second.spot, kinds / kinds.sum(), cocked, covered, cells)


def _distinct(poses: list[Pose]) -> list[Pose]:
    """Drop second sightings of a die, parts of one, and groups mistaken for one."""

    def overlap(a: Spot, b: Spot) -> bool:
        small, large = sorted((a.size, b.size))
        return bool(np.linalg.norm(a.centre - b.centre) < (0.36 if small > large * 0.55 else 0.45) * large)

    def standing(pose: Pose) -> float:  # a pip can pass for a small die more easily than a heap for a large one
        return float((1 - pose.kinds[Kind.CLUTTER]) * (0.5 + pose.spot.heat) * pose.spot.size**0.3)

    kept: list[Pose] = []
    for pose in sorted(poses, key=standing, reverse=True):
        if not any(overlap(pose.spot, other.spot) for other in kept):
            kept.append(pose)
    return kept


def _foreshortening(face: Face) -> complex:
    """Zero for a face seen square on; otherwise how much it is squashed, and along which line."""
    (a, b), (_, d) = face.axes @ face.axes.T
    return complex(a - d, 2 * b) / (a + d)


def _out_of_line(candidate: Candidate, dice: list[Candidate]) -> bool:
    """Dice that lie flat and close together show their tops at the same slant."""
    spot = candidate.pose.spot
    slants = [
        _foreshortening(other.face)
        for other in dice
        if other is not candidate and np.linalg.norm(other.pose.spot.centre - spot.centre) < 6 * spot.size
    ]
    return bool(slants) and min(abs(_foreshortening(candidate.face) - slant) for slant in slants) > _OUT_OF_LINE


def _doubt(candidate: Candidate, dice: list[Candidate], width: int, height: int) -> Doubt | None:
    face = candidate.face
    reach = np.abs(face.axes).sum(1) * 0.72  # to the outer pips
    if (face.centre < reach).any() or (face.centre + reach > (width, height)).any():
        return Doubt.CUT_OFF
    if candidate.pose.covered > _COVERED:
        return Doubt.COVERED
    if candidate.pose.cocked > _COCKED or _out_of_line(candidate, dice):
        return Doubt.COCKED
    return Doubt.UNCLEAR if candidate.confidence < SURE else None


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
    )


def _judge(candidates: list[Candidate], width: int, height: int) -> Reading:
    plain = [c.pose.spot.size for c in candidates if c.confidence >= SURE]
    if plain:  # dice on one table are much of a size
        usual = float(np.median(plain))
        candidates = [c for c in candidates if c.confidence >= SURE or 0.5 < c.pose.spot.size / usual < 2.2]
    dice = [candidate for candidate in candidates if candidate.presence >= _LISTED]
    seen = [replace(_seen(die, width, height), doubt=_doubt(die, dice, width, height)) for die in dice]
    stray = any(_STRAY <= candidate.presence < _LISTED for candidate in candidates)
    return Reading(tuple(sorted(seen, key=lambda die: die.box)), stray)
