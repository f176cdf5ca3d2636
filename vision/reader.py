"""Reads the dice in one picture, and decides how far to trust each."""

import json
import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path

import numpy as np

from vision import nets
from vision.nets import Kind
from vision.readings import Doubt, Reading, SeenDie
from vision.stages import MODELS, Face, Pose, Pyramid, Spot, Stages

__all__ = ["DiceReader"]

WEIGHTS = "presence.json"  # beside the models, and fitted with them
SURE = 0.8  # the least confidence of a die in a sure reading
_LISTED = 0.5  # the least chance of being a d6 or d20 at all
_STRAY = 0.25
_COCKED = 0.4
_COVERED = 0.5
_OUT_OF_LINE = 0.3  # how far a top face's foreshortening may differ from its neighbours'
_LEAN_APART = 0.35  # about 20 degrees
_SMALLEST = 18  # pixels
_D20_INRADIUS = 0.41  # in diameters
_BOX = 0.45  # half a box's side, in diameters


@dataclass(frozen=True)
class Candidate:
    pose: Pose
    kind: Kind
    face: Face
    classes: np.ndarray  # chance of each face class
    weights: np.ndarray  # of the evidence

    @property
    def values(self) -> np.ndarray:
        return self.classes[nets.FACE_CLASSES[self.kind]]

    @property
    def lean(self) -> np.ndarray:
        """For a d6: the upward direction as the picture shows it, with the sine of the camera's tilt as its length."""
        return (self.face.centre - self.pose.spot.centre) / np.linalg.norm(self.face.axes, 2)

    @property
    def evidence(self) -> np.ndarray:
        """Log odds that this is a d6 or d20, from the finder, the poser (twice) and the face reader (twice); then 1."""
        kinds, posed = self.pose.kinds, self.pose.kinds[list(nets.SYMMETRY)].sum()
        against = np.array([kinds[Kind.CLUTTER], kinds[Kind.OTHER_DIE]])
        chances = np.array([self.pose.spot.heat, *posed / (posed + against), self.values.sum(), self.values.max()])
        return np.append(np.log((chances + 0.003) / (1.003 - chances)), 1)

    @cached_property
    def presence(self) -> float:
        """Chance that this is a d6 or a d20."""
        return float(nets.sigmoid((self.evidence * self.weights).sum()))

    @property
    def confidence(self) -> float:
        kinds = self.pose.kinds
        same_sides = (kinds[Kind.D20] if self.kind == Kind.D20 else kinds[1:3].sum()) / kinds[1:4].sum()
        return float(self.presence * same_sides * self.face.on_top * self.values.max())


