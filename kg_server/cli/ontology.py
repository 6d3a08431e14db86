"""`kg ontology`."""

from functools import partial
from pathlib import Path

import click

from graph_schema.plain.errors import KgError, NotReadyError, counted
from kg_server.cli.jobs import follow
from kg_server.cli.terminal import FILE, say, tell
from kg_server.client import Client
from kg_server.local.workspace import Workspace


@click.group()
def ontology() -> None:
    """Classes, relation types and terms."""


@ontology.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--replace", is_flag=True, help="Drop the stored ontology first.")
def load(files: tuple[Path, ...], replace: bool) -> None:
    """Add OWL, RDFS, SKOS, YAML or term sheets. A file that was loaded before is updated."""
    from kg_server.readers.terms import ontology_text

    if not files and not replace:
        raise click.UsageError("Name a file, or empty the ontology with --replace alone.")
    notes: list[str] = []
    texts = [(str(path.resolve()), ontology_text(path, notes)) for path in files]
    with Client.local() as client:
        reply = client.load_ontology(texts, replace)
    tell([*notes, *reply.notes])
    parts = {"class": reply.classes, "relation type": reply.relation_types, "term": reply.terms}
    parts |= {"known thing": reply.things, "known fact": reply.facts}
    loaded = ", ".join(counted(number, noun) for noun, number in parts.items())
    say(f"Loaded {loaded}." if files else "The ontology is empty.")


@ontology.command()
def embed() -> None:
    """Train TransR, and write its vectors onto the ontology's nodes."""
    with Client.local() as client:
        follow(client, client.embed_ontology())


def _new_file(context: click.Context, option: click.Parameter, output: Path) -> Path:
    if output.exists():
        raise KgError(f"{output} exists, and may hold your edits; name another with --output.")
    return output


_output = partial(
    click.option,
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    show_default=True,
    callback=_new_file,
)


@ontology.command()
@_output(default="ontology-draft.yaml")
def induce(output: Path) -> None:
    """Write a draft ontology from the documents, for you to edit and load."""
    with Client.local() as client:
        output.write_text(follow(client, client.induce_ontology()).draft, "utf-8")
    say(f"Edit {output}, and run `kg ontology load {output}`.")


@ontology.command()
@_output(default="terms.xlsx")
@click.option("--top", type=click.IntRange(1), default=300, show_default=True, metavar="N")
def suggest(output: Path, top: int) -> None:
    """Write a sheet of the documents' commonest names that the ontology lacks."""
    from kg_server.local.neo4j_server import open_database
    from kg_server.suggestions import unknown_names, write_sheet

    if output.suffix.lower() not in (".xlsx", ".csv"):
        raise KgError(f"{output} is not a sheet; end its name with .xlsx or .csv.")
    with open_database(Workspace.current()) as database:
        names = unknown_names(database, top)
    if not names:
        raise NotReadyError(
            "No model has found a name that the ontology lacks; run `kg load FILE`, and "
            "`kg starter` or `kg train`."
        )
    write_sheet(names, output)
    say(
        f"Wrote {counted(len(names), 'term')} to {output}. Delete the wrong rows, correct the "
        f"classes, give synonyms a preferred name, and run `kg ontology load {output}` and "
        "`kg train`."
    )
