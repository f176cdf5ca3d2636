"""`companion replay`: folds an exported game and says where it stands."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli._output import AsJson, report


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported game.")],
    history: Annotated[bool, typer.Option("--history", help="Also print every entry, in players' words.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check an exported game and print where it stands."""
    from companion.table import Table

    table = Table.from_file(file)
    for item in table.history() if history else ():
        lines = [item.label + (" (undone)" if item.undone else ""), *item.events]
        report(as_json, item._asdict(), "\n    ".join(lines))
    ending = table.game.ending(table.state)
    record = {"entries": table.entries, "digest": table.digest, "ended": ending is not None}
    standing = ending.text if ending else table.game.summary(table.state)
    report(as_json, record, f"{table.game.title}: {standing}\n{table.entries} entries, digest {table.digest}")
