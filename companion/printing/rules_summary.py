"""The rules on two pages. A dagger marks a ruling of ours, where the designers' manual is silent or unclear."""

import math

from companion.art.palette import INK, MUTED, TEAL, WHITE, tint
from companion.art.shapes import hexagon
from companion.art.tokens import token
from companion.printing.sheet import Sheets
from rules.iot.layout import AXIAL, centre
from rules.iot.setup import MIXES, infect
from rules.iot.state import Space

_COLUMN, _GUTTER, _SIZE = 88.0, 8.0, 10.2

# Each column is headed sections of (lead-in, text).
Section = tuple[str, tuple[tuple[str, str], ...]]
_SETUP: tuple[Section, ...] = (
    (
        "The aim",
        (
            (
                "",
                "Two to four players secure a connected home together. You win once there are twice as many "
                "Databoxes on the board as players.",
            ),
        ),
    ),
    (
        "Setting up",
        (
            (
                "1.",
                "Put the Server in the middle. Draw tiles unseen, as the table below says, shuffle them together, "
                "and lay them round it in the numbered order, turned any way.†",
            ),
            ("2.", "Infect random Regular tiles: first those with two Vulnerabilities, then those with one."),
            (
                "3.",
                "Each take an avatar, the items it brings and one Primary item. Put a blue cube on each dark "
                "number of its board, and its standee on the Server.",
            ),
            (
                "4.",
                "Shuffle the four decks, and set the Threat Tracker to 0. Whoever last ran antivirus software "
                "begins, and turns pass to the left.",
            ),
        ),
    ),
)
_TURN: tuple[Section, ...] = (
    (
        "A turn: two actions, then the Risk Phase",
        (
            ("Move", "up to your Speed in tiles."),
            ("Find", "on a tile with an eye. Pass an Observation roll to draw an Item, and any more that it shows."),
            ("Connect", "at an empty corner of your tile (overleaf)."),
            (
                "Resolve",
                "a token on your tile. A Vulnerability simply goes; a Threat or a Privacy token takes an Attack Roll.",
            ),
            ("Rest", "for 1 Sanity and one try at each of your Daemons."),
            ("Trade", "any items with a player on your tile."),
            ("Discard", "an item, which leaves the game."),
            ("Use an ability", "of your avatar or a card, at its cost."),
            ("Deploy", "a Databox. This takes both actions (overleaf)."),
            ("", "You may repeat an action or let one go. A hand holds five items; Daemons do not count.†"),
        ),
    ),
    (
        "Rolling",
        (
            (
                "A skill roll",
                "is as many d6 as your level, with what your cards add, less your black cubes, and always at "
                "least one.† Any 5 or 6 passes. For an easier game, so does a 4.",
            ),
            (
                "An Attack Roll",
                "is your Coding dice against a d20. A higher total wins, and a 1 on the d20 always does. A 19 or "
                "20 hits you: suffer what the card says, or else retreat a tile and lose 1 Sanity or 1 of a "
                "skill. If your total was higher even so, you may throw again.",
            ),
            ("A random tile", "is the one whose number a d20 shows. Throw again if it is not there.†"),
        ),
    ),
    (
        "The Risk Phase",
        (
            ("", "Roll Security, or twice if you ended this turn's Move on an Insecure tile. For each failure:"),
            ("1.", "Your tile and every tile connected to it gain a Vulnerability."),
            ("2.", "Draw a Risk card, and advance the tracker by the number in its corner."),
            ("3.", "Add up the skills that it names, with their changes. Check each item with that many dice."),
            ("4.", "Take its damage, then follow the rest of the card."),
        ),
    ),
)
_BUILDING: tuple[Section, ...] = (
    (
        "Connecting",
        (
            (
                "",
                "You need a Primary item with a free slot. Discard a Secondary item, or use the item printed at "
                "that corner of your tile. Put a Connector on the corner and a blue cube on the Primary: two "
                "cubes if you discarded at a printed item's corner.",
            ),
            (
                "",
                "A Connector joins all the tiles that touch it, and such links chain.† If it touches an Insecure "
                "tile, roll Security at once, as in the Risk Phase. Each full Primary gives one more action a turn.",
            ),
        ),
    ),
    (
        "Deploying",
        (
            (
                "",
                "Your tile needs as many Connectors on its corners as it has dots. Draw a Privacy card and make its "
                "two checks in order. Pass both to place a Databox and move the tracker back 1, or 2 on an Insecure "
                "tile. Fail either, and the card's dark panel applies.",
            ),
        ),
    ),
    (
        "Items and Daemons",
        (
            (
                "Checking items:",
                "roll once for each item, and for a Primary once for each cube in its connection slots. A failure "
                "sets off the dark panel. Unless a Risk card gives the dice, roll Security.",
            ),
            ("Spending", "a Tertiary item takes no action and may be done at any time. It is then discarded."),
            ("Daemons", "come only when a card says so. They add up, and stay until a Rest removes them."),
        ),
    ),
    (
        "Harm",
        (
            ("Lost Speed or skill", "is marked with black cubes, and lasts. For Sanity, move its blue cube."),
            ("Delayed:", "lay your standee down. On your next turn you take no actions, only the Risk Phase."),
            ("At Sanity 0", "you are Delayed, and stand up again with 1.†"),
        ),
    ),
    (
        "The team loses when",
        (
            ("•", "the Threat Tracker reaches its cross;"),
            ("•", "everyone is Delayed at once;"),
            ("•", "Privacy tokens, or Blocks, outnumber the players; or"),
            ("•", "a Privacy token is still on the Server after everyone has had one more Actions Phase."),
        ),
    ),
)
_TOKEN_RULES = {
    "Vulnerability": "A third on one tile turns all three into a Threat.",
    "Threat": "Each new one advances the tracker by 1. Removing it gives nothing back.",
    "Privacy": "Stays until it is beaten. Each makes Privacy rolls more dangerous.",
    "Connector": "Counts towards the dots of each tile that it touches, and carries trouble between them.",
    "Block": "The tile loses its Connectors for good, gains no tokens, and cannot be entered.†",
    "Databox": "The tile is secure, and gains no more tokens.",
}
_SPREAD: tuple[Section, ...] = (
    (
        "How trouble spreads",
        (
            (
                "A Privacy roll",
                "is one d6 for each Privacy token on the board. If any fails, your own tile gains a Threat. Then, "
                "for each token that failed, the tiles next to it or connected to it gain a Vulnerability.",
            ),
            (
                "The Server",
                "passes trouble on: when it gains a Vulnerability or a Threat, every tile connected to it gains a "
                "Vulnerability.",
            ),
            ("", "One event gives a tile one Vulnerability at most, however many ways it reaches it.†"),
        ),
    ),
    (
        "With the app",
        (
            (
                "",
                "Databox Companion works out every spread and dice pool. Photograph the laid board to set it up, and "
                "show a drawn card to the camera to name it: the small black squares are for that.",
            ),
        ),
    ),
)


