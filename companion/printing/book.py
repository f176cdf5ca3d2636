"""The Internet of Things Board Game as one PDF, made from a set."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from companion.art.palette import CUT
from companion.art.portraits import face_of
from companion.printing import avatars, cards, rules_summary, tiles, tokens
from companion.printing.cover import cover_page
from companion.printing.sheet import PrintError, Sheets
from rules.iot.components import DECKS, GameSet

MAX_CARDS = 900
PARTS = ("rules", "tiles", "avatars", "tokens", *DECKS)

Page = Callable[[Sheets], None]


class Printed(NamedTuple):
    pages: int
    notes: list[str]  # what could not be printed in full


class _Part(NamedTuple):
    name: str
    advice: str
    pages: list[Page]


def print_set(
    game_set: GameSet,
    path: Path,
    paper: str = "a4",
    parts: Collection[str] = PARTS,
    progress: Callable[[int, int], None] = lambda done, of: None,
) -> Printed:
    """Raises PrintError. `progress` hears of each page, and may raise to stop before anything is written."""
    if unknown := [part for part in parts if part not in PARTS]:
        raise PrintError(f"There is no part called {unknown[0]}; choose from {', '.join(PARTS)}.")
    cut_short: set[str] = set()
    sheets = Sheets(paper, f"The Internet of Things Board Game: {game_set.name}")
    if not (chosen := [part for part in _parts(game_set, parts, cut_short) if part.pages]):
        raise PrintError("There is nothing to print in those parts of this set.")
    contents, total = [], 1
    for part in chosen:
        first, total = total + 1, total + len(part.pages)
        contents.append((f"{first}–{total}" if total > first else str(first), part.name, part.advice))
    sheets.page("Contents")
    cover_page(sheets, game_set.name, contents)
    pages = [(part.name, page, index == 0) for part in chosen for index, page in enumerate(part.pages)]
    for number, (name, page, first_of_part) in enumerate(pages, 2):
        progress(number - 1, total)
        sheets.page(name if first_of_part else "")
        page(sheets)
        with sheets.turned(sheets.width / 2 - 99.5, sheets.height / 2, -90):  # cards leave no room at the foot
            sheets.text(f"Page {number} · {name}", sheets.width / 2 - 99.5, sheets.height / 2, 6.5, CUT, align="center")
    sheets.save(path)
    notes = [f"{name} has more text than fits, and is cut short." for name in sorted(cut_short)]
    if sheets.unprintable:
        notes.append(f"No font on this device has {' '.join(sorted(sheets.unprintable)[:20])}; a mark stands in.")
    return Printed(total, notes)


def _batches(things: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def _parts(game_set: GameSet, wanted: Collection[str], cut_short: set[str]) -> list[_Part]:
    decks = {deck: game_set.table(deck).values() for deck in DECKS if deck in wanted}
    deck = [card for table in decks.values() for card in table for _ in range(card.copies)]
    if len(deck) > MAX_CARDS:
        raise PrintError(f"That is {len(deck)} cards, and one file holds {MAX_CARDS}. Print fewer decks or copies.")
    laid = list(game_set.tiles.values()) if "tiles" in wanted else []
    people = (
        [(face_of(id, game_set.avatars), each) for id, each in game_set.avatars.items()] if "avatars" in wanted else []
    )
    length = game_set.tracker_length if "tokens" in wanted else 0
    loose = [name for name, there in (("Threat Tracker", length), ("standees", people)) if there]
    return [
        _Part(
            "Rules summary",
            "On paper, one side or both",
            [rules_summary.first_page, rules_summary.second_page] if "rules" in wanted else [],
        ),
        _Part(
            f"Tiles ({len(laid)})",
            "One side",
            [partial(tiles.tile_page, batch=batch) for batch in _batches(laid, tiles.PER_PAGE)],
        ),
        _Part(
            f"Avatar boards ({len(people)})",
            "One side",
            [
                partial(avatars.board_page, avatars=batch, cut_short=cut_short)
                for batch in _batches(people, avatars.BOARDS_PER_PAGE)
            ],
        ),
        _Part(
            " and ".join(loose).replace("standees", "Standees", not length), "One side", _loose_pages(length, people)
        ),
        _Part("Tokens", "One side", [tokens.token_page] if "tokens" in wanted else []),
        _Part(
            f"Cards and their backs ({len(deck)})",
            "As a job of their own: both sides, flipped on the long edge",
            [
                page
                for batch in _batches(deck, cards.PER_PAGE)
                for page in (
                    partial(cards.front_page, batch=batch, cut_short=cut_short),
                    partial(cards.back_page, batch=batch),
                )
            ],
        ),
    ]


def _loose_pages(tracker_length: int, people: avatars.Numbered) -> list[Page]:
    """The tracker and rows of standees, two to a page."""

    def page(blocks: Sequence[Any], sheets: Sheets) -> None:
        for block, top in zip(blocks, (sheets.height / 2 - 124, sheets.height / 2 + 28), strict=False):
            block(sheets, top=top)

    blocks = [partial(tokens.tracker, length=tracker_length)] if tracker_length else []
    blocks += [partial(avatars.standee_row, avatars=row) for row in _batches(people, avatars.STANDEES_PER_ROW)]
    return [partial(page, pair) for pair in _batches(blocks, 2)]
