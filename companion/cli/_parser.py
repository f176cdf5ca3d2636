"""Gathers the commands into one parser."""

import importlib
import pkgutil
from importlib.metadata import version as installed_version
from typing import Annotated

import typer

from companion import cli


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_open_app)
    for module in pkgutil.iter_modules(cli.__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{cli.__name__}.{module.name}").register(app)
    return app


def _open_app(
    context: typer.Context,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A companion for printed board games. With no command, opens the app."""
    if version:
        print(installed_version("databox-companion"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        from companion.ui.launch import launch

        launch(fullscreen=fullscreen)
