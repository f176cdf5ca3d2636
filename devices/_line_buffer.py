"""Cuts a byte stream into lines without ever holding more than one short line."""

import re
from typing import NamedTuple

LONGEST_LINE = 256
_LINE_END = re.compile(rb"[\r\n]")


class Line(NamedTuple):
    text: bytes
    overlong: bool  # `text` is then only the end of it


class LineBuffer:
    def __init__(self) -> None:
        self._held = b""

    def feed(self, data: bytes) -> list[Line]:
        *whole, rest = _LINE_END.split(self._held + data)
        self._held = rest[-LONGEST_LINE - 1 :]  # the extra byte remembers that the line is overlong
        return [Line(text[-LONGEST_LINE:], len(text) > LONGEST_LINE) for text in whole if text[-LONGEST_LINE:].strip()]
