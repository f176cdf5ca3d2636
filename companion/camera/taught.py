"""The faces that players have taught this machine, such as a logo that stands for a 6."""

from contextlib import suppress

import msgspec

from companion.camera.judge import Seen
from companion.storage.preferences import Preferences
from companion.table.rolls import RollIntake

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

    def _keep(self, lessons: tuple[Lesson, ...]) -> None:
        self.lessons = lessons
        self._store.set(_KEY, msgspec.to_builtins(lessons))


class Corrections:
    """What was taught in answering this game's rolls. A roll that is asked for a second time was undone."""

    def __init__(self, taught: Taught, rolls: RollIntake) -> None:
        self._taught, self._rolls = taught, rolls
        self._learnt: list[tuple[int, int, Lesson]] = []  # each with its roll's id and serial
        rolls.listen(self._unlearn)

    def learn(self, die: Seen, value: int) -> None:
        if (request := self._rolls.request) and (lesson := self._taught.teach(die, value)):
            self._learnt.append((request.id, self._rolls.serial, lesson))

    def keep(self) -> None:
        """The game is over or put away, and no undo will come."""
        self._learnt.clear()

    def _unlearn(self) -> None:
        request, serial = self._rolls.request, self._rolls.serial
        if request and (undone := [each for each in self._learnt if each[0] >= request.id and each[1] != serial]):
            self._learnt = [each for each in self._learnt if each not in undone]
            self._taught.forget(*(lesson for _, _, lesson in undone))
