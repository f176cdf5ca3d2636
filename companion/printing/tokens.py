"""Tokens and the Threat Tracker."""

import math
from typing import NamedTuple

from companion.art.palette import CUT, GOLD, INK, MUTED, ORANGE, PLUM, RED, TEAL, WHITE, tint
from companion.art.tiles import NOTCH
from companion.art.tokens import token
from companion.printing.sheet import Sheets

TRACKER_HEIGHT = 140.0
_WIDTH = 180.0


class Token(NamedTuple):
    name: str
    icon: str
    color: str
    copies: int
    size: float
    use: str


TOKENS = (
    Token("Databox", "cube", GOLD, 9, 20, "A secured tile."),
    Token("Privacy", "eye-off", PLUM, 9, 20, "One die each in a Privacy roll."),
    Token("Block", "cancel", RED, 9, 20, "A tile cut off for good."),
    Token("Threat", "skull", INK, 24, 15, "Each new one moves the Threat Tracker. Keep one to mark it."),
    Token("Connector", "link-variant", TEAL, 75, 2 * NOTCH, "Lies on a corner, and joins the tiles that meet there."),
    Token("Vulnerability", "bug", ORANGE, 54, 10, "Or use orange cubes."),
)


def token_page(sheets: Sheets) -> None:
    """In squares, so that straight cuts will do."""
    left, top = (sheets.width - _WIDTH) / 2, sheets.height / 2 - 122
    for kind in TOKENS:
        top = sheets.paragraph(kind.use, left, top, _WIDTH, 9, lead_in=f"{kind.name}.") + 1.5
        across = round(_WIDTH / kind.size)
        for number in range(kind.copies):
            x, y = left + number % across * kind.size, top + number // across * kind.size
            sheets.box(x, y, kind.size, kind.size, line=CUT, pen=0.15)
            token(sheets, kind.name.lower(), x + kind.size / 2, y + kind.size / 2, kind.size)
        top += math.ceil(kind.copies / across) * kind.size + 6


def tracker(sheets: Sheets, length: int, top: float) -> None:
    left = (sheets.width - _WIDTH) / 2
    sheets.cut_marks((left, left + _WIDTH), (top, top + TRACKER_HEIGHT))
    x, y, width, height = left + 2.5, top + 2.5, _WIDTH - 5, TRACKER_HEIGHT - 5
    sheets.box(x, y, width, 20, RED, radius=3)
    sheets.box(x, y + 16, width, 5, WHITE)
    sheets.box(x, y, width, height, line=RED, radius=3, pen=0.6)
    sheets.text("Threat Tracker", x + 5, y + 8, 20, WHITE, bold=True)
    sheets.text("Reach the cross, and the team has lost", x + width - 5, y + 8, 10, WHITE, align="right")
    key = "Forward: 1 for each new Threat, and as cards say.   Back: 1 for a Databox, or 2 on an Insecure tile."
    sheets.text(key, x + width / 2, y + height - 5, 9, MUTED, align="center")
    columns = max(5, math.ceil(math.sqrt((length + 1) * 1.25)))
    rows = math.ceil((length + 1) / columns)
    across, down = (width - 10) / columns, (height - 29) / rows
    radius = min(across, down, 30) * 0.42

    def place(step: int) -> tuple[float, float]:
        row, column = divmod(step, columns)
        return x + 5 + ((columns - 1 - column if row % 2 else column) + 0.5) * across, y + 19.5 + (row + 0.5) * down

    sheets.stroke([place(step) for step in range(length + 1)], tint(RED, 0.45), radius / 5)
    for step in range(length):
        sheets.disc(*place(step), radius, tint(RED, 0.03 + 0.4 * step / length), RED, 0.5)
        sheets.text(str(step), *place(step), radius * 2.2, INK, True, "center")
    sheets.disc(*place(length), radius, INK)
    sheets.icon("close-thick", *place(length), radius * 1.3, WHITE)
