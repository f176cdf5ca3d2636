"""Finds what may be dice in one picture, with each one's top face and what that face shows."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations
from statistics import median

import numpy as np

from vision import nets
from vision.nets import Kind
from vision.stages import LARGE, LEAST_HEAT, Face, Pose, Pyramid, Spot, Stages

COCKED = 0.4
SMALLEST = 18  # pixels
_SURE = {Kind.PIPS: 0.8, Kind.NUMERALS: 0.8, Kind.D20: 0.9}  # from 0.8 to 0.9, one d20 in ten is misread
_PLAIN = {Kind.PIPS: 0.8, Kind.NUMERALS: 0.97, Kind.D20: 0.95}  # a logo can pass for a numeral, but not for a plain one
_RULED_OUT = 0.01
_FAINT = 0.3  # of the finder's heat
_LIKE_COLOUR = 50  # levels of 255
_D20_INRADIUS = 0.41  # in diameters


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

    @cached_property
    def lean(self) -> complex:
        return _lean(self.pose, self.kind, self.face)

    @cached_property
    def foreshortening(self) -> complex:
        """Zero for a face seen square on; otherwise how much it is squashed, and along which line."""
        (a, b), (_, d) = (self.face.axes @ self.face.axes.T).tolist()
        return complex(a - d, 2 * b) / (a + d)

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

    @cached_property
    def confidence(self) -> float:
        kinds = self.pose.kinds
        same_sides = (kinds[Kind.D20] if self.kind == Kind.D20 else kinds[1:3].sum()) / kinds[1:4].sum()
        return float(self.presence * same_sides * self.face.on_top * self.values.max())

    @property
    def numberless(self) -> bool:
        """A d6 or d20 by its shape, with a top face that is no number."""
        shaped = self.pose.kinds[list(nets.SYMMETRY)].sum()
        return bool(self.classes[0] > 0.5 and shaped > 0.6 and self.pose.spot.heat > 0.5)

    @property
    def could_be(self) -> tuple[int, ...]:
        """Where only the face's value is in doubt, all the values that are not ruled out."""
        if self.confidence < 0.9 * self.values.max() or self.values.sum() < 0.97:
            return ()
        return tuple((np.flatnonzero(self.values > _RULED_OUT) + 1).tolist())

    @property
    def sure(self) -> bool:
        return self.confidence >= _SURE[self.kind] and bool(self.values.max() >= _PLAIN[self.kind])


def candidates_in(stages: Stages, pyramid: Pyramid, weights: np.ndarray) -> list[Candidate]:
    first = _first_looks(stages, pyramid)
    second = stages.pose(pyramid, [pose.spot for pose in first], mirrored=True)
    poses = [_combined(*looks) for looks in zip(first, second, strict=True)]
    poses = [pose for pose in poses if pose.spot.size >= SMALLEST and pose.kinds[Kind.CLUTTER] < 0.9]
    kinds = [max(nets.SYMMETRY, key=pose.kinds.__getitem__) for pose in poses]
    faces = [(kind, pose.faces(kind)[0]) for kind, pose in zip(kinds, poses, strict=True)]
    read = stages.read(pyramid, faces)
    found = _distinct([Candidate(pose, *face, c, weights) for pose, face, c in zip(poses, faces, read, strict=True)])
    cubes = [c for c in found if c.kind != Kind.D20 and c.sure and c.pose.cocked < COCKED]
    return [_with_top(stages, c, cubes, pyramid) if c.kind == Kind.D20 else c for c in found]


def _first_looks(stages: Stages, pyramid: Pyramid) -> list[Pose]:
    """Each look is costly, so the plain dice come first, and rule out faint spots that they leave no room for."""
    found = stages.find(pyramid)
    spots = [spot for spot in found if spot.heat >= LEAST_HEAT]
    extent = np.array([pyramid.width, pyramid.height])
    if extent.max() < 1.5 * extent.min() and not any(s.size > extent.min() * 0.7 and s.heat > 0.5 for s in spots):
        spots.append(Spot(extent / 2, float(extent.mean()), 0.4))  # perhaps one die fills the picture
    poses = stages.pose(pyramid, [spot for spot in spots if spot.heat >= _FAINT])
    plain = [pose.spot for pose in poses if pose.kinds[Kind.CLUTTER] < 0.05 and pose.spot.heat > 0.5]
    poses += stages.pose(pyramid, [spot for spot in spots if spot.heat < _FAINT and _may_join(spot, plain)])
    if not any(pose.kinds[Kind.CLUTTER] < 0.5 for pose in poses):
        last = stages.pose(pyramid, _last_resorts(found, pyramid))
        poses += [pose for pose in last if pose.kinds[Kind.CLUTTER] < 0.2]
    gaps = _gaps([pose.spot for pose in poses if pose.kinds[Kind.CLUTTER] < 0.1], pyramid)
    poses = [pose for pose in poses if pose.kinds[Kind.CLUTTER] < (0.9 if pose.spot.heat < _FAINT else 0.97)]
    return poses + [pose for pose in stages.pose(pyramid, gaps) if pose.kinds[Kind.CLUTTER] < 0.5]


