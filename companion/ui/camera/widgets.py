"""The camera's places on a table screen: in the roll panel, and in the top bar."""

from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp

from companion.ui.camera.preview import LivePreview
from companion.ui.camera.service import Camera
from companion.ui.kit import Button, Chip, Column, Row, Text
from rules.words import say

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class RollCamera(Column):
    def __init__(self, app: "Shell") -> None:
        self._camera = camera = app.service(Camera)
        self._preview = LivePreview(camera, size_hint_y=None, height=dp(170))
        self._status = Text(style="small")
        self._read = Button(say("Read the tray"), camera.read_tray, "eye")
        super().__init__(Row(self._status, self._read), self._preview, gap=6)
        camera.bind(source=self._refresh, running=self._refresh, failing=self._refresh, status=self._refresh)
        self._refresh()

    def _refresh(self, *_: object) -> None:
        camera = self._camera
        self.shown = camera.reads_dice
        self._status.text, self._status.color = camera.status, "warn" if camera.failing else "muted"
        self._preview.shown = self._read.shown = not camera.failing
        self._preview.run(self.shown)


class CameraChip(Chip):
    def __init__(self, app: "Shell") -> None:
        self._camera = app.service(Camera)
        super().__init__(on_tap=partial(app.go, "camera"), name=say("Dice camera"))
        self._camera.bind(source=self._refresh, failing=self._refresh)
        self._refresh()

    def wanted_width(self) -> float:
        return super().wanted_width() if self.icon else 0

    def _refresh(self, *_: object) -> None:
        camera = self._camera
        self.shown = camera.reads_dice
        self.text, self.color = (say("No picture"), "warn") if camera.failing else ("", "good")
        self.icon = "" if not self.shown else "camera-off" if camera.failing else "camera"
