"""`companion print`: The Internet of Things Board Game, to print and play."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli._output import AsJson, report
from companion.cli.sets import SetPath, chosen_set


def register(app: typer.Typer) -> None:
    @app.command("print")
    def print_(
        file: Annotated[Path, typer.Argument(metavar="FILE.pdf")],
        source: SetPath = None,
        paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
        only: Annotated[
            str,
            typer.Option(metavar="PARTS", help="Some of rules,tiles,avatars,tokens,items,risks,privacy,daemons."),
        ] = "",
        as_json: AsJson = False,
    ) -> None:
        """Make a PDF of everything that the game needs but dice and cubes."""
        from companion.printing.book import PARTS, print_set

        if file.suffix.lower() != ".pdf":
            raise ValueError(f"{file} does not end in .pdf. Name the file to write; a set goes after --set.")
        printed = print_set(chosen_set(source), file, paper, only.lower().replace(",", " ").split() or PARTS)
        text = "\n".join((f"{file} has {printed.pages} pages.", *printed.notes))
        report(as_json, {"file": str(file), **printed._asdict()}, text)