def _last_resorts(spots: list[Spot], pyramid: Pyramid) -> list[Spot]:
    """A large die on a busy ground barely stirs the finder, or is lumped with the cup or tray that it lies in."""
    large = [spot for spot in spots if spot.size > LARGE * min(pyramid.width, pyramid.height)]
    steps = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]) * 0.13
    within = [
        Spot(spot.centre + step * spot.size, 0.6 * spot.size, LEAST_HEAT)
        for spot in large[:1]
        if spot.heat >= _FAINT
        for step in steps
    ]
    return within + [spot for spot in large if spot.heat < LEAST_HEAT][:4]


def _lean(pose: Pose, kind: Kind, face: Face) -> complex:
    """The upward direction as the picture shows it, with the sine of the camera's tilt as its length."""
    (a, b), (c, d) = face.axes.tolist()
    longest_radius = (math.hypot(a + d, c - b) + math.hypot(a - d, c + b)) / 2
    height = _D20_INRADIUS * pose.spot.size if kind == Kind.D20 else longest_radius
    return complex(*(face.centre - pose.spot.centre)) / height


def _may_join(spot: Spot, dice: list[Spot]) -> bool:
    """Dice on one table are much of a size, and do not lie inside each other."""
    if dice and not 0.45 < spot.size / median(die.size for die in dice) < 2.4:
        return False
    return not any(_overlap(spot, die) for die in dice)


def _gaps(dice: list[Spot], pyramid: Pyramid) -> list[Spot]:
    """Places between two dice that have room for a third, and the colour of one of them.

    The finder often takes a tight row of like dice for one long thing.
    """

    @cache
    def colour(x: float, y: float, size: float) -> np.ndarray:
        return np.sort(pyramid.cut(np.array([x, y]), np.eye(2) * size / 4, 7).reshape(-1, 3), 0)[24].astype(int)

    gaps: list[Spot] = []
    for a, b in combinations(dice, 2):
        size = (a.size + b.size) / 2
        if 1.2 < math.dist(a.centre, b.centre) / size < 1.65:
            middle = (a.centre + b.centre) / 2
            if all(math.dist(middle, other.centre) > 0.5 * size for other in (*dice, *gaps)) and any(
                np.abs(colour(*middle, size) - colour(*die.centre, die.size)).max() < _LIKE_COLOUR for die in (a, b)
            ):
                gaps.append(Spot(middle, size, _FAINT))
    return gaps


def _overlap(a: Spot, b: Spot) -> bool:
    small, large = sorted((a.size, b.size))
    return math.dist(a.centre, b.centre) < (0.36 if small > large * 0.55 else 0.45) * large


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
    leans = np.array([_lean(pose, Kind.D20, face) for face in faces])
    away = np.array([np.linalg.norm(cube.pose.spot.centre - pose.spot.centre) for cube in cubes]) / pose.spot.size
    if cubes and away.min() < 8:
        lean = np.average([cube.lean for cube in cubes], weights=away**-2)
        agreement = np.exp(-(np.abs(leans - lean) ** 2) / (0.25 + 0.03 * away.min()) ** 2)
        scores = (chances + 0.03) * agreement
        chances = scores / (scores.sum() + 0.005)  # no face agrees if the d20 is cocked
    else:
        scores = chances + 1.3 * np.exp(-(np.abs(leans) ** 2) / 0.2**2)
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

    def standing(candidate: Candidate) -> float:  # a pip passes for a small die more easily than a heap for a large
        kinds, spot = candidate.pose.kinds, candidate.pose.spot
        likeness = candidate.presence * (0.3 + candidate.values.max()) + kinds[Kind.OTHER_DIE] * spot.heat
        return float(likeness * (0.5 + spot.heat) * spot.size**0.15)

    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=standing, reverse=True):
        if not any(_overlap(candidate.pose.spot, other.pose.spot) for other in kept):
            kept.append(candidate)
    return kept
