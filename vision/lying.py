"""Remembers the dice left lying and the table as it was, so that only what arrived with a throw counts."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vision.glances import CHANGED, Glance, crowded, edges, large_things, sums
from vision.readings import SeenDie

_MOST_HIDDEN = 60


@dataclass(frozen=True, eq=False)
class _Lying:
    die: SeenDie
    glance: Glance  # from when it was last seen

    def places(self, now: Glance) -> tuple[SeenDie, SeenDie]:
        """Steadying can be fooled, so a die is looked for where it was in the picture too."""
        return now.carried(self.die, self.glance), self.die


def apart(a: SeenDie, b: SeenDie) -> float:
    return abs(a.centre - b.centre) / max(a.size, b.size)


def turned(a: SeenDie, b: SeenDie) -> float:
    """Degrees, for a square face."""
    return abs(math.degrees(cmath.phase(cmath.rect(1, a.turn - b.turn)))) / 4


def same_face(a: SeenDie, b: SeenDie) -> bool:
    return (a.sides, a.value) == (b.sides, b.value)


def faces(dice: Iterable[SeenDie]) -> Counter[tuple[int, int]]:
    return Counter((die.sides, die.value) for die in dice)


class Tabletop:
    def __init__(self) -> None:
        self.rest: Glance | None = None  # as it last settled
        self._lying: list[_Lying] = []
        self._latest: Glance | None = None  # in which they last lay; `rest` is patched as they are taken
        self._gone: list[SeenDie] = []  # taken since then

    def settle(self, dice: Sequence[SeenDie], now: Glance) -> None:
        hidden = [k for k in self._sort(dice, now)[1] if all(apart(k.places(now)[0], die) > 0.5 for die in dice)]
        self._lying, self._gone, self.rest = [_Lying(die, now) for die in dice] + hidden[:_MOST_HIDDEN], [], now
        self._latest = now

    def arrived(self, dice: Sequence[SeenDie], now: Glance) -> list[SeenDie]:
        return self._sort(dice, now)[0]

    def changed_at(self, die: SeenDie, now: Glance) -> bool:
        if self.rest is None:
            return True
        middle = now.over(self.rest).changes[now.around(die, 0.35)]
        return not now.unchanged(die, self.rest) and (bool(middle.any()) or not self.saw_place_of(die, now))

    def something_else_came(self, dice: Sequence[SeenDie], now: Glance, size: float) -> bool:
        """Whether a thing that could be a die, of `size` in the glance, has arrived and was not read as one."""
        if self.rest is None:
            return False
        before = now.over(self.rest)
        came = before.changes.copy()
        for die in (*dice, *self._gone, *(lying.places(now)[0] for lying in self._lying)):
            came[now.around(die, 0.8)] = False
        solid = crowded(came & ~large_things(came, size), 0.6 * size, 0.5)
        if not solid.any():
            return False
        sharp, was = (sums(edges(pixels), 0.6 * size) for pixels in (now.pixels, before.pixels))
        return bool((solid & (sharp > 1.3 * was + 10 * (0.6 * size) ** 2)).any())  # not a shadow, nor what has left

    def saw_place_of(self, die: SeenDie, now: Glance) -> bool:
        """If not, the camera has swung to it, and it may have lain there all along."""
        return self.rest is None or now.was_in_view(die, self.rest)

    def lies_as_another_did(self, die: SeenDie, dice: Sequence[SeenDie], now: Glance) -> bool:
        """Then it is more likely the same die, read differently."""
        return any(apart(die, k.die) < 0.1 and turned(die, k.die) < 6 for k in self._sort(dice, now)[1])

    def only_moved(self, dice: Sequence[SeenDie], now: Glance) -> bool:
        """Whether every new die shows a face that has gone from elsewhere, with no rest in between."""
        new, hidden = self._sort(dice, now)
        return faces(new) <= faces([*self._gone, *(k.die for k in hidden if k.glance is self._latest)])

    def forget_those_taken(self, dice: Sequence[SeenDie], now: Glance) -> None:
        if abs(self._knock(dice, now)) > 0.5 * max((die.size for die in dice), default=0):
            return
        for lying in list(self._lying):
            was = lying.places(now)[0]
            if all(apart(was, die) > 1 for die in dice) and _bare(was, lying.glance, now):
                self._lying.remove(lying)
                self._gone += [was] if lying.glance is self._latest else []
                self.rest = self.rest and self.rest.patched(now.around(was, 0.6), now)

    def _knock(self, dice: Sequence[SeenDie], now: Glance) -> complex:
        last_seen = [lying.places(now)[0] for lying in self._lying if lying.glance is self._latest]
        return _common_shift(last_seen, dice)

    def _sort(self, dice: Sequence[SeenDie], now: Glance) -> tuple[list[SeenDie], list[_Lying]]:
        """The dice that were not there before, and the earlier ones that are not to be seen."""
        new, hidden, shift = list(dice), list(self._lying), self._knock(dice, now)
        places = [(lying, was) for lying in hidden for was in dict.fromkeys(lying.places(now))]
        for die, (lying, was) in sorted(((d, p) for d in new for p in places), key=lambda p: apart(p[0], p[1][1])):
            if die in new and lying in hidden and _is_same(die, was, lying.glance, now, shift):
                new.remove(die)
                hidden.remove(lying)
        return [die for die in new if self.changed_at(die, now)], hidden


def _bare(was: SeenDie, earlier: Glance, now: Glance) -> bool:
    """Bare table where a die was. Under a hand, the table around the die would have changed too."""
    changes, ring = now.over(earlier).changes, np.zeros(now.pixels.shape[:2], bool)
    ring[now.around(was, 1.1)] = True
    ring[now.around(was, 0.65)] = False
    middle = now.around(was, 0.3)
    if not ring.any() or not changes[middle].size or changes[ring].mean() > 0.4 or changes[middle].mean() < 0.15:
        return False
    table = np.median(now.pixels[ring], axis=0)
    plain = (np.abs(now.pixels[middle] - table).max(2) > CHANGED).mean() < 0.1
    return bool(plain or (changes[ring].mean() < 0.12 and changes[middle].mean() > 0.5))  # or printed, and undisturbed


def _common_shift(before: Sequence[SeenDie], now: Sequence[SeenDie]) -> complex:
    """How far the camera or the tray was knocked, if all the dice moved as one."""
    if len(before) > 1:
        for shift in (die.centre - before[0].centre for die in now if same_face(die, before[0])):
            if all(
                any(
                    same_face(a, b) and abs(b.centre - a.centre - shift) < 0.25 * a.size and turned(a, b) < 20
                    for b in now
                )
                for a in before
            ):
                return shift
    return 0j


def _is_same(die: SeenDie, was: SeenDie, earlier: Glance, now: Glance, shift: complex) -> bool:
    away = abs(die.centre - was.centre - shift) / die.size
    if same_face(die, was):
        return away < 0.25 or (away < 1 and turned(die, was) < 8)  # nudged, not thrown
    return away < 0.25 and (now.unchanged(die, earlier) or bool((die.doubt or was.doubt) and turned(die, was) < 10))
