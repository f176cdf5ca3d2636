"""Turns a run of frames into throws: waits for dice to settle, and tells new dice from those left lying."""

import cmath
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

import cv2
import numpy as np

from vision.readings import Doubt, Reading, SeenDie
from vision.slant import Slant

_READ_EVERY = 0.06  # seconds, as are the next three
_READ_EVERY_IN_A_FLURRY = 0.4
_SETTLE = 0.16
_SETTLE_AMID_MOVEMENT = 1.0
_GLANCE_WIDTH = 320  # movement is judged on a small copy
_CHANGED = 22  # levels of 255
_WAKE = 12  # changed pixels of the small copy
_FLURRY = 0.04  # share of the picture


@dataclass(frozen=True)
class Throw:
    reading: Reading  # the new dice alone
    began: float  # the last time at which they were not yet in view


@dataclass(frozen=True)
class _Glance:
    pixels: np.ndarray
    scale: float

    @classmethod
    def at(cls, frame: np.ndarray) -> "_Glance":
        scale = min(1.0, _GLANCE_WIDTH / max(frame.shape[:2]))
        size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
        twice = cv2.resize(frame, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_NEAREST)
        return cls(cv2.blur(cv2.resize(twice, size, interpolation=cv2.INTER_AREA), (2, 2)), scale)

    def changes(self, other: "_Glance") -> np.ndarray:
        """Where the two differ, allowing for a change of exposure."""
        before, now = (float(np.median(glance.pixels[::8, ::8, 1])) + 1 for glance in (other, self))
        evened = cv2.convertScaleAbs(other.pixels, alpha=min(max(now / before, 0.7), 1.4))
        return cv2.inRange(cv2.absdiff(self.pixels, evened), np.zeros(3), np.full(3, float(_CHANGED))) == 0

    def around(self, die: SeenDie, reach: float) -> tuple[slice, slice]:
        x, y, half = die.centre.real * self.scale, die.centre.imag * self.scale, die.size * self.scale * reach
        return slice(max(0, int(y - half)), int(y + half) + 1), slice(max(0, int(x - half)), int(x + half) + 1)


@dataclass(frozen=True)
class _Lying:
    die: SeenDie
    glance: _Glance  # from when it was last seen


@dataclass(frozen=True)
class _Look:
    time: float
    reading: Reading
    glance: _Glance


def _apart(a: SeenDie, b: SeenDie) -> float:
    return abs(a.centre - b.centre) / max(a.size, b.size)


def _turned(a: SeenDie, b: SeenDie) -> float:
    """Degrees, for a square face."""
    return abs(np.degrees(cmath.phase(cmath.rect(1, a.turn - b.turn)))) / 4


def _same_face(a: SeenDie, b: SeenDie) -> bool:
    return (a.sides, a.value) == (b.sides, b.value)


def _faces(reading: Reading) -> Counter[tuple[int, int]]:
    return Counter((die.sides, die.value) for die in reading.dice)


def _nearest(die: SeenDie, others: Sequence[SeenDie]) -> SeenDie | None:
    return min(others, key=lambda other: _apart(die, other), default=None)


def _unchanged(die: SeenDie, before: _Glance, now: _Glance) -> bool:
    """Whether the die's place shows the same pattern, in whatever light."""
    first, second = (glance.pixels[now.around(die, 0.5)].astype(np.float32) for glance in (before, now))
    first, second = first - first.mean((0, 1)), second - second.mean((0, 1))
    return bool((first * second).sum() > 0.93 * np.sqrt((first**2).sum() * (second**2).sum()) + 1)


def _taken_away(lying: _Lying, now: _Glance) -> bool:
    """Bare table where a die was. Under a hand, the table around the die would have changed too."""
    changes, ring = now.changes(lying.glance), np.zeros(now.pixels.shape[:2], bool)
    ring[now.around(lying.die, 1.1)] = True
    ring[now.around(lying.die, 0.65)] = False
    middle = now.around(lying.die, 0.3)
    if not ring.any() or changes[ring].mean() > 0.4 or changes[middle].mean() < 0.15:
        return False
    table = np.median(now.pixels[ring], axis=0)
    return bool((np.abs(now.pixels[middle] - table).max(2) > _CHANGED).mean() < 0.1)


