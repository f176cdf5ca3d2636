"""Tables as spreadsheets save them: any usual encoding and separator in, formula-proof CSV out."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows that are not empty
_FORMULA_STARTS = tuple("=+-@'＝＋－＠")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u2060\ufeff\ud800-\udfff]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SheetError(ValueError):
    """The file is not a table that can be read. `row` is 0 where no one row is at fault."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


class Sheet(NamedTuple):
    header_row: int
    header: list[str]  # a known column by its own name, any other as it was written
    rows: list[tuple[int, list[str]]]  # numbered as a spreadsheet shows them; none is empty


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    if data.startswith(_WORKBOOKS):
        raise SheetError("This is a workbook, not a text table. In the spreadsheet, save it as CSV.")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            if encoding == "utf-8-sig" and not data[: error.start].isascii():
                raise SheetError("The text is in two encodings at once. Save it again as CSV UTF-8.") from None
            continue
        if "\0" not in text:
            return text.rstrip("\x1a")
    raise SheetError("This is not a text table. In a spreadsheet, save it as CSV.")


def read_sheet(data: bytes, columns: Sequence[str], aliases: Mapping[str, str] | None = None) -> Sheet:
    """The header is the row near the top that names most of `columns`, and at least two. Cells come tidied."""
    text = re.sub(r"\r\r\n|\r\n|\r", "\n", decode(data))
    names = {_header_key(alias): name for alias, name in ({n: n for n in columns} | dict(aliases or {})).items()}
    best, separator, header_row = 1, "", 0
    for candidate in _SEPARATORS:
        for number, line in _top_rows(text, candidate):
            if (known := len({names[key] for key in map(_header_key, line) if key in names})) > best:
                best, separator, header_row = known, candidate, number
    if not separator:
        what = "No header row was found" if text.strip() else "The file is empty"
        raise SheetError(f"{what}. It needs a row that names the columns {', '.join(columns)}.")
    (_, written), *body = _rows_from(text, separator, header_row)
    header = [names.get(_header_key(cell), cell) for cell in written]
    if twice := [name for name in columns if header.count(name) > 1]:
        raise SheetError(f"There are two columns for “{twice[0]}”. Remove one.", header_row)
    return Sheet(header_row, header, [(number, cells) for number, cells in body if cells != written])


def write_sheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark that makes Excel read UTF-8. Cells are written as given, so `guard` users' text."""
    text = io.StringIO()
    csv.writer(text).writerows((header, *rows))
    return text.getvalue().encode("utf-8-sig")


def tidy(cell: str) -> str:
    """One line with single spaces, composed accents and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).split())


def guard(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def _header_key(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell[:100].casefold())


def _top_rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    lines = enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1)
    rows: list[tuple[int, list[str]]] = []
    with suppress(csv.Error):  # if this is the separator, it is reported when the rows are read
        rows.extend(islice(((number, line[:200]) for number, line in lines if any(line)), _HEADER_WITHIN))
    return rows


def _rows_from(text: str, separator: str, first: int) -> list[tuple[int, list[str]]]:
    # An unclosed quotation mark swallows the rows after it, and then this last line too.
    end = "\0"
    rows: list[tuple[int, list[str]]] = []
    number = 0
    lines = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    try:
        for number, line in enumerate(lines, 1):
            if line == [end]:
                break
            if any(cell.endswith(end) or _holds_rows(cell, separator, rows) for cell in line):
                raise SheetError("A quotation mark opens a cell here and nothing closes it. Remove it.", number)
            if number >= first and any(line) and any(cells := [tidy(cell) for cell in line]):
                rows.append((number, cells))
    except csv.Error:
        raise SheetError("A cell is far too long. Look for a quotation mark that is not closed.", number + 1) from None
    return rows


def _holds_rows(cell: str, separator: str, rows: Sequence[tuple[int, list[str]]]) -> bool:
    """Whether a cell of several lines is really the end of one row and the start of another."""
    if "\n" not in cell or not rows:
        return False
    return cell.count(separator) >= max(8, len(rows[0][1])) - 1
