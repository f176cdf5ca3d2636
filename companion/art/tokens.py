"""The tokens."""

from companion.art.canvas import Canvas
from companion.art.palette import GOLD, INK, ORANGE, PLUM, RED, TEAL, WHITE, tint
from companion.art.shapes import hexagon

TOKENS = {  # each one's icon and colour
    "vulnerability": ("bug", ORANGE),
    "threat": ("skull", INK),
    "privacy": ("eye-off", PLUM),
    "connector": ("link-variant", TEAL),
    "block": ("cancel", RED),
    "databox": ("cube", GOLD),
}


def token(canvas: Canvas, kind: str, x: float, y: float, size: float) -> None:
    icon, color = TOKENS[kind]
    fill, ink = (tint(color, 0.16), color) if kind in ("connector", "vulnerability") else (color, WHITE)
    # A pale rim keeps a dark token in sight on a dark screen.
    line, pen = (tint(color, 0.3) if ink == WHITE else color, size / 22) if canvas.on_screen else (color, 0.35)
    if kind == "vulnerability":
        canvas.box(x - size * 0.42, y - size * 0.42, size * 0.84, size * 0.84, fill, line, size / 10, pen)
    elif kind == "databox":
        canvas.shape(hexagon(x, y, size * 0.455), fill, line, pen)
    else:
        canvas.disc(x, y, size * 0.45, fill, line, pen)
    canvas.icon(icon, x, y, size * 0.56, ink)
