"""Commands for examples and models."""

from pathlib import Path

import click

from graph_schema.plain.errors import counted
from graph_schema.plain.reading import Reading
from kg_server.cli.jobs import follow
from kg_server.cli.load_options import PATHS
from kg_server.cli.terminal import json_option, progress_bar, say, say_json, say_rows, tell
from kg_server.client import Client
from kg_server.local.workspace import Workspace
from kg_server.readers.examples import read_examples
from model_runtime.scoring import score


def _read(*paths: Path) -> list[Reading]:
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
    examples = _read(*files)
    with Client.local() as client:
        reply = client.load_examples(examples, extend, replace)
    tell(reply.notes)
    say(f"Loaded {counted(reply.loaded, 'example')}. The graph has {reply.total:,}.")


@click.command()
@click.option("--recipe", default="", help="The model's parts.  [default: default]")
@click.option("--encoder", default="", help="A Hugging Face name or a folder.  [default: chosen]")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N")
def train(recipe: str, encoder: str, seed: int) -> None:
    """Train a model on the stored examples, and use it unless the active one is better."""
    with Client.local() as client:
        follow(client, client.train(recipe, encoder, seed))


@click.command()
@click.argument("file", type=PATHS)
@json_option
def evaluate(file: Path, as_json: bool) -> None:
    """Score the active model on the examples in a file."""
    examples, readings = _read(file), []
    with Client.local() as client, progress_bar() as progress:
        for reading in client.extract(example.text for example in examples):
            readings.append(reading)
            progress("Reading the examples", len(readings) / len(examples))
    scores = score(examples, readings).to_json()
    if as_json:
        say_json(scores)
        return
    say_rows(
        [
            {"": name, **{k: f"{v:.1%}" if isinstance(v, float) else v for k, v in row.items()}}
            for name, row in scores.items()
        ]
    )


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
