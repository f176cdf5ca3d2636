"""Cards of poker size, nine to a page, each page followed by its backs."""

from collections.abc import Sequence

from companion.printing import art
from companion.printing.passages import fitted
from companion.printing.sheet import INK, MUTED, WHITE, Point, Sheets, hexagon, tint
from rules.iot.card_text import ORIGINS, card_text, signed
from rules.iot.components import Card, Daemon, Item, PrivacyCard, Risk, table_of
from rules.iot.effects import SKILLS

WIDTH, HEIGHT, PER_PAGE = 63.0, 88.0, 9
_EDGE, _BAND, _MARKER = 2.5, 11.5, 13.0
_PICTURE = 20.0  # at least; it takes the room that the text leaves
_DECKS = {
    "items": ("ITEM", art.TEAL, "chip"),
    "risks": ("RISK", art.RED, "alert-decagram"),
    "privacy": ("PRIVACY", art.GOLD, "lock"),
    "daemons": ("DAEMON", art.SLATE, "ghost"),
}


def corners(width: float, height: float, backs: bool = False) -> list[Point]:
    """Each card's top left. Backs run from the right, so that they meet their fronts on a sheet turned sideways."""
    left, top = width / 2 - 1.5 * WIDTH, height / 2 - 1.5 * HEIGHT
    return [(left + WIDTH * (2 - at % 3 if backs else at % 3), top + HEIGHT * (at // 3)) for at in range(PER_PAGE)]


def front_page(sheets: Sheets, cards: Sequence[Card], cut_short: set[str]) -> None:
    places = corners(sheets.width, sheets.height)
    left, top = places[0]
    sheets.cut_marks((left + WIDTH * n for n in range(4)), (top + HEIGHT * n for n in range(4)))
    for card, (x, y) in zip(cards, places, strict=False):
        for across in (x, x + WIDTH):
            for down in (y, y + HEIGHT):
                sheets.stroke([(across - 1.2, down), (across + 1.2, down)], MUTED, 0.1)
                sheets.stroke([(across, down - 1.2), (across, down + 1.2)], MUTED, 0.1)
        if _face(sheets, card, x + _EDGE, y + _EDGE, WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE - 3.6):
            cut_short.add(card.name)
        sheets.text(ORIGINS[card.origin], x + WIDTH / 2, y + HEIGHT - _EDGE - 1.9, 5, MUTED, align="center")
        sheets.box(x + _EDGE, y + _EDGE, WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE, line=_color(card), radius=2.5, pen=0.5)


def back_page(sheets: Sheets, cards: Sequence[Card]) -> None:
    for card, (x, y) in zip(cards, corners(sheets.width, sheets.height, backs=True), strict=False):
        word, color, icon = _DECKS[table_of(card)]
        middle = x + WIDTH / 2, y + HEIGHT / 2
        # A wide white edge hides a printer's drift between the two sides.
        sheets.box(x + 4, y + 4, WIDTH - 8, HEIGHT - 8, tint(color, 0.12), color, 3, 0.8)
        for row in range(-4, 5):
            for column in range(-2, 3 - row % 2):
                across, down = (column + row % 2 / 2) * 9.74, row * 8.44
                strength = 0.5 if (abs(row) + round(abs(across) / 4.87)) % 4 == 0 else 0.26
                sheets.shape(hexagon(middle[0] + across, middle[1] + down, 4.9), tint(color, strength))
        art.medallion(sheets, icon, middle[0], middle[1] - 7, 17, color)
        sheets.box(middle[0] - 19, middle[1] + 12, 38, 10, color, radius=4)
        sheets.text(word, middle[0], middle[1] + 17, 15, WHITE, True, "center")


def _color(card: Card) -> str:
    if not isinstance(card, Item):
        return _DECKS[table_of(card)][1]
    if card.kind == "secondary":
        return next((art.TRACK_COLORS[each.stat] for each in card.held if each.stat in SKILLS), art.TEAL)
    return art.PLUM if card.kind == "primary" else art.TEAL


def _head(sheets: Sheets, card: Card, x: float, y: float, width: float, picture: float) -> None:
    color, corner = _color(card), ""
    if isinstance(card, Risk) and card.tracker:
        corner = signed(card.tracker)
    elif isinstance(card, Daemon) and card.corner is not None:
        corner = str(card.corner)
    sheets.box(x, y, width, 14, color, radius=2.5)
    sheets.box(x, y + _BAND, width, picture, tint(color, 0.15))
    art.traces(sheets, x, y + _BAND, width, picture, tint(color, 0.42), card.id)
    badged = bool(corner) or isinstance(card, PrivacyCard)
    sheets.label(card.name, x + 2.6, y + 4.6, width - (14 if badged else 5.2), 11.5, WHITE, align="left")
    kind = f"{card.kind.upper()} ITEM" if isinstance(card, Item) else _DECKS[table_of(card)][0]
    sheets.text(kind, x + 2.6, y + 9.3, 5.5, WHITE, bold=True)
    if isinstance(card, PrivacyCard):
        sheets.disc(x + width - 6, y + 5.75, 4.1, WHITE)
        sheets.icon(art.TRACK_ICONS[card.first.skill], x + width - 6, y + 5.75, 5.4, art.TRACK_COLORS[card.first.skill])
    elif corner:
        art.badge(sheets, corner, x + width - 6, y + 5.75, 4.2, color)
    icons = list(dict.fromkeys(card.icons)) if isinstance(card, Item) else []
    middle, side = y + _BAND + picture / 2, min(picture * 0.44, 12.5 if icons else 16)
    art.medallion(sheets, art.icon_for(card), x + (28.2 if icons else 22), middle, side, color)
    art.marker(sheets, card.marker, x + width - 9.6, y + _BAND + _PICTURE / 2, _MARKER)
    for number, icon in enumerate(icons):
        down = middle + (number - (len(icons) - 1) / 2) * 6.2
        sheets.box(x + 1.2, down - 2.6, 15, 5.2, WHITE, color, 2.5, 0.2)
        sheets.icon(art.CARD_ICONS[icon], x + 3.9, down, 3.6)
        sheets.text(icon.title(), x + 6.1, down, 5.8, INK, fit=9.2)


def _face(sheets: Sheets, card: Card, x: float, y: float, width: float, height: float) -> bool:
    """The last paragraphs, which say what goes wrong, lie on a darker panel. True if some text was cut short."""
    color, paragraphs = _color(card), card_text(card)
    slots = (card.slots, card.failure_slots) if isinstance(card, Item) and card.kind == "primary" else (0, 0)
    slot_room = [_slot_size(count, width - 5) + 1 if count else 0 for count in slots]
    room = height - _BAND - _PICTURE - sum(slot_room) - 3.5
    passages, cut = fitted(sheets, paragraphs, width - 5, room, 10.5)
    picture = _PICTURE + min(18, max(0, room - sum(passage.height for passage in passages) - 1))
    _head(sheets, card, x, y, width, picture)
    top, bottom = y + _BAND + picture + 1.5, y + height
    dark = {"Failed check", "Damage", "Then", "Fail either", "To remove"}
    lower = [passage for passage, (heading, _) in zip(passages, paragraphs, strict=True) if heading in dark]
    for passage in passages[: len(passages) - len(lower)]:
        top = passage.draw(sheets, x + 2.5, top, color)
    _slots(sheets, slots[0], x + 2.5, top, width - 5, "link-variant", color)
    if lower:
        top = bottom - sum(passage.height for passage in lower) - slot_room[1]
        sheets.box(x, top - 1.3, width, bottom - top + 1.3, tint(color, 0.2))
        for passage in lower:
            top = passage.draw(sheets, x + 2.5, top, color)
        _slots(sheets, slots[1], x + 2.5, top, width - 5, "close", color)
    return cut


def _slot_size(count: int, width: float) -> float:
    return min(8.0, width / count - 0.6)


def _slots(sheets: Sheets, count: int, x: float, top: float, width: float, icon: str, color: str) -> None:
    for slot in range(count):
        size = _slot_size(count, width)
        sheets.box(x + slot * (size + 0.6), top - 0.2, size, size, WHITE, color, 1)
        sheets.icon(icon, x + slot * (size + 0.6) + size / 2, top - 0.2 + size / 2, size * 0.55, tint(color, 0.5))
