"""`kg ontology`."""

from pathlib import Path

import click

from graph_schema.plain.errors import counted
from kg_server.cli.jobs import follow
from kg_server.cli.terminal import FILE, say, tell
from kg_server.client import Client
from kg_server.readers.content import read_text


@click.group()
def ontology() -> None:
    """Classes, relation types and terms."""


@ontology.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--replace", is_flag=True, help="Drop the stored ontology first.")
def load(files: tuple[Path, ...], replace: bool) -> None:
    """Add OWL, RDFS or SKOS files to the ontology."""
    if not files and not replace:
        raise click.UsageError("Name a file, or empty the ontology with --replace alone.")
    with Client.local() as client:
        reply = client.load_ontology([(str(path), read_text(path)) for path in files], replace)
    tell(reply.notes)
    parts = {"class": reply.classes, "relation type": reply.relation_types, "term": reply.terms}
    parts |= {"known thing": reply.things, "known fact": reply.facts}
    loaded = ", ".join(counted(number, noun) for noun, number in parts.items())
    say(f"Loaded {loaded}." if files else "The ontology is empty.")


@ontology.command()
def embed() -> None:
    """Train TransR, and write its vectors onto the ontology's nodes."""
    with Client.local() as client:
        follow(client, client.embed_ontology())
