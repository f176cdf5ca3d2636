"""A set on disk: six CSV tables and a TOML manifest."""

import csv
import tomllib
from functools import cache
from pathlib import Path

from rules.iot.columns import from_row
from rules.iot.components import TABLES, GameSet

BUNDLED = Path(__file__).parent / "bundled"


def load_set(path: Path) -> GameSet:
    manifest = tomllib.loads((path / "set.toml").read_text("utf-8"))
    game_set = GameSet(manifest["name"], manifest["tracker_length"])
    for table in TABLES:
        with (path / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                game_set = game_set.including(from_row(table, row))
    return game_set


@cache
def bundled_set() -> GameSet:
    return load_set(BUNDLED)
