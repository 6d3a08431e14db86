"""`kg export`."""

from pathlib import Path

import click

from kg_server.cli.terminal import overwrite_option, say
from kg_server.local.workspace import Workspace
from kg_server.sheets import new_file


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@overwrite_option
def export(file: Path, overwrite: bool) -> None:
    """Write the facts as .xlsx, .csv, .ttl, .nt or .jsonld, or the examples as .jsonl."""
    from kg_server import export as exporting
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database, new_file(file, overwrite) as draft:
        written = exporting.export(database, draft)
    say(f"Wrote {written} to {file}.")
