"""Commands for examples and models."""

from pathlib import Path

import click

from graph_schema.plain.errors import counted
from graph_schema.plain.parts import Part
from graph_schema.plain.reading import Reading
from kg_server.cli.jobs import follow
from kg_server.cli.load_options import PATHS
from kg_server.cli.terminal import json_option, say, say_rows, tell
from kg_server.client import Client
from kg_server.local.workspace import Workspace
from kg_server.readers.examples import read_examples


def read_example_files(*paths: Path) -> list[Reading]:
    notes: list[str] = []
    examples = [example for path in paths for example in read_examples(path, notes)]
    tell(notes)
    return examples


@click.group()
def labels() -> None:
    """Labelled texts, which train models."""


@labels.command()
@click.argument("files", nargs=-1, required=True, type=PATHS)
@click.option("--extend", is_flag=True, help="Add the classes and types that the ontology lacks.")
@click.option("--replace", is_flag=True, help="Drop the stored examples first.")
def load(files: tuple[Path, ...], extend: bool, replace: bool) -> None:
    """Store examples: JSON Lines, Label Studio, doccano, brat or CoNLL."""
    examples = read_example_files(*files)
    with Client.local() as client:
        reply = client.load_examples(examples, extend, replace)
    tell(reply.notes)
    say(f"Loaded {counted(reply.loaded, 'example')}. The graph has {reply.total:,}.")


@click.command()
@click.option("--recipe", default="", help="The model's parts.  [default: default]")
@click.option("--encoder", default="", help="A Hugging Face name or a folder.  [default: chosen]")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N")
@click.option(
    "--without",
    multiple=True,
    type=click.Choice([part.value for part in Part]),
    help="A part of the model to switch off; may be repeated.",
)
def train(recipe: str, encoder: str, seed: int, without: tuple[str, ...]) -> None:
    """Train a model on the stored examples, and use it unless the active one is better."""
    with Client.local() as client:
        follow(client, client.train(recipe, encoder, seed, without))


@click.group()
def model() -> None:
    """The trained models."""


@model.command("list")
@json_option
def list_models(as_json: bool) -> None:
    """List them, with their F1 on held-out examples."""
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database:
        say_rows(database.read("models/list"), as_json)


@model.command()
@click.argument("name")
def use(name: str) -> None:
    """Make one active, and read the documents again with it."""
    with Client.local() as client:
        follow(client, client.use_model(name))
