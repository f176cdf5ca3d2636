"""The app's own screens and dialogs, and the way to find every feature's, for the screen walk and the monkey."""

from importlib import import_module
from pathlib import Path

import rules
from tests.companion.ui.names import NAMES


def all_scenes():
    """By name: a function that takes the app from its home screen to one screen or dialog."""
    scenes = {f"shell-{scene.__name__}": scene for scene in SCENES}
    for path in sorted(Path(__file__).parent.glob("*/scenes.py")):
        feature = path.parent.name
        module = import_module(f"tests.companion.ui.{feature}.scenes")
        scenes |= {f"{feature}-{scene.__name__}": scene for scene in module.SCENES}
    return scenes


def save_games(ui, names=NAMES):
    game = rules.game("hackers")
    for name in names:
        ui.app.games.create(game, game.quick_start(2, 1), name).close()
    ui.app.page.refresh()


def home_with_a_game(ui):
    save_games(ui, [" ".join(NAMES)])


def saved_games(ui):
    save_games(ui)
    (ui.app.games.folder / "broken.sqlite").write_bytes(b"not a game")
    ui.tap("Saved games")


def settings(ui):
    ui.tap("Settings")


def about(ui):
    ui.tap("About")


SCENES = [home_with_a_game, saved_games, settings, about]