class DiceReader:
    """Finds and reads d6, pipped or numbered, and d20. One reader serves one thread."""

    def __init__(self, models: Path = MODELS) -> None:
        self._stages = Stages(models)
        self._weights = np.array(json.loads((models / WEIGHTS).read_bytes()))

    def read(self, picture: np.ndarray) -> Reading:
        """Read an 8-bit BGR picture. Dice are listed from left to right."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(f"a picture must be 8-bit BGR, not {picture.dtype} of shape {picture.shape}")
        if min(picture.shape[:2]) < _SMALLEST:
            return Reading()
        return _judge(candidates_in(self._stages, Pyramid(picture), self._weights), picture.shape[1], picture.shape[0])


def candidates_in(stages: Stages, pyramid: Pyramid, weights: np.ndarray) -> list[Candidate]:
    spots = stages.find(pyramid)
    extent = np.array([pyramid.width, pyramid.height])
    if extent.max() < 1.5 * extent.min() and not any(s.size > extent.min() * 0.7 and s.heat > 0.5 for s in spots):
        spots.append(Spot(extent / 2, float(extent.mean()), 0.4))  # perhaps one die fills the picture
    first = [pose for pose in stages.pose(pyramid, spots) if pose.kinds[Kind.CLUTTER] < 0.97]
    gaps = _gaps([pose.spot for pose in first if pose.kinds[Kind.CLUTTER] < 0.1])
    first += [pose for pose in stages.pose(pyramid, gaps) if pose.kinds[Kind.CLUTTER] < 0.5]
    second = stages.pose(pyramid, [pose.spot for pose in first], mirrored=True)
    poses = [_combined(*looks) for looks in zip(first, second, strict=True)]
    poses = [pose for pose in poses if pose.spot.size >= _SMALLEST and pose.kinds[Kind.CLUTTER] < 0.9]
    kinds = [max(nets.SYMMETRY, key=pose.kinds.__getitem__) for pose in poses]
    faces = [(kind, pose.faces(kind)[0]) for kind, pose in zip(kinds, poses, strict=True)]
    read = stages.read(pyramid, faces)
    found = _distinct([Candidate(pose, *face, c, weights) for pose, face, c in zip(poses, faces, read, strict=True)])
    cubes = [c for c in found if c.kind != Kind.D20 and c.confidence >= SURE and c.pose.cocked < _COCKED]
    return [_with_top(stages, c, cubes, pyramid) if c.kind == Kind.D20 else c for c in found]


def _gaps(dice: list[Spot]) -> list[Spot]:
    """Places with room for one die between two others. The finder often takes a tight row for one long thing."""
    gaps: list[Spot] = []
    for a, b in combinations(dice, 2):
        middle, size = (a.centre + b.centre) / 2, (a.size + b.size) / 2
        if 1.2 < math.dist(a.centre, b.centre) / size < 1.65 and all(
            math.dist(middle, other.centre) > 0.5 * size for other in (*dice, *gaps)
        ):
            gaps.append(Spot(middle, size, 0.3))
    return gaps


def _with_top(stages: Stages, d20: Candidate, cubes: list[Candidate], pyramid: Pyramid) -> Candidate:
    top = _top_of_d20(d20.pose, cubes)
    if np.array_equal(top.centre, d20.face.centre):
        return replace(d20, face=top)
    return replace(d20, face=top, classes=stages.read(pyramid, [(Kind.D20, top)])[0])


def _top_of_d20(pose: Pose, cubes: list[Candidate]) -> Face:
    """A d20 seen from 42° has the very shape of one seen from overhead with a neighbouring face on top.

    A d6 beside it settles which, since both tops lean the same way. Alone, a face that looks straight at the camera
    is always a rival to the poser's choice, and the poser's doubts stand.
    """
    faces = pose.faces(Kind.D20, 4)
    chances = np.array([face.on_top for face in faces])
    leans = np.array([face.centre - pose.spot.centre for face in faces]) / (_D20_INRADIUS * pose.spot.size)
    away = np.array([np.linalg.norm(cube.pose.spot.centre - pose.spot.centre) for cube in cubes]) / pose.spot.size
    if cubes and away.min() < 8:
        lean = np.average([cube.lean for cube in cubes], axis=0, weights=away**-2)
        agreement = np.exp(-((leans - lean) ** 2).sum(1) / (0.25 + 0.03 * away.min()) ** 2)
        scores = (chances + 0.03) * agreement
        chances = scores / (scores.sum() + 0.005)  # no face agrees if the d20 is cocked
    else:
        scores = chances + 1.3 * np.exp(-(leans**2).sum(1) / 0.2**2)
        chances = np.minimum(chances, scores / scores.sum())
    best = scores.argmax()
    return replace(faces[best], on_top=float(chances[best]))


def _combined(first: Pose, second: Pose) -> Pose:
    cells = np.vstack([first.cells, second.cells])
    cells[:, 0] /= 2
    kinds = np.sqrt(first.kinds * second.kinds)
    cocked, covered = (first.cocked + second.cocked) / 2, (first.covered + second.covered) / 2
    return Pose(second.spot, kinds / kinds.sum(), cocked, covered, cells)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Drop second sightings of a die, parts of one, and groups mistaken for one."""

    def overlap(a: Spot, b: Spot) -> bool:
        small, large = sorted((a.size, b.size))
        return bool(np.linalg.norm(a.centre - b.centre) < (0.36 if small > large * 0.55 else 0.45) * large)

    def standing(candidate: Candidate) -> float:  # a pip passes for a small die more easily than a heap for a large
        kinds, spot = candidate.pose.kinds, candidate.pose.spot
        likeness = candidate.presence * (0.3 + candidate.values.max()) + kinds[Kind.OTHER_DIE] * spot.heat
        return float(likeness * (0.5 + spot.heat) * spot.size**0.15)

    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=standing, reverse=True):
        if not any(overlap(candidate.pose.spot, other.pose.spot) for other in kept):
            kept.append(candidate)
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


def _leans_apart(cube: Candidate, dice: list[Candidate]) -> bool:
    """A d6 whose top points another way than those of most of its three nearest fellows. Perspective excuses some."""
    spot = cube.pose.spot
    fellows = sorted(
        (math.dist(other.pose.spot.centre, spot.centre) / spot.size, math.dist(other.lean, cube.lean))
        for other in dice
        if other is not cube and other.kind != Kind.D20 and other.confidence >= SURE
    )
    differs = [apart > _LEAN_APART + 0.03 * away for away, apart in fellows[:3] if away < 6]
    return cube.kind != Kind.D20 and 2 * sum(differs) > len(differs)


def _doubt(candidate: Candidate, dice: list[Candidate], width: int, height: int) -> Doubt | None:
    face = candidate.face
    reach = np.abs(face.axes).sum(1) * 0.72  # to the outer pips
    if (face.centre < reach).any() or (face.centre + reach > (width, height)).any():
        return Doubt.CUT_OFF
    if candidate.pose.covered > _COVERED:
        return Doubt.COVERED
    if candidate.pose.cocked > _COCKED or _out_of_line(candidate, dice) or _leans_apart(candidate, dice):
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
