"""set.toml: the format's version, the set's name and the length of its Threat Tracker."""

import json
import re
import tomllib
from typing import Any

from rules.iot.components import GameSet
from rules.iot.notation import not_understood
from rules.iot.set_source import File, Problem, SetError
from rules.spreadsheet import SheetError, decode, tidy

FORMAT = 1
_EXAMPLES = {"format": f"format = {FORMAT}", "name": 'name = "My set"', "tracker_length": "tracker_length = 19"}


def read_manifest(file: File, problems: list[Problem]) -> GameSet | None:
    """An empty set. Raises SetError for a later format, whose tables we could only misjudge."""
    try:
        text = re.sub(r"\r+\n?", "\n", decode(file.data))
        written = _parse(text)
    except SheetError:
        problems.append(Problem(file.name, "this is not a text file; copy it from an exported set"))
        return None
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        reason = re.sub(r" \(at .*", "", str(error))[:100].lower()
        advice = f"{reason}; each line sets one thing once, as in {_EXAMPLES['name']}"
        problems.append(Problem(file.name, advice, int(line[1]) if line else 0))
        return None

    def fault(key: str, message: str) -> None:
        rows = [n for n, line in enumerate(text.split("\n"), 1) if _key(line.partition("=")[0]) == key]
        problems.append(Problem(file.name, message, rows[0] if rows else 0, key[:40]))

    values, known = {_key(key): value for key, value in written.items()}, len(problems)
    version = _whole(values.get("format"))
    if version > FORMAT:
        raise SetError([Problem(file.name, f"this set is in format {version}; update the app to open it")])
    if len(values) < len(written):
        problems.append(Problem(file.name, "a key is there twice, spelt two ways; remove one"))
    for key in sorted(values.keys() - _EXAMPLES.keys()):
        fault(key, str(not_understood(key, list(_EXAMPLES))))
    if version != FORMAT:
        fault("format", f"write {_EXAMPLES['format']}")
    name = tidy(values["name"]) if isinstance(values.get("name"), str) else ""
    if not 1 <= len(name) <= 60:
        fault("name", f"write a name of 1 to 60 characters, as in {_EXAMPLES['name']}")
    length = _whole(values.get("tracker_length", 19))
    if not 1 <= length <= 99:
        fault("tracker_length", f"write a whole number from 1 to 99, as in {_EXAMPLES['tracker_length']}")
    return GameSet(name, length) if len(problems) == known else None


def write_manifest(game_set: GameSet) -> bytes:
    name = json.dumps(tidy(game_set.name), ensure_ascii=False)
    return f"format = {FORMAT}\nname = {name}\ntracker_length = {game_set.tracker_length}\n".encode()


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Editors on tablets curl quotation marks and harden spaces unasked.
        return tomllib.loads(re.sub(r"[“”„]", '"', text).replace("\xa0", " "))


def _key(written: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", written.casefold()))


def _whole(value: Any) -> int:
    match = re.fullmatch(r"(\d{1,6})(?:\.0)?", str(value).strip()) if isinstance(value, int | float | str) else None
    return int(match[1]) if match else 0
