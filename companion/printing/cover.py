"""The first page: what is in the file, and how to print it."""

from collections.abc import Sequence

from companion.art.ornaments import medallion, traces
from companion.art.palette import GOLD, INK, MUTED, TEAL, WHITE, tint
from companion.art.portraits import portrait
from companion.art.shapes import hexagon
from companion.printing.sheet import Sheets
from rules.iot.layout import centre

_WIDTH = 180.0
_THINGS = ("lightbulb-on", "cellphone", "toaster", "router-wireless", "watch", "cctv")
_CREDIT = (
    "The Internet of Things Board Game was designed by Haider Ali Akmal with Paul Coulton at Lancaster University. "
    "This edition is unofficial. Its wording and artwork are its own, with pictograms from Material Design Icons "
    "(Apache 2.0). The full decks were never published, so the foot of each card says where its figures come from."
)


def cover_page(sheets: Sheets, set_name: str, contents: Sequence[tuple[str, str, str]]) -> None:
    """`contents` are each part's pages, its name, and how to print it."""
    left, top = (sheets.width - _WIDTH) / 2, sheets.height / 2 - 128
    sheets.box(left, top, _WIDTH, 100, tint(TEAL, 0.1), radius=4)
    traces(sheets, left, top + 80, _WIDTH, 20, tint(TEAL, 0.3), "cover", 4)
    traces(sheets, left, top, _WIDTH, 20, tint(TEAL, 0.3), "title", 4)
    for position in range(13):
        across, down = centre(position)
        x, y = left + 133 + across * 12.2, top + 50 + down * 12.2
        if not position:
            sheets.shape(hexagon(x, y, 11.6), GOLD)
            sheets.icon("cube", x, y, 14, WHITE)
        elif position <= 6:
            medallion(sheets, _THINGS[position - 1], x, y, 11.3, TEAL)
        else:
            portrait(sheets, position - 7, x, y, 11.3)
    for line, words in enumerate(("The Internet", "of Things")):
        sheets.text(words, left + 9, top + 30 + 13 * line, 34, INK, bold=True)
    sheets.text("Board Game", left + 9, top + 56, 22, TEAL, bold=True)
    sheets.text("Print and play, for 2 to 4 players", left + 9, top + 68, 11)
    sheets.label(set_name, left + 9, top + 76, 72, 12, MUTED, align="left")

    y = top + 110
    for pages, name, advice in (("Pages", "Part", "How"), *contents):
        first = pages == "Pages"
        sheets.box(left, y - 3.4, _WIDTH, 6.8, tint(TEAL, 0.22 if first else 0.06))
        for text, across, room in ((pages, 3, 17), (name, 22, 64), (advice, 88, 90)):
            sheets.text(text, left + across, y, 9.5, INK, first, fit=room)
        y += 7.3
    for lead_in, text in (
        ("Print at 100%,", "not “fit to page”, on card or on paper to glue to card. Greyscale is fine."),
        (
            "Cut",
            "along solid outlines and between the marks in the margins; fold along dashes. Tiles play just as well "
            "with their round notches left uncut. Keep the black squares clean and matt, for the camera.",
        ),
        (
            "Bring",
            "about eight six-sided dice and a d20, and small cubes: 40 blue for levels and connections, and 20 "
            "black for lasting damage.",
        ),
    ):
        y = sheets.paragraph(text, left, y + 1.5, _WIDTH, 10, lead_in=lead_in) + 0.5
    _ruler(sheets, left, top + 222)
    sheets.paragraph(_CREDIT, left, top + 242, _WIDTH, 8, MUTED)


def _ruler(sheets: Sheets, x: float, y: float) -> None:
    for step in range(10):
        sheets.box(x + 10 * step, y, 10, 2.5, WHITE if step % 2 else INK, INK, pen=0.15)
    sheets.text("At true size this bar is 100 mm, or 3.94 inches.", x + 104, y + 1.25, 9, MUTED)
