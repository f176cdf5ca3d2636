"""The faces that players have taught this tablet, such as a logo that stands for a 6."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from companion.camera.judge import Seen, SeenThrow
from companion.storage.preferences import Preferences

_KEY = "faces 1"  # the number is the version of vision.likeness's format
MOST = 120  # past that, the oldest are forgotten


class Lesson(msgspec.Struct, frozen=True):
    sides: int
    value: int
    face: bytes


class Taught:
    def __init__(self, store: Preferences) -> None:
        self._store = store
        self.lessons: tuple[Lesson, ...] = ()
        with suppress(msgspec.ValidationError):
            stored = msgspec.convert(store.get(_KEY, []), tuple[Lesson, ...])
            self.lessons = tuple(lesson for lesson in stored if 1 <= lesson.value <= lesson.sides)

    def teach(self, die: Seen, value: int) -> Lesson | None:
        """None if nothing may be learnt from this die."""
        if not die.face or not 1 <= value <= die.sides:
            return None
        lesson = Lesson(die.sides, value, die.face)
        self._keep((*(other for other in self.lessons if other.face != die.face), lesson)[-MOST:])
        return lesson

    def forget(self, *lessons: Lesson) -> None:
        self._keep(tuple(lesson for lesson in self.lessons if lesson not in lessons))

    def applied(self, throw: SeenThrow) -> SeenThrow:
        return replace(throw, dice=tuple(map(self._recognised, throw.dice))) if self.lessons else throw

    def _recognised(self, die: Seen) -> Seen:
        """A lesson settles a doubt. Against the reader, or against another lesson, it only raises one."""
        from vision.likeness import alike

        lessons = [lesson for lesson in self.lessons if lesson.sides == die.sides]
        matches = alike(die.face, [lesson.face for lesson in lessons], logo=die.doubt == "no number")
        values = [lesson.value for lesson, match in zip(lessons, matches, strict=True) if match]
        if not values or (die.sure and set(values) == {die.value}):
            return die
        value = values[-1]
        if die.doubt in ("no number", "hard to read") and len(set(values)) == 1 and value in die.values:
            return replace(die, value=value, doubt=None, could_be=())
        return replace(die, value=value, doubt=die.doubt or "hard to read", could_be=())

    def _keep(self, lessons: tuple[Lesson, ...]) -> None:
        self.lessons = lessons
        self._store.set(_KEY, msgspec.to_builtins(lessons))
