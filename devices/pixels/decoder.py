"""Turns one connection's notifications into true rolls."""

from collections import deque

from devices.pixels.messages import BadMessage, BatteryLevel, Identity, RollState, State, decode
from devices.readings import Battery, Cocked, DieFound, Notice, Reading, Roll, Rolling, Skipped, Stopped


class PixelsDecoder:
    """A result counts only straight after the rolling state: older dice report the same rest after a mere nudge."""

    def __init__(self, advertised_name: str = "") -> None:
        self.identity: Identity | None = None
        self._advertised_name = advertised_name
        self._early: deque[RollState] = deque(maxlen=32)  # faces mean nothing until the die has said what it is
        self._rolling = False

    @property
    def die(self) -> str:
        return f"{self.identity.pixel_id:08x}" if self.identity else ""

    def feed(self, notification: bytes) -> list[Reading]:
        try:
            message = decode(notification)
        except BadMessage as error:
            return [Skipped(str(error))]
        if self.identity is None:
            if isinstance(message, RollState):
                self._early.append(message)
            return self._meet(message) if isinstance(message, Identity) else []
        if isinstance(message, RollState):
            return self._move(self.identity, message)
        return self._battery(message) if isinstance(message, BatteryLevel) else []

    def _meet(self, identity: Identity) -> list[Reading]:
        self.identity = identity
        model = identity.model
        name = identity.name or self._advertised_name or f"Pixels {identity.colourway}".strip()
        if model.sides is None:
            return [Notice(f"{name} is not a numbered die ({model.kind}), so its rolls are not used.")]
        readings: list[Reading] = [DieFound(self.die, model.sides, name), *self._battery(identity.battery)]
        self._rolling = not self._early and identity.snapshot.code == State.ROLLING
        while self._early:
            readings += self._move(identity, self._early.popleft())
        return readings

    def _battery(self, level: BatteryLevel) -> list[Reading]:
        return [Battery(self.die, level.percent, level.charging)] if level.percent <= 100 else []

    def _move(self, identity: Identity, message: RollState) -> list[Reading]:
        model = identity.model
        state = model.state(message.code)
        was_rolling, self._rolling = self._rolling, state == State.ROLLING
        if model.sides is None:
            return []
        if not was_rolling:
            return [Rolling(self.die)] if self._rolling else []
        if state == State.CROOKED:
            return [Cocked(self.die, model.sides)]
        if state != State.ROLLED:
            return [] if self._rolling else [Stopped(self.die)]
        if message.face >= model.sides:
            return [Stopped(self.die), Skipped(f"an impossible face of a d{model.sides}")]
        return [Roll(self.die, model.sides, model.value(message.face) or 10)]  # a d10's 0 is ten
