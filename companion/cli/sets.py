"""`companion set`: a set of tiles, avatars and cards, out to a spreadsheet and back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli._output import AsJson, complain, report

if TYPE_CHECKING:
    from rules.iot.components import GameSet

SetPath = Annotated[
    Path | None,
    typer.Option("--set", metavar="PATH", help="A set's folder or zip, or the name of a set in the app."),
]
_Source = Annotated[Path, typer.Argument(metavar="PATH", help="A set's folder or zip.")]


def register(app: typer.Typer) -> None:
    commands = typer.Typer(rich_markup_mode=None, help="Export, check or import a set of tiles, avatars and cards.")
    app.add_typer(commands, name="set")

    @commands.command()
    def export(
        target: Annotated[Path, typer.Argument(metavar="DIR", help="A folder, or a file whose name ends in .zip.")],
        source: SetPath = None,
        force: Annotated[bool, typer.Option("--force", help="Overwrite files that differ.")] = False,
        as_json: AsJson = False,
    ) -> None:
        """Write a set as six CSV tables and a manifest. The default is the bundled set."""
        from companion.sets import export_set

        game_set = chosen_set(source)
        export_set(game_set, target, replace=force)
        _report(as_json, game_set, f"{game_set.name} is in {target}.")

    @commands.command()
    def check(source: _Source, as_json: AsJson = False) -> None:
        """List every problem of a set."""
        from rules.iot.set_checks import MARKED, with_markers

        written = _read(source, as_json)
        bare = [each.name for table in MARKED for each in written.table(table).values() if each.marker is None]
        advice = f"No marker is written for {', '.join(bare[:3])}{' and others' * (len(bare) > 3)}. To fix those chosen"
        notes = [f"{advice} before you print, export the set again with --set."] if bare else []
        _report(as_json, with_markers(written), f"{written.name} has no problems.", notes)

    @commands.command("import")
    def import_(
        source: _Source,
        force: Annotated[bool, typer.Option("--force", help="Replace a set of the same name.")] = False,
        as_json: AsJson = False,
    ) -> None:
        """Add a set to the app."""
        from companion.sets import SetShelf

        shelf, game_set = SetShelf(), _read(source, as_json)
        if (name := shelf.saved_name(game_set.name)) in shelf.names() and not force:
            raise ValueError(f"The app has a set called {name}. Rename this one in set.toml, or use --force.")
        saved = shelf.save(game_set)
        _report(as_json, saved, f"The app now has {saved.name}.")


def chosen_set(source: Path | None) -> "GameSet":
    from companion.sets import SetShelf
    from rules.iot.set_files import bundled_set, load_set

    if source is None:
        return bundled_set()
    if not source.exists() and str(source) in SetShelf().names():
        return SetShelf().load(str(source))
    return load_set(source)


def _read(source: Path, as_json: bool) -> "GameSet":
    from rules.iot.set_files import SetError, read_set

    try:
        return read_set(source)
    except SetError as error:
        problems = [problem._asdict() | {"row": problem.row or None} for problem in error.problems]
        report(as_json, {"digest": None, "problems": problems}, "\n".join(map(str, error.problems)))
        complain(str(error))
        raise typer.Exit(1) from None


def _report(as_json: bool, game_set: "GameSet", text: str, notes: list[str] | None = None) -> None:
    from rules.iot.components import TABLES
    from rules.iot.set_checks import shortfalls
    from rules.iot.set_files import set_digest

    digest, notes = set_digest(game_set), shortfalls(game_set) + (notes or [])
    counts = ", ".join(f"{table} {len(game_set.table(table))}" for table in TABLES)
    record = {"digest": digest, "problems": [], "name": game_set.name, "notes": notes}
    report(as_json, record, "\n".join((text, f"Rows: {counts}. Digest {digest[:16]}.", *notes)))
