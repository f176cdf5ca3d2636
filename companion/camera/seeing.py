"""From the reader's terms to the judge's."""

from typing import cast

from companion.camera.judge import Doubt, Seen, SeenThrow
from vision.readings import Reading, SeenDie


def seen_throw(reading: Reading, size: tuple[int, int]) -> SeenThrow:
    """`size` is the width and height of the picture that was read."""
    return SeenThrow(tuple(_seen(die, *size) for die in reading.dice), reading.stray)


def _seen(die: SeenDie, width: int, height: int) -> Seen:
    left, top, right, bottom = die.box
    box = left / width, top / height, (right - left) / width, (bottom - top) / height
    doubt = "no number" if die.doubt and die.numberless else die.doubt and die.doubt.value
    return Seen(die.sides, die.value, cast(Doubt | None, doubt), die.could_be, box, die.face)
