"""What every command prints: JSON lines or plain text on standard output, one-line failures on standard error."""

import json
import sys
from typing import Annotated, Any

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def report(as_json: bool, record: dict[str, Any], text: str) -> None:
    print(json.dumps(record) if as_json else _printable(text, sys.stdout.encoding), flush=True)


def complain(message: str) -> None:
    print("companion:", " ".join(message.split()), file=sys.stderr, flush=True)


def _printable(text: str, encoding: str | None) -> str:
    return text.encode(encoding or "utf-8", "replace").decode(encoding or "utf-8")
