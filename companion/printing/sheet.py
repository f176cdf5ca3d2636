"""Pages to draw on, in millimetres from the top left. Text is never markup, and finds a font for any script."""

import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from fonticon_mdi7 import MDI7
from fpdf import FPDF, ViewerPreferences

from companion.art.fonts import base_font, font_for
from companion.printing.lettering import as_printed
from companion.storage.whole_file import write_whole

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
POINT = 25.4 / 72
LEADING = 1.22
INK, MUTED, CUT, WHITE = "#161C28", "#4E586B", "#8A919E", "#FFFFFF"

Point = tuple[float, float]

for _library in ("fpdf", "fontTools"):  # they remark on harmless oddities of fonts
    logging.getLogger(_library).setLevel(logging.ERROR)


class PrintError(ValueError):
    """Nothing was written, and the message says why."""


def tint(color: str, strength: float) -> str:
    """The colour thinned with white; at 0 it is white."""
    return "#" + "".join(f"{round(255 - (255 - channel) * strength):02X}" for channel in _channels(color))


def around(x: float, y: float, radius: float, degrees: float) -> Point:
    """Degrees run clockwise from the top."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def hexagon(x: float, y: float, side: float) -> list[Point]:
    return [around(x, y, side, 60 * corner) for corner in range(6)]


def has_icon(name: str) -> bool:
    return hasattr(MDI7, name.replace("-", "_")) and not name.startswith("_")


@cache
def _channels(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color[1:]))


class Sheets:
    def __init__(self, paper: str, title: str) -> None:
        if paper.lower() not in PAPERS:
            raise PrintError(f"There is no paper called {paper}; choose {' or '.join(PAPERS)}.")
        self.width, self.height = PAPERS[paper.lower()]
        self.unprintable: set[str] = set()  # characters that no font here has
        self._pdf = FPDF(format=(self.width, self.height))
        self._pdf.set_auto_page_break(False)
        self._pdf.alias_nb_pages("")  # or a name with "{nb}" in it would print the page count
        self._pdf.set_title(title)
        self._pdf.set_creator("Databox Companion")
        self._families: dict[Path, str] = {}
        self._letters: dict[tuple[str, bool], tuple[str, str, float]] = {}

    def page(self, bookmark: str = "") -> None:
        self._pdf.add_page()
        if bookmark:
            self._pdf.start_section(bookmark)

    def save(self, path: Path) -> None:
        """Raises PrintError, and then any file that was there is as it was."""
        self._pdf.viewer_preferences = ViewerPreferences(display_doc_title=True, print_scaling="None")
        try:
            write_whole(path, bytes(self._pdf.output()))
        except OSError as error:
            raise PrintError(f"{path} could not be written: {error.strerror or error}.") from None

    # Shapes. A colour is "#RRGGBB", and "" is none.

    def box(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        fill: str = "",
        line: str = "",
        radius: float = 0,
        pen: float = 0.3,
    ) -> None:
        self._pdf.rect(x, y, w, h, self._style(fill, line, pen), round_corners=radius > 0, corner_radius=radius)

    def disc(self, x: float, y: float, radius: float, fill: str = "", line: str = "", pen: float = 0.3) -> None:
        self._pdf.ellipse(x - radius, y - radius, 2 * radius, 2 * radius, self._style(fill, line, pen))

    def shape(self, points: Sequence[Point], fill: str = "", line: str = "", pen: float = 0.3) -> None:
        self._pdf.polygon(list(points), style=self._style(fill, line, pen))

    def stroke(self, points: Sequence[Point], line: str = INK, pen: float = 0.3, dashed: bool = False) -> None:
        if dashed:
            self._pdf.set_dash_pattern(1.2, 1)
        self._pdf.polyline(list(points), style=self._style("", line, pen))
        if dashed:
            self._pdf.set_dash_pattern()

    def cut_marks(self, columns: Iterable[float], rows: Iterable[float]) -> None:
        """Short lines in the margin that continue each cut of a grid."""
        xs, ys = sorted(columns), sorted(rows)
        for x in xs:
            for y, way in ((ys[0], -1), (ys[-1], 1)):
                self.stroke([(x, y + way * 0.6), (x, y + way * 3.6)], INK, 0.15)
        for y in ys:
            for x, way in ((xs[0], -1), (xs[-1], 1)):
                self.stroke([(x + way * 0.6, y), (x + way * 3.6, y)], INK, 0.15)

    @contextmanager
    def turned(self, x: float, y: float, degrees: float) -> Iterator[None]:
        """Clockwise about a point."""
        with self._pdf.rotation(-degrees, x, y):
            yield

    # Words. Sizes are in points, and `y` is the middle of a line.

    def icon(self, name: str, x: float, y: float, size: float, color: str = INK) -> None:
        """A Material Design icon, `size` millimetres across."""
        self._pdf.set_font(self._family(Path(MDI7.__font_file__)), size=size / POINT)
        char = getattr(MDI7, name.replace("-", "_"))[-1]
        font: Any = self._pdf.current_font
        glyph, widths = font.cmap[ord(char)], font.ttfont["hmtx"]
        # The font gives every glyph a left bearing of 0, which viewers would obey by drawing it off centre.
        widths[glyph] = widths[glyph][0], getattr(font.ttfont["glyf"][glyph], "xMin", 0)
        self._pdf.set_text_color(*_channels(color))
        self._pdf.text(x - size / 2, y + size * 0.375, char)

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(self._letter(char, bold)[2] for char in text)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: str = INK,
        bold: bool = False,
        align: str = "left",
        fit: float = math.inf,
    ) -> None:
        """One line, made smaller if it would be wider than `fit`."""
        letters = [self._letter(char, bold) for char in as_printed(text)]
        if (width := size * sum(letter[2] for letter in letters)) > fit:
            size, width = size * fit / width, fit
        x -= width * {"left": 0, "center": 0.5, "right": 1}[align]
        self._pdf.set_text_color(*_channels(color))
        for family, group in groupby(letters, key=lambda letter: letter[1]):
            run = list(group)
            self._pdf.set_font(family, size=size)
            self._pdf.text(x, y + size * POINT * 0.36, "".join(letter[0] for letter in run))
            x += size * sum(letter[2] for letter in run)

    def wrap(self, text: str, width: float, size: float, bold: bool = False, indent: float = 0) -> list[str]:
        """Lines that break between words, or within a word too long for one. The first is shorter by `indent`."""
        lines, room = [""], width - indent
        for word in re.findall(r"\S+(?: [+−]\d\S*)?", text):  # a signed number stays with its skill
            space = " " * bool(lines[-1])
            needs = self.measure(space + word, size, bold)
            if needs > room and self.measure(word, size, bold) <= width:
                lines.append(word)
                room = width - self.measure(word, size, bold)
            elif needs <= room:
                lines[-1] += space + word
                room -= needs
            else:
                for char in space + word:
                    if (step := self.measure(char, size, bold)) > room:
                        lines.append("")
                        room = width
                    lines[-1] += char
                    room -= step
        return lines

    def paragraph(
        self, text: str, x: float, top: float, width: float, size: float, color: str = INK, lead_in: str = ""
    ) -> float:
        """Wrapped text after a bold `lead_in`. Returns where it ends."""
        step, indent = size * POINT * LEADING, self.measure(lead_in + " ", size, True) if lead_in else 0
        self.text(lead_in, x, top + step / 2, size, color, bold=True)
        lines = self.wrap(text, width, size, indent=indent)
        for number, line in enumerate(lines):
            self.text(line, x + (0 if number else indent), top + step * (number + 0.5), size, color)
        return top + step * len(lines)

    def label(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        color: str = INK,
        bold: bool = True,
        align: str = "center",
    ) -> None:
        """A name, on two smaller lines where one would be too small."""
        lines = [text]
        if self.measure(text, size * 0.7, bold) > width:
            size *= 0.66
            while len(lines := self.wrap(text, width, size, bold)) > 2:
                size *= 0.92
        for number, line in enumerate(lines):
            down = (number - (len(lines) - 1) / 2) * size * POINT * 1.1
            self.text(line, x, y + down, size, color, bold, align, width)

    def _style(self, fill: str, line: str, pen: float) -> str:
        if fill:
            self._pdf.set_fill_color(*_channels(fill))
        if line:
            self._pdf.set_draw_color(*_channels(line))
            self._pdf.set_line_width(pen)
        return "D" * bool(line) + "F" * bool(fill)

    def _family(self, font: Path) -> str:
        if font not in self._families:
            self._pdf.add_font(family := f"font{len(self._families)}", fname=font)
            self._families[font] = family
        return self._families[font]

    def _letter(self, char: str, bold: bool) -> tuple[str, str, float]:
        """What is printed for a character, in which family, and its width in millimetres at one point."""
        if (char, bold) not in self._letters:
            font, shown = font_for(char, bold) if char.isprintable() else None, char
            if font is None and (not char.isprintable() or "\ufe00" <= char <= "\ufe0f"):
                font, shown = base_font(bold), ""  # joiners and direction marks have no shape
            elif font is None:
                self.unprintable.add(char)
                font, shown = base_font(bold), "\ufffd"
            self._pdf.set_font(family := self._family(font), size=10)
            self._letters[char, bold] = shown, family, self._pdf.get_string_width(shown) / 10
        return self._letters[char, bold]
