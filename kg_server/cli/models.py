"""Commands for examples and models."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from graph_schema.plain.errors import KgError, counted, near_match
from graph_schema.plain.parts import Part
from graph_schema.plain.reading import Reading
from kg_server.cli.cluster import ray_option, reading_client
from kg_server.cli.jobs import follow
from kg_server.cli.load_options import PATHS
from kg_server.cli.terminal import FILE, json_option, overwrite_option, say, say_rows, tell
from kg_server.client import Client
from kg_server.local.workspace import Workspace
from kg_server.model_archive import INCOMING, pack, unpack
from kg_server.readers.examples import read_examples
from kg_server.sheets import new_file

_PART = click.Choice([part.value for part in Part])
_encoder_option = click.option(
    "--encoder", default="", help="A Hugging Face name or a folder.  [default: chosen]"
)
_seed_option = click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N")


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
@_encoder_option
@_seed_option
@click.option(
    "--without",
    multiple=True,
    type=_PART,
    help="A part of the model to switch off; may be repeated.",
)
@click.option("--with", "adding", multiple=True, type=_PART, help="One to switch on.")
def train(
    recipe: str, encoder: str, seed: int, without: tuple[str, ...], adding: tuple[str, ...]
) -> None:
    """Train a model on the stored examples, and use it unless the active one is better."""
    with Client.local() as client:
        follow(client, client.train(recipe, encoder, seed, without, adding))


@click.group()
def model() -> None:
    """The trained models."""


@model.command("list")
@json_option
def list_models(as_json: bool) -> None:
    """List them, with their F1 on held-out examples."""
    say_rows(_read("models/list"), as_json)


@model.command()
@click.argument("name")
@ray_option
def use(name: str, ray: str | None) -> None:
    """Make one active, and read the documents again with it."""
    with reading_client(ray) as client:
        follow(client, client.use_model(name))


@model.command()
@ray_option
def back(ray: str | None) -> None:
    """Go back to the one that was active before."""
    name = _read("models/active")[0]["previous"]
    if not name:
        raise KgError("No other model has been active; see `kg model list`.")
    with reading_client(ray) as client:
        follow(client, client.use_model(name))


@model.command()
@_encoder_option
@_seed_option
def distill(encoder: str, seed: int) -> None:
    """Train a small, quick model on the active one's reading of the documents."""
    with Client.local() as client:
        follow(client, client.distill(encoder, seed))


@model.command("export")
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@overwrite_option
def export_model(name: str, file: Path, overwrite: bool) -> None:
    """Write one as a zip file, with its ontology and terms."""
    rows = {row["name"]: row for row in _read("models/list")}
    if name not in rows:
        raise KgError(f'There is no model "{name}"{near_match(name, rows)}; see `kg model list`.')
    with new_file(file, overwrite) as draft:
        pack(Workspace.current().models / name, rows[name], draft)
    say(f"Wrote {name} to {file}.")


@model.command("import")
@click.argument("file", type=FILE)
def import_model(file: Path) -> None:
    """Add an exported model, and use it unless the active one is better."""
    with Client.local() as client:
        incoming = Workspace.current().models / INCOMING
        incoming.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=incoming) as folder:
            unpack(file, Path(folder))
            follow(client, client.import_model(Path(folder).name))


def _read(query: str) -> list[dict[str, Any]]:
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database:
        return database.read(query)
