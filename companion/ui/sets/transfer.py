"""Sets in and out of the app: import, export and print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from companion.sets import SetError, SetShelf, export_set
from companion.ui.files import announce_saved, choose_file, choose_folder, choose_save_path
from companion.ui.kit import Button, Dialog, Text, choose, tell
from companion.ui.sets.background import in_background
from rules.iot.columns import slug
from rules.iot.components import GameSet
from rules.iot.set_files import read_set

_MOST_SHOWN = 100


def or_tell(title: str, work: Callable[[], object]) -> bool:
    try:
        work()
    except ValueError as error:
        tell(title, str(error))
        return False
    return True


def ask_import(app: Any, on_saved: Callable[[GameSet], object]) -> None:
    start = partial(_import, app, on_saved)
    zipped = partial(choose_file, app, "Import a set", ["*.zip"], start)
    if app.platform.documents:  # such a system hands over single files only
        zipped()
        return
    folder = partial(choose_folder, app, "Import a set's folder", start)
    choose("Import a set", [("From a folder", folder, "folder"), ("From a zip", zipped, "folder-zip")])


def _import(app: Any, on_saved: Callable[[GameSet], object], path: Path) -> None:
    shelf = SetShelf()

    def keep(game_set: GameSet, name: str) -> None:
        or_tell("The set was not imported", lambda: on_saved(shelf.save(structs.replace(game_set, name=name))))

    def read(result: Any) -> None:
        if isinstance(result, SetError):
            _list_problems(result, partial(_import, app, on_saved, path))
        elif isinstance(result, GameSet) and (name := shelf.saved_name(result.name)) not in shelf.names():
            keep(result, name)
        elif isinstance(result, GameSet):
            both = Button("Keep both", partial(keep, result, shelf.free_name(name)))
            replace = Button("Replace it", partial(keep, result, name), kind="primary")
            text = Text(f"This tablet has a set called {name}. Games already begun keep their own copy of it.")
            Dialog("Replace the set?", text, actions=[Button("Cancel"), both, replace]).open()

    in_background(app, partial(read_set, path), read)


def _list_problems(error: SetError, again: Callable[[], None]) -> None:
    count = len(error.problems)
    lines = [Text(str(problem)) for problem in error.problems[:_MOST_SHOWN]]
    rest = Text(f"And {count - _MOST_SHOWN} more.", color="muted") if count > _MOST_SHOWN else None
    Dialog(
        f"Not imported: {count} problem{'s' * (count > 1)}",
        Text("Nothing on this tablet has changed.", color="muted"),
        *lines,
        rest,
        actions=[Button("Close"), Button("Read it again", again, kind="primary")],
        width=860,
    ).open()


def ask_export(app: Any, game_set: GameSet) -> None:
    def to_zip(path: Path) -> None:
        if or_tell("The set was not exported", partial(export_set, game_set, path, replace=True)):
            announce_saved(app, path)

    def to_folder(parent: Path) -> None:
        name = slug(game_set.name) if any(map(str.isalnum, game_set.name)) else "set"
        folder = next(path for n in range(1, 10**6) if not (path := parent / f"{name}{f'-{n}' * (n > 1)}").exists())
        if or_tell("The set was not exported", partial(export_set, game_set, folder)):
            app.toast(f"Exported to {folder}")

    zipped = partial(choose_save_path, app, "Export the set", f"{game_set.name}.zip", to_zip)
    if app.platform.documents:
        zipped()
        return
    folder = partial(choose_folder, app, "Where shall its folder go?", to_folder)
    choose(
        "Export the set",
        [
            ("As a folder", folder, "folder", "Six CSV tables, to edit in a spreadsheet"),
            ("As a zip", zipped, "folder-zip", "The same in one file, to send"),
        ],
    )
