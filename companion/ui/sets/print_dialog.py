"""Choosing what of a set to print, and making the PDF."""

import locale
import threading
from functools import partial
from pathlib import Path
from typing import Any

from companion.ui.files import announce_saved, choose_save_path
from companion.ui.kit import Button, Dialog, Grid, Meter, Segmented, Switch, Text, tell
from companion.ui.sets.background import in_background
from rules.iot.components import GameSet

_PARTS = {
    "rules": "Rules summary",
    "tiles": "Tiles",
    "avatars": "Avatars and standees",
    "tokens": "Tokens and tracker",
    "items": "Items",
    "risks": "Risk cards",
    "privacy": "Privacy cards",
    "daemons": "Daemons",
}


def ask_print(app: Any, game_set: GameSet) -> None:
    usual = "letter" if (locale.getlocale()[0] or "").endswith(("_US", "_CA", "_United States")) else "a4"
    last = app.preferences.get("paper", usual)
    paper = Segmented([("a4", "A4"), ("letter", "Letter")], last if last in ("a4", "letter") else usual)
    switches = {part: Switch(title, True) for part, title in _PARTS.items()}

    def choose_path() -> None:
        app.preferences.set("paper", paper.value)
        parts = [part for part, switch in switches.items() if switch.value]
        choose_save_path(app, "Save the PDF", f"{game_set.name}.pdf", partial(_make, app, game_set, paper.value, parts))

    Dialog(
        f"Print {game_set.name}",
        Text("One PDF with everything but dice and cubes. Its first page says how to print it.", color="muted"),
        paper,
        Grid(*switches.values(), cell=260),
        actions=[Button("Cancel"), Button("Make the PDF", choose_path, "printer", kind="primary")],
        width=680,
    ).open()


def _make(app: Any, game_set: GameSet, paper: str, parts: list[str], path: Path) -> None:
    meter, stopped = Meter(), threading.Event()
    dialog = Dialog("Making the PDF", meter, actions=[Button("Stop")], on_dismiss=stopped.set).open()

    def progress(done: int, of: int) -> None:
        if stopped.is_set():
            raise ValueError("It was stopped.")
        app.post(partial(setattr, meter, "value", done / of))

    def work() -> Any:
        from companion.printing.book import print_set

        return print_set(game_set, path, paper, parts, progress)

    def finished(result: Any) -> None:
        by_choice = stopped.is_set()
        dialog.dismiss()
        if not isinstance(result, Exception):
            announce_saved(app, path)
            if result.notes:
                tell("Printed, but not in full", "\n".join(result.notes))
        elif by_choice:
            app.toast("Stopped, and no PDF was made.")
        elif isinstance(result, ValueError):
            tell("No PDF was made", str(result))

    in_background(app, work, finished)
