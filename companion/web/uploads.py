"""A file that a browser is sending: a photograph of its throw, or an exported game."""

from collections.abc import Callable

from companion.camera.judge import SeenThrow
from companion.camera.recognising import recognised
from companion.web.steward import Steward


class Upload:
    """`read_photograph` runs on a thread of its own, and all else on the Host's."""

    def __init__(self, steward: Steward, at: str, allowed: bool, end: Callable[[], None]) -> None:
        self._steward, self._at, self.allowed, self.end = steward, at, allowed, end
        request = steward.session.rolls.request
        self._sides = {group.sides for group in request.groups} if request else set()
        self._lessons = steward.session.taught.lessons

    def take_game(self, data: bytes) -> None:
        if self._seated:
            self._steward.take_game(data)

    def read_photograph(self, data: bytes) -> SeenThrow | str:
        """Or else why it cannot be read."""
        if not self._sides:
            return SeenThrow(())
        from companion.camera import photographs  # which is most of the host's memory

        try:
            return recognised(photographs.read_photograph(data, self._sides), self._lessons)
        except photographs.Unreadable as error:
            return error.why

    def take_photograph(self, seen: SeenThrow | str) -> None:
        if not self._seated:
            return
        if isinstance(seen, str):
            self._steward.warn(seen)
        else:
            self._steward.session.photographed(self._steward.id, seen, self._at)

    @property
    def _seated(self) -> bool:
        """They may have been removed while the file was on its way."""
        return self._steward.id in self._steward.session.viewers
