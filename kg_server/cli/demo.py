"""`kg demo` and `kg starter`: from nothing to a graph."""

from pathlib import Path

import click

from graph_schema.ontology_change import STARTER
from graph_schema.plain.document import SAMPLE_SOURCE
from graph_schema.plain.errors import NotReadyError
from kg_server.cli.documents import load_files, source_option, update_option
from kg_server.cli.jobs import follow
from kg_server.cli.load_options import PATHS, fail_for, read_files, table_options
from kg_server.cli.servers import say_addresses
from kg_server.cli.terminal import progress_bar, say, say_rows
from kg_server.client import Client
from kg_server.local.workspace import Workspace
from kg_server.readers.rows import Options

SAMPLES = Path(__file__).resolve().parents[1] / "starter" / "reports.csv"


@click.command()
def starter() -> None:
    """Load the maintenance ontology and examples, with a model that each machine trains once."""
    with Client.local() as client:
        follow(client, client.install_starter())


@click.command()
@click.argument("files", nargs=-1, type=PATHS)
@table_options
@source_option
@update_option
def demo(files: tuple[Path, ...], options: Options, source: str, update: bool) -> None:
    """Start everything, install the starter, and build a graph of your files or of samples."""
    from kg_server.local.lifecycle import start
    from kg_server.local.neo4j_server import open_database

    own, problems = read_files(files, options)
    workspace = Workspace.current()
    with progress_bar() as progress:
        start(workspace, {}, progress)
    with Client.local(workspace) as client, open_database(workspace) as database:
        counts = database.read("graph/counts")[0]
        if not client.status().model:
            if database.read("graph/own_teaching", starter=STARTER)[0]["own"]:
                raise NotReadyError(
                    "This workspace has an ontology or examples of its own, and no model; run "
                    "`kg train`, or `kg starter` to add the starter to them."
                )
            follow(client, client.install_starter())
        if own:
            load_files(client, own, source, update)
        elif counts["documents"] > counts["samples"]:
            say("This graph has your own documents, so the samples stay out.")
        else:
            samples, _ = read_files((SAMPLES,), Options())
            load_files(client, samples, SAMPLE_SOURCE, update=True)
        say("")
        say_rows(database.read("graph/top_facts", most=8))
    say("")
    say_addresses()
    fail_for(problems)
