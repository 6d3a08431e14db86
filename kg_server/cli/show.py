"""`kg show`."""

import click

from kg_server.cli.documents import source_option
from kg_server.cli.terminal import json_option, say, say_json, say_marked, say_rows
from kg_server.local.workspace import Workspace

_COLUMNS = ("head", "type", "tail", "confidence", "factuality")


@click.command()
@click.argument("id_", metavar="ID")
@source_option
@json_option
def show(id_: str, source: str, as_json: bool) -> None:
    """Print a document with its mentions highlighted, and its statements."""
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database:
        [row] = database.read("documents/show", id=id_, source=source)
    stored, mentions = row["document"], row["mentions"]
    shown = ("kgState", "kgModel", "kgError")
    columns = {k: v for k, v in sorted(stored.items()) if k in shown or not k.startswith("kg")}
    statements = [dict(zip(_COLUMNS, cells, strict=True)) for cells in row["statements"]]
    if as_json:
        say_json(columns | {"mentions": mentions, "statements": statements})
        return
    say("  ".join(f"{name}: {value}" for name, value in columns.items() if name != "text"))
    labels = (
        m["class"] + f", {m['factuality']}" * (m["factuality"] != "affirmed") for m in mentions
    )
    marks = ((m["start"], m["end"], label) for m, label in zip(mentions, labels, strict=True))
    say_marked(stored["text"].replace("\f", "\n").replace("\r\n", " \n"), marks)
    say_rows(statements)
