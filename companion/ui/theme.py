"""The one theme. Every ink meets WCAG AA on every ground."""

from collections.abc import Sequence
from functools import cache

Color = str | Sequence[float]
Rgba = tuple[float, float, float, float]

GROUNDS = {"background": "#0C121E", "surface": "#162033", "raised": "#24324C", "chosen": "#123F45"}
INKS = {
    "text": "#EEF3FB",
    "muted": "#AAB8D0",
    "accent": "#45DEC6",
    "good": "#7CE495",
    "warn": "#FFCB61",
    "danger": "#FF9494",
    "info": "#86BEFF",
    "violet": "#C9ABFF",
}
SEATS = ("#86BEFF", "#FFB070", "#C9ABFF", "#B5E26B", "#FF9CCB", "#6FE0EC")
_COLORS = GROUNDS | INKS | {"line": "#3A4B6B", "faint": "#76859F", "alarm": "#4A222E", "calm": "#17402F"}

# A button's ground and ink.
BUTTONS = {
    "primary": ("accent", "background"),
    "plain": ("raised", "text"),
    "danger": ("alarm", "danger"),
    "good": ("calm", "good"),
    "quiet": ("", "text"),
}
# Size in sp, and whether bold.
STYLES = {"display": (34, True), "title": (23, True), "heading": (18, True), "body": (16, False), "small": (14, False)}
TEXT_SIZES = {1.0: "Normal", 1.15: "Large", 1.3: "Largest"}
TOUCH = 48  # dp; the least that a finger can hit


def rgba(color: Color, alpha: float = 1) -> Rgba:
    """A theme colour's name, "#RRGGBB", or RGB(A) from 0 to 1."""
    red, green, blue, *rest = _parse(color) if isinstance(color, str) else color
    return red, green, blue, alpha * (rest[0] if rest else 1)


def seat_color(seat: int) -> Rgba:
    return rgba(SEATS[seat % len(SEATS)])


@cache
def _parse(name: str) -> tuple[float, ...]:
    code = name if name.startswith("#") else _COLORS[name]
    return tuple(channel / 255 for channel in bytes.fromhex(code[1:]))
