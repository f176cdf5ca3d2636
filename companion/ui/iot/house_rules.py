"""The table's settings: the starred rulings, labelled as house rules, and how much the app keeps."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from companion.ui.kit import Column, Segmented, Stepper, Switch, Text
from rules.iot.state import Settings

# The default comes first.
_RULINGS: dict[str, tuple[str, list[tuple[Any, str]]]] = {
    "pass_on": ("A roll passes on", [(5, "5 or 6"), (4, "4, 5 or 6 (easier)")]),
    "chains": ("Connected tiles are", [(True, "The whole chain"), (False, "Those sharing a Connector")]),
    "each_clause": ("A tile that is both adjacent and connected gets", [(False, "One token"), (True, "One for each")]),
    "server_waves": ("The Server passes a spread on", [(False, "Once"), (True, "In a wave for each hit")]),
    "threat_per_die": ("Several failed Privacy dice make", [(False, "One Threat"), (True, "A Threat each")]),
    "absent_number": (
        "When the d20 names a tile that is not in play",
        [("again", "Throw again"), ("next", "Take the next number"), ("nothing", "Nothing happens")],
    ),
    "sanity_zero": (
        "At Sanity 0",
        [
            ("delay", "Be Delayed"),
            ("nothing", "Nothing happens"),
            ("daemon", "Take a Daemon"),
            ("out", "Leave the game"),
            ("defeat", "Everyone loses"),
        ],
    ),
}


def changed_count(settings: Settings) -> int:
    return sum(getattr(settings, name) != getattr(Settings(), name) for name in (*_RULINGS, "tracker_start"))


class SettingsForm:
    def __init__(self, settings: Settings, on_change: Callable[[Settings], object]) -> None:
        self.settings, self._on_change = settings, on_change

    def keeping(self) -> list[Any]:
        decks = [(True, "The app deals"), (False, "We draw real cards")]
        detail = "Off: you keep the Items, and set the dice counts"
        return [
            Segmented(decks, self.settings.app_deals, self._setter("app_deals")),
            Switch("The app keeps our hands", self.settings.hands, self._setter("hands"), detail=detail),
        ]

    def house_rules(self, tracker_length: int = 0) -> list[Any]:
        """With a tracker's length, its start can be set too."""
        note = (
            "House rules. The rulebook leaves these open; the first choice in each is our ruling, not the designer's."
        )
        parts: list[Any] = [Text(note, color="muted")]
        for name, (question, choices) in _RULINGS.items():
            picker = Segmented(choices, getattr(self.settings, name), self._setter(name))
            parts.append(Column(Text(question, bold=True), picker, gap=4))
        if tracker_length:
            start = self.settings.tracker_start
            parts.append(
                Stepper(start, self._setter("tracker_start"), 0, tracker_length - 1, label="Tracker starts at")
            )
        return parts

    def _setter(self, name: str) -> Callable[[Any], None]:
        def set_value(value: Any) -> None:
            self.settings = structs.replace(self.settings, **{name: value})
            self._on_change(self.settings)

        return set_value
