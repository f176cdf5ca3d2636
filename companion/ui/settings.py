"""This tablet's settings."""

from companion.ui import theme
from companion.ui.kit import Card, Scroll, Segmented, Switch, Text
from companion.ui.page import Page


class SettingsPage(Page):
    title = "Settings"

    def build(self) -> None:
        display = self.app.display
        fullscreen = Switch("Full screen", display.fullscreen, display.set_fullscreen, icon="fullscreen")
        self.add(
            Scroll(
                Text(self.app.preferences.problem, color="warn"),
                Card(
                    Segmented(list(theme.TEXT_SIZES.items()), display.text_size, display.set_text_size),
                    title="Text size",
                ),
                Switch(
                    "Sounds",
                    self.app.preferences.get("sound", True),
                    self._set_sound,
                    icon="volume-high",
                    detail="A chime when the camera or an electronic die answers a roll, or something needs a look",
                ),
                fullscreen if self.app.platform.has_window else None,
                Switch(
                    "Keep the screen awake",
                    display.stay_awake,
                    display.set_stay_awake,
                    icon="coffee",
                    detail="While a game is open",
                ),
                gap=10,
                pad=16,
                max_width=720,
            )
        )

    def _set_sound(self, on: bool) -> None:
        self.app.preferences.set("sound", on)
        self.app.sound("taken")
