"""Maps to and from files: import, export and print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.play.hackers.shelf import MapShelf
from companion.storage.whole_file import write_whole
from companion.ui.files import choose_file, choose_save_path
from companion.ui.kit import Button, Dialog, Text, choose, tell
from rules.hackers import MapError, NodeMap, Settings, load_map, map_as_csv

_MOST_PROBLEMS = 30


def import_map(app: Any, on_kept: Callable[[NodeMap], object]) -> None:
    def read(path: Path) -> None:
        try:
            kept = MapShelf().keep(load_map(path))
        except MapError as error:
            show_problems("That map cannot be used", error)
        except OSError as error:
            tell("The map was not kept", f"It could not be saved on this tablet: {error.strerror}.")
        else:
            on_kept(kept)

    choose_file(app, "Import a map", ["*.csv", "*.tsv", "*.txt"], read)


def show_problems(title: str, error: MapError) -> None:
    more = len(error.problems) - _MOST_PROBLEMS
    lines = [*error.problems[:_MOST_PROBLEMS], f"And {more} more." if more > 0 else ""]
    Dialog(title, *map(Text, lines), actions=[Button("OK", kind="primary")]).open()


def export_map(app: Any, node_map: NodeMap) -> None:
    def write(path: Path) -> None:
        try:
            write_whole(path, map_as_csv(node_map))
        except OSError as error:
            tell("Not exported", f"{path.name} could not be written: {error.strerror}.")
        else:
            app.toast(f"Saved {path.name}.")

    choose_save_path(app, "Export the map", f"{node_map.name}.csv", write)


def print_map(app: Any, node_map: NodeMap, settings: Settings) -> None:
    def write(paper: str, path: Path) -> None:
        from companion.printing.maps import write_map
        from companion.printing.sheet import PrintError

        try:
            notes = write_map(node_map, path, paper, settings)
        except PrintError as error:
            tell("Not printed", str(error))
        else:
            app.toast(" ".join([f"Saved {path.name}.", *notes]))

    def ask(paper: str) -> None:
        choose_save_path(app, "Save the map to print", f"{node_map.name}.pdf", partial(write, paper))

    choose("Which paper?", [(paper.title(), partial(ask, paper), "printer") for paper in ("a4", "letter")])