class ThrowWatcher:
    """Feed it frames in order. With `count_first`, dice at rest from the start are a throw."""

    def __init__(self, read: Callable[[np.ndarray], Reading], count_first: bool = False) -> None:
        self._read = read
        self._counting = count_first
        self._lying: list[_Lying] = []
        self._looks: list[_Look] = []  # the latest run of readings that agree
        self._last: _Glance | None = None
        self._rest: _Glance | None = None  # the tray when it last settled
        self._began: float | None = None
        self._unread: tuple[np.ndarray, float] | None = None
        self._slides: int | None = 0  # how often the lying dice were seen to move; None once one was lost to view
        self._slant = Slant()
        self.still = False
        self.in_view = Reading()

    def feed(self, frame: np.ndarray, time: float) -> Throw | None:
        """`time` is in seconds, from any start. Returns a throw once, on the frame where it is seen to have settled."""
        glance, last = _Glance.at(frame), self._last
        if last and (last.pixels.shape, last.scale) != (glance.pixels.shape, glance.scale):  # the phone was turned
            self._lying, self._looks, self._rest, self._counting, self.still, last = [], [], None, False, False, None
            self._slant = Slant()
        self._last = glance
        if self._began is None:
            self._began = time
        if self.still and self._rest and np.count_nonzero(glance.changes(self._rest)) < _WAKE:
            self._began = time
            return None
        self.still = False
        flurry = last is not None and glance.changes(last).mean() > _FLURRY
        if self._looks and time - self._looks[-1].time < (_READ_EVERY_IN_A_FLURRY if flurry else _READ_EVERY):
            self._unread = frame, time
            return None
        self._look(_Look(time, self._read(frame), glance))
        return self._conclude() if self._settled() else None

    def finish(self) -> Throw | None:
        """At the end of a video: the dice that it stopped too soon to see settle. They are never sure."""
        if self.still or not self._last:
            return None
        if self._unread:
            self._look(_Look(self._unread[1], self._read(self._unread[0]), self._last))
        settled, throw = self._settled(), self._conclude()
        if throw and not settled:
            dice = tuple(replace(die, doubt=die.doubt or Doubt.MOVING) for die in throw.reading.dice)
            return replace(throw, reading=replace(throw.reading, dice=dice))
        return throw

    def _look(self, look: _Look) -> None:
        before, self.in_view, self._unread = self.in_view, look.reading, None
        self._forget_those_taken(look)
        moved = bool(self._looks) and not _agree(self._looks[-1], look)
        self._looks = [look] if moved else [*self._looks, look]
        if self._slides is not None:
            self._slides = self._slides + moved if _faces(before) == _faces(look.reading) else None
        if not self._sort(look)[0]:
            self._began = look.time

    def _conclude(self) -> Throw | None:
        looks, look, began = self._looks, self._looks[-1], self._began
        new, hidden = self._sort(look)
        if self._slides is not None and self._slides > 1:  # pushed along, with the same faces in view all the way
            new, hidden = [], []
        self._slides = 0
        reading = Reading(
            tuple(self._agreed(die, hidden) for die in new), sum(k.reading.stray for k in looks) * 2 > len(looks)
        )
        reading = self._slant.check(reading)
        hidden = [lying for lying in hidden if all(_apart(lying.die, die) > 0.5 for die in look.reading.dice)]
        self._lying = [_Lying(die, look.glance) for die in look.reading.dice] + hidden[:60]
        self._rest, self._looks, self._began, self.still = look.glance, [], look.time, True
        counting, self._counting = self._counting, True
        return Throw(reading, look.time if began is None else began) if new and counting else None

    def _settled(self) -> bool:
        look = self._looks[-1]
        earlier = [other for other in self._looks if look.time - other.time >= _SETTLE]
        if not earlier:
            return False
        if any((was := _nearest(d, earlier[-1].reading.dice)) and _apart(d, was) > 0.3 for d in look.reading.dice):
            return False
        # A die that is still spinning, or a hand, shows as movement away from the dice that were read.
        movement = look.glance.changes(self._looks[-2].glance)
        for die in look.reading.dice:
            movement[look.glance.around(die, 0.9)] = False
        die_area = (median([die.size for die in look.reading.dice] or [0]) * look.glance.scale) ** 2
        quiet = np.count_nonzero(movement) < max(_WAKE, 0.15 * die_area)
        return bool(quiet or look.time - self._looks[0].time >= _SETTLE_AMID_MOVEMENT)

    def _forget_those_taken(self, look: _Look) -> None:
        if abs(self._knock(look)) > 0.5 * max((die.size for die in look.reading.dice), default=0):
            return
        for lying in list(self._lying):
            if all(_apart(lying.die, die) > 1 for die in look.reading.dice) and _taken_away(lying, look.glance):
                self._lying = [other for other in self._lying if other is not lying]
                if self._rest:
                    place, pixels = look.glance.around(lying.die, 0.6), self._rest.pixels.copy()
                    pixels[place] = look.glance.pixels[place]
                    self._rest = replace(self._rest, pixels=pixels)

    def _knock(self, look: _Look) -> complex:
        last_seen = [lying.die for lying in self._lying if lying.glance is self._lying[0].glance]
        return _common_shift(last_seen, list(look.reading.dice))

    def _sort(self, look: _Look) -> tuple[list[SeenDie], list[_Lying]]:
        """The dice that were not there before, and the earlier ones that are not to be seen."""
        new, hidden = list(look.reading.dice), list(self._lying)
        shift = self._knock(look)
        pairs = sorted(((die, lying) for die in new for lying in hidden), key=lambda p: _apart(p[0], p[1].die))
        for die, lying in pairs:
            if die in new and any(lying is other for other in hidden) and _is_same(die, lying, look.glance, shift):
                new.remove(die)
                hidden = [other for other in hidden if other is not lying]
        return [die for die in new if not (self._rest and _unchanged(die, self._rest, look.glance))], hidden

    def _agreed(self, die: SeenDie, hidden: list[_Lying]) -> SeenDie:
        """One die, judged on every frame since it came to rest."""
        sightings = [_nearest(die, look.reading.dice) or die for look in self._looks]
        doubts = [sighting.doubt for sighting in sightings if sighting.doubt]
        doubt = doubts[-1] if len(doubts) * 2 >= len(sightings) else None
        if not all(_same_face(die, sighting) for sighting in sightings):
            doubt = doubt or Doubt.UNCLEAR
        if any(_apart(die, lying.die) < 0.1 and _turned(die, lying.die) < 6 for lying in hidden):
            doubt = doubt or Doubt.UNCLEAR  # just where another lay: more likely the same die, read differently
        return replace(die, confidence=fmean(sighting.confidence for sighting in sightings), doubt=doubt)


