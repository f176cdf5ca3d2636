"""Right-to-left text in the order and the letter forms in which it is printed."""

import unicodedata
from functools import cache

from fpdf.bidi import BidiParagraph

_MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")


def as_printed(line: str) -> str:
    if not any(unicodedata.bidirectional(char) in ("R", "AL") for char in line):
        return line
    letters = BidiParagraph(_joined(line)).reorder_resolved_levels()
    return "".join(
        letter.character.translate(_MIRRORED) if letter.embedding_level % 2 else letter.character for letter in letters
    )


@cache
def _forms() -> dict[tuple[str, str], str]:
    """An Arabic letter's shapes, by the letter and its place in a word."""
    forms = {}
    for code in (*range(0xFB50, 0xFBB2), *range(0xFBFC, 0xFC00), *range(0xFE80, 0xFEF5)):
        place, letter = unicodedata.decomposition(chr(code)).split()
        forms[chr(int(letter, 16)), place.strip("<>")] = chr(code)
    return forms


def _joined(line: str) -> str:
    forms, shaped = _forms(), list(line)
    letters = [at for at, char in enumerate(line) if not unicodedata.combining(char)]
    text = " " + "".join(line[at] for at in letters) + " "
    for at, before, char, after in zip(letters, text, text[1:], text[2:], strict=False):
        follows = (before, "initial") in forms and (char, "final") in forms
        leads = (char, "initial") in forms and (after, "final") in forms
        shaped[at] = forms.get((char, ("isolated", "initial", "final", "medial")[2 * follows + leads]), char)
    return "".join(shaped)
