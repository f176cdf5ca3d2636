"""`companion map`: the maps of H.A.C.K.E.R.S."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli._output import AsJson, report

MapName = Annotated[str, typer.Argument(metavar="MAP", help="A map file, or Campus, Three-Clouds or Backbone.")]


def register(app: typer.Typer) -> None:
    maps = typer.Typer(help="Check, export or print a map of H.A.C.K.E.R.S.")
    maps.command()(check)
    maps.command()(export)
    maps.command("print")(print_)
    app.add_typer(maps, name="map")


def check(source: MapName, as_json: AsJson = False) -> None:
    """Read a map and list its nodes, or say all that is wrong with it."""
    from rules.hackers import load_map

    node_map = load_map(source)
    places = node_map.places
    links = [[places[other].name for other in place.links] for place in places]
    nodes = [
        {"node": place.name, "column": place.column, "row": place.row, "links": linked}
        for place, linked in zip(places, links, strict=True)
    ]
    lines = [f"{place.name}: {', '.join(linked)}" for place, linked in zip(places, links, strict=True)]
    report(as_json, {"nodes": nodes}, "\n".join([f"{len(places)} nodes, {len(node_map.links())} links", *lines]))


def export(source: MapName, file: Annotated[Path, typer.Argument(metavar="FILE.csv")], as_json: AsJson = False) -> None:
    """Write a map as a table to edit in a spreadsheet."""
    from companion.storage.whole_file import write_whole
    from rules.hackers import load_map, map_as_csv

    _check_suffix(file, ".csv")
    data = map_as_csv(load_map(source))
    try:
        write_whole(file, data)
    except OSError as error:
        raise ValueError(f"{file} could not be written: {error.strerror}.") from None
    report(as_json, {"file": str(file)}, f"Wrote {file}.")


def print_(
    source: MapName,
    file: Annotated[Path, typer.Argument(metavar="FILE.pdf")],
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    as_json: AsJson = False,
) -> None:
    """Make a one-page PDF of a map."""
    from companion.printing.maps import write_map
    from rules.hackers import load_map

    _check_suffix(file, ".pdf")
    notes = write_map(load_map(source), file, paper)
    report(as_json, {"file": str(file), "notes": notes}, "\n".join([f"Wrote {file}.", *notes]))


def _check_suffix(file: Path, suffix: str) -> None:
    if file.suffix.lower() != suffix:
        raise ValueError(f"{file} does not end in {suffix}. Name the map first, and then the file to write.")