def _agree(before: _Look, now: _Look) -> bool:
    """The same dice, hardly moved. A die whose picture is unchanged agrees even if its reading wavers."""
    for these, those in (now, before), (before, now):
        for die in these.reading.dice:
            other = _nearest(die, those.reading.dice)
            steady = other and _same_face(die, other) and _apart(die, other) < 0.16 and _turned(die, other) < 10
            if not steady and not _unchanged(die, before.glance, now.glance):
                return False
    return True


def _common_shift(before: list[SeenDie], now: list[SeenDie]) -> complex:
    """How far the camera or the tray was knocked, if all the dice moved as one."""
    if len(before) > 1:
        for shift in (die.centre - before[0].centre for die in now if _same_face(die, before[0])):
            if all(
                any(
                    _same_face(a, b) and abs(b.centre - a.centre - shift) < 0.25 * a.size and _turned(a, b) < 20
                    for b in now
                )
                for a in before
            ):
                return shift
    return 0j


def _is_same(die: SeenDie, lying: _Lying, now: _Glance, shift: complex) -> bool:
    apart = abs(die.centre - lying.die.centre - shift) / die.size
    if _same_face(die, lying.die):
        return apart < 0.25 or (apart < 1 and _turned(die, lying.die) < 8)  # nudged, not thrown
    return apart < 0.25 and bool(die.doubt or _unchanged(die, lying.glance, now))
