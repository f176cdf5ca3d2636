"""Decides whether a throw answers the open roll by itself, or is held for a player to look at."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.table.rolls import Die, RollIntake, dice_in_words
from vision.readings import Reading, SeenDie

SOURCE = "Camera"
_NOWHERE = 0, 0, 0, 0


class Referee:
    def __init__(self, rolls: RollIntake, on_change: Callable[[], object], on_part_taken: Callable[[], object]) -> None:
        self._rolls, self._on_change, self._on_part_taken = rolls, on_change, on_part_taken
        self.held: list[SeenDie] = []
        self._caution = ""  # why even a clear throw of the right dice is held
        self._asking: object = None
        self._asked_at = 0.0
        self.stop = rolls.listen(self._roll_changed)
        self._note_request()

    @property
    def missing(self) -> dict[int, int]:
        return dict(Counter(self._rolls.wanted()) - _counts(self.held))

    @property
    def usable(self) -> bool:
        return self._fits(self.held)

    @property
    def problems(self) -> list[str]:
        wanted, found = self._rolls.wanted(), []
        if not self.usable:
            found.append(f"{dice_in_words(_counts(self.held))} seen, but this roll needs {dice_in_words(wanted)}")
        elif self.missing:
            found.append(f"{len(self.held)} of {sum(wanted.values())} dice")
        return [problem for problem in (*found, Reading(tuple(self.held)).problem, self._caution) if problem]

    def see(self, thrown: Reading, in_view: Reading, began: float | None = None, caution: str = "") -> None:
        """`began` is by time.monotonic(). A `caution` holds the throw whatever it shows."""
        if self._rolls.request is None or not thrown.dice:
            return
        if began is not None and began < self._asked_at:
            caution = caution or "Thrown before this roll was asked for"
        if thrown.stray:
            caution = caution or "There may be another die"
        dice = list(thrown.dice)
        if _counts(dice) == self._rolls.wanted() and thrown.sure and not caution:
            self.held = dice
            self.accept()
            return
        # A die in doubt that has left its place was picked up to be thrown again.
        earlier = [die for die in self.held if not die.doubt or _lies_in(die, in_view)]
        earlier = [die if _lies_in(die, in_view) else replace(die, box=_NOWHERE) for die in earlier]
        if earlier and self._fits(earlier + dice):
            dice, caution = earlier + dice, caution or "Thrown in more than one handful"
        self.held, self._caution = dice, caution
        self._on_change()

    def correct(self, index: int, value: int) -> None:
        """Settling the last doubt about a whole throw takes it."""
        die = self.held[index]
        self.held[index] = replace(die, value=value, doubt=None)
        if die.doubt and not self.problems:
            self.accept()
        else:
            self._on_change()

    def add(self, sides: int, value: int) -> None:
        self.held.append(SeenDie(sides, value, _NOWHERE, 1.0))
        if self.problems:
            self._on_change()
        else:
            self.accept()

    def remove(self, index: int) -> None:
        del self.held[index]
        self._on_change()

    def accept(self) -> None:
        dice, serial = [Die(die.sides, die.value) for die in self.held], self._rolls.serial
        self.discard()
        if self._rolls.offer(dice, SOURCE).used and self._rolls.serial == serial:
            self._on_part_taken()

    def discard(self) -> None:
        self.held, self._caution = [], ""
        self._on_change()

    def _fits(self, dice: Sequence[SeenDie]) -> bool:
        return not self._rolls.objection([Die(die.sides, die.value) for die in dice])

    def _note_request(self) -> bool:
        asking = self._rolls.serial, self._rolls.open_groups()
        if asking == self._asking:
            return False
        self._asking, self._asked_at = asking, time.monotonic()
        return True

    def _roll_changed(self) -> None:
        if self._note_request() and self.held:
            self.discard()
        elif self.held:
            self._on_change()


def _counts(dice: Sequence[SeenDie]) -> Counter[int]:
    return Counter(die.sides for die in dice)


def _lies_in(die: SeenDie, view: Reading) -> bool:
    return any(other.value == die.value and abs(other.centre - die.centre) < die.size / 4 for other in view.dice)
