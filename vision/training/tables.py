"""What dice land on: invented surfaces, and flat things that look a little like dice."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np

from vision.training import glyphs

SIDE = 640
Rng = np.random.Generator


def paint(rng: Rng) -> np.ndarray:
    """A BGR colour from 0 to 1; white, black and greys are common, as they are on tables."""
    draw = rng.random()
    if draw < 0.35:
        grey = rng.uniform(0.75, 1) if draw < 0.17 else rng.uniform(0.03, 0.2) if draw < 0.28 else rng.random()
        return (grey * rng.uniform((0.85, 0.94, 0.94), 1)).clip(0, 1)
    return np.array(colorsys.hsv_to_rgb(rng.random(), rng.random() ** 0.4, rng.uniform(0.25, 1)))


def _pen(rng: Rng) -> list[float]:
    return (paint(rng) * 255).tolist()


def clouds(rng: Rng, across: float, down: float, side: int = SIDE) -> np.ndarray:
    cells = rng.standard_normal((max(2, int(down)), max(2, int(across))), np.float32)
    return cv2.resize(cells, (side, side), interpolation=cv2.INTER_CUBIC)


def _stamp(page: np.ndarray, mask: np.ndarray, x: float, y: float, height: float, pen: list[float]) -> None:
    size = (max(1, int(mask.shape[1] * height / mask.shape[0])), max(1, int(height)))
    left, top = int(x - size[0] / 2), int(y - size[1] / 2)
    area = page[max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)]
    if area.size:
        cover = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)[max(-top, 0) :, max(-left, 0) :]
        area[cover[: area.shape[0], : area.shape[1]] > 110] = pen


def _text(page: np.ndarray, text: str, x: float, y: float, height: float, pen: list[float], rng: Rng) -> None:
    font = glyphs.fonts()[rng.integers(len(glyphs.fonts()))]
    for place, letter in enumerate(text):
        _stamp(page, glyphs.lettering(font, letter), x + (place - (len(text) - 1) / 2) * height * 0.75, y, height, pen)


def _word(rng: Rng, longest: int) -> str:
    return "".join(rng.choice(list("0123456789ABCEHKORSTaegilmnorst$%"), rng.integers(1, longest + 1)))


def _polygon(page: np.ndarray, x: float, y: float, radius: float, corners: int, turn: float, pen: list[float]) -> None:
    angles = turn + np.arange(corners) * 2 * np.pi / corners
    points = np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])
    cv2.fillConvexPoly(page, points.astype(np.int32), pen)


def _label(page: np.ndarray, x: float, y: float, size: float, rng: Rng) -> None:
    """A printed box, key or tile, with words or a picture on it."""
    half, pen = np.array([1, rng.uniform(0.45, 1)]) * size * 0.38, _pen(rng)
    near, far = (np.array([x, y]) + np.array([-half, half])).astype(int).tolist()
    cv2.rectangle(page, near, far, _pen(rng), -1)
    if rng.random() < 0.4:
        cv2.rectangle(page, near, far, _pen(rng), max(1, int(size * rng.uniform(0.02, 0.1))))
    if rng.random() < 0.25:
        _stamp(page, glyphs.symbol(rng), x, y, half[1] * rng.uniform(0.6, 1.6), pen)
        return
    lines = rng.choice([1, 1, 2, 3, 5])
    for down in (np.arange(lines) - (lines - 1) / 2) * half[1] * 1.8 / lines:
        word = _word(rng, 2 + lines) + _word(rng, 1)
        _text(page, word, x, y + down, min(half[1] * 1.3 / lines, size / len(word)), pen, rng)


def _pattern(page: np.ndarray, rng: Rng) -> None:
    style, pen, other = rng.integers(8), _pen(rng), _pen(rng)
    step = int(rng.uniform(10, 45) if style < 2 else rng.uniform(45, 130))
    radius, stagger = step * rng.uniform(0.12, 0.4), rng.random() < 0.5
    if style > 5:  # packaging, maps and newsprint
        for _ in range(rng.integers(15, 60)):
            _label(page, rng.uniform(0, SIDE), rng.uniform(0, SIDE), 30 * 7 ** rng.random(), rng)
        return
    if style == 5:
        for _ in range(rng.integers(20, 150)):
            x, y = rng.uniform(0, SIDE, 2)
            _polygon(page, x, y, 6 * 20 ** rng.random(), rng.choice([3, 4, 5, 6, 24]), rng.random() * 6, _pen(rng))
        return
    for row, y in enumerate(range(0, SIDE, step)):
        if style == 1:
            cv2.line(page, (0, y), (SIDE, y), pen, max(1, int(radius / 2)))
            cv2.line(page, (y, 0), (y, SIDE), other if stagger else pen, max(1, int(radius / 2)))
            continue
        for x in range(step // 2 * (row % 2) * (stagger or style == 3), SIDE, step):
            if style == 0:
                cv2.circle(page, (x, y), int(radius), pen, -1)
            elif style == 2:  # a keyboard
                _polygon(page, x, y, step * 0.63, 4, np.pi / 4, pen)
                _text(page, _word(rng, 1), x - step / 8, y - step / 8, step / 4, other, rng)
            elif style == 3:  # a board of hexagons
                _polygon(page, x, y, step * 0.55, 6, np.pi / 2, _pen(rng))
                _text(page, _word(rng, 2), x, y, step / 5, other, rng)
            else:
                _text(page, _word(rng, 3), x, y, radius, pen, rng)


def surface(rng: Rng) -> np.ndarray:
    base, style = paint(rng), rng.random()
    if style < 0.25:  # wood
        base = np.array(colorsys.hsv_to_rgb(rng.uniform(0.04, 0.12), rng.uniform(0.25, 0.8), rng.uniform(0.25, 0.9)))
        base = base[::-1]
        rings = np.sin(clouds(rng, 3, 8) * rng.uniform(2, 14) + clouds(rng, 10, 90))
        relief = (rings + clouds(rng, 12, 250)) * rng.uniform(0.02, 0.2)
    elif style < 0.55:  # felt, carpet, stone
        cells = 14 * 22 ** rng.random()
        relief = clouds(rng, cells, cells)
        relief = 0.8 - np.abs(relief) * 1.5 if rng.random() < 0.35 else relief  # tufts, with dark gaps between
        relief += 0.5 * clouds(rng, cells / 4, cells / 4) + 0.4 * clouds(rng, cells * 2, cells * 2)
        relief = (relief * rng.uniform(0.02, 0.35)).clip(-0.95, 1)
    else:
        relief = clouds(rng, 200, 200) * rng.uniform(0, 0.03) + clouds(rng, 8, 8) * rng.uniform(0, 0.05)
    page = cv2.merge([cv2.convertScaleAbs(relief, alpha=255 * part, beta=255 * part) for part in base])
    if rng.random() < 0.36:
        printed = page.copy()
        _pattern(printed, rng)
        if rng.random() < 0.4:  # bent into something like an illustration
            x, y = np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2)
            x, y = x + clouds(rng, 24, 24) * 14, y + clouds(rng, 24, 24) * 14
            printed = cv2.remap(printed, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        strength = rng.uniform(0.3, 1)
        page = cv2.addWeighted(printed, strength, page, 1 - strength, 0)
    return page


def _playing_card(page: np.ndarray, x: float, y: float, height: float, rng: Rng) -> None:
    width, white = height / rng.uniform(1.35, 1.6), rng.uniform(190, 255)
    corners = (int(x - width / 2), int(y - height / 2)), (int(x + width / 2), int(y + height / 2))
    cv2.rectangle(page, *corners, [white] * 3 if rng.random() < 0.8 else _pen(rng), -1)
    pen = [30.0, 30.0, 30.0 + 180 * (rng.random() < 0.5)]
    suit, count = glyphs.lettering(glyphs.fonts()[0], rng.choice(list("♠♣♥♦"))), rng.integers(1, 13)
    spots = [(0.0, 0.0)] * (count % 2) + [(0, -0.3), (0, 0.3)] * (count in (2, 3))
    if 3 < count <= 10:
        spots += [(side, down) for side in (-0.2, 0.2) for down in np.linspace(-0.3, 0.3, count // 2)]
    for across, down in spots:
        _stamp(page, suit, x + across * width, y + down * height, height * 0.16, pen)
    for across, down in rng.uniform(-0.27, 0.27, (30 * (count > 10), 2)):
        _polygon(page, x + across * width, y + down * height, height * 0.08, 3, rng.random() * 6, _pen(rng))
    for side in (-1, 1):
        _text(page, _word(rng, 1), x + side * width * 0.4, y + side * height * 0.4, height * 0.09, pen, rng)


def scraps(page: np.ndarray, sources: Sequence[np.ndarray], rng: Rng) -> list[tuple[float, float, float]]:
    """Lay down pieces of other surfaces, shrunk and with shadows: the fine detail of real things."""
    things = []
    for _ in range(rng.choice([0, 0, 0, 3, 8, 16])):
        side, corners = int(36 * 6 ** rng.random()), rng.choice([4, 4, 6, 24])
        cut = int(rng.uniform(side, SIDE))
        (x, y), (left, top) = rng.integers(SIDE - side, size=2), rng.integers(SIDE - cut + 1, size=2)
        scrap = cv2.resize(sources[int(rng.integers(len(sources)))][top : top + cut, left : left + cut], (side, side))
        scrap = cv2.convertScaleAbs(scrap, alpha=(gain := rng.uniform(0.8, 2)), beta=(1 - gain) * rng.uniform(40, 130))
        mask, area = np.zeros((side, side), np.uint8), page[y : y + side, x : x + side]
        _polygon(mask, side / 2, side / 2, side * rng.uniform(0.4, 0.5), corners, rng.random() * 6, [255])
        shadow = cv2.blur(np.roll(mask, rng.integers(-4, 5, 2), (0, 1)), (7, 7)) * rng.uniform(0, 0.6 / 255)
        area[:] = np.where(mask[..., None], scrap, area * (1 - shadow[..., None]))
        things.append((x + side / 2, y + side / 2, float(side)))
    return things[-2:]


def litter(page: np.ndarray, rng: Rng) -> list[tuple[float, float, float]]:
    """Draw tray walls, cables, cards and counters; return the centre and size of each that might pass for a die."""
    for _ in range(rng.choice([0, 0, 1, 2, 4])):
        ends = rng.integers(-200, SIDE + 200, (2, 2))
        for shift in range(rng.integers(1, 3)):
            start, end = (ends + shift * 9).tolist()
            cv2.line(page, start, end, _pen(rng), int(2 * 40 ** rng.random()))
    things = []
    for _ in range(rng.choice([0, 2, 4, 8])):
        (x, y), size, style = rng.uniform(100, SIDE - 100, 2), rng.uniform(35, 110), rng.integers(9)
        if style < 2:
            size *= rng.uniform(1.2, 3)
            _playing_card(page, x, y, size, rng)
        elif style == 2:  # a numbered counter
            _polygon(page, x, y, size / 2, rng.choice([6, 32, 32]), rng.random(), _pen(rng))
            pen = _pen(rng)
            _text(page, str(rng.integers(1, 21)), x, y - size / 20, size * rng.uniform(0.3, 0.5), pen, rng)
            for dot in range(dots := rng.integers(6)):
                cv2.circle(page, (int(x + (dot - dots / 2) * size / 10), int(y + size * 0.3)), 2, pen, -1)
        elif style == 3:  # a foot, hole or button
            for radius in size / 2 * np.array([1, *rng.uniform(0.2, 0.9, rng.integers(2))]):
                cv2.circle(page, (int(x), int(y)), int(radius), _pen(rng), -1)
        elif style == 4:
            _text(page, _word(rng, 3), x, y, size * 0.6, _pen(rng), rng)
        elif style in (5, 7):
            _label(page, x, y, size, rng)
        elif style == 6:  # an illustrated tile
            size *= rng.uniform(1, 2)
            corners, turn, pens = rng.choice([4, 6, 6, 32]), rng.random() * 6, [_pen(rng) for _ in range(3)]
            for part, pen in zip((1, rng.uniform(0.8, 0.95)), pens, strict=False):
                _polygon(page, x, y, size / 2 * part, corners, turn, pen)
            for across, down in rng.normal(0, 0.13, (rng.integers(10, 50), 2)) * size:
                radius = size * rng.uniform(0.02, 0.1)
                _polygon(
                    page, x + across, y + down, radius, int(rng.integers(3, 7)), rng.random() * 6, pens[rng.integers(3)]
                )
        else:
            _stamp(page, glyphs.symbol(rng), x, y, size * 0.8, _pen(rng))
        things.append((x, y, size * 1.1))
    return things