def first_page(sheets: Sheets) -> None:
    left, right, top = _frame(sheets, "How to play")
    below = _mixes(sheets, left, _sections(sheets, _SETUP, left, top))
    _layout(sheets, left + _COLUMN / 2, below + 46)
    _sections(sheets, _TURN, right, top)


def second_page(sheets: Sheets) -> None:
    left, right, top = _frame(sheets, "How to play, continued")
    _sections(sheets, _BUILDING, left, top)
    top = _heading(sheets, "Tokens", right, top)
    for name, text in _TOKEN_RULES.items():
        token(sheets, name.lower(), right + 5, top + 4.6, 10)
        top = max(top + 10, sheets.paragraph(text, right + 13, top, _COLUMN - 13, _SIZE, lead_in=f"{name}.")) + 2.5
    _sections(sheets, _SPREAD, right, top + 2)


def _frame(sheets: Sheets, title: str) -> tuple[float, float, float]:
    left, top = sheets.width / 2 - _COLUMN - _GUTTER / 2, sheets.height / 2 - 128
    sheets.box(left, top, 2 * _COLUMN + _GUTTER, 13, TEAL, radius=3)
    sheets.text(title, left + 5, top + 6.5, 17, WHITE, bold=True)
    note = "† Our ruling, where the designers' manual is silent or unclear. The app has settings for the main ones."
    sheets.text(note, left, top + 254, 7.5, MUTED)
    return left, left + _COLUMN + _GUTTER, top + 17


def _heading(sheets: Sheets, title: str, x: float, top: float) -> float:
    sheets.text(title, x, top + 2.5, 11.5, TEAL, bold=True)
    sheets.stroke([(x, top + 5.6), (x + _COLUMN, top + 5.6)], tint(TEAL, 0.4))
    return top + 7


def _sections(sheets: Sheets, sections: tuple[Section, ...], x: float, top: float) -> float:
    for title, paragraphs in sections:
        top = _heading(sheets, title, x, top)
        for lead_in, text in paragraphs:
            top = sheets.paragraph(text, x, top, _COLUMN, _SIZE, lead_in=lead_in) + 1.2
        top += 2.4
    return top


def _mixes(sheets: Sheets, x: float, top: float) -> float:
    rows = [("Players", "Regular + Insecure", "Tiles with 2", "with 1")]
    for players, mixes in MIXES.items():
        tiles = " or ".join(f"{mix.regular} + {mix.insecure}" for mix in mixes if not mix.house_rule)
        infect(spaces := [Space() for _ in AXIAL], players, seed=0)
        counts = [space.vulnerabilities for space in spaces]
        rows.append((str(players), tiles, str(counts.count(2)), str(counts.count(1))))
    for number, row in enumerate(rows):
        sheets.box(x, top, _COLUMN, 6, tint(TEAL, 0.07 if number else 0.22))
        for cell, across in zip(row, (8, 33, 62, 80), strict=True):
            sheets.text(cell, x + across, top + 3, 8.6, INK, not number, "center")
        top += 6.4
    return top


def _layout(sheets: Sheets, x: float, y: float) -> None:
    side = 7.4
    for position in range(len(AXIAL)):
        across, down = centre(position)
        fill = TEAL if not position else tint(TEAL, 0.32 if position <= 12 else 0.08)
        middle = x + across * side, y + down * side
        sheets.shape(hexagon(*middle, side - 0.8 / math.sqrt(3)), fill, TEAL, 0.2)
        sheets.text(str(position or "Server"), *middle, 11, INK if position else WHITE, True, "center", 10)
    sheets.text("Twelve tiles fill the darker places.", x, y + 5.5 * side + 4, 8, MUTED, align="center")
