"""The option that spreads reading over a Ray cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from graph_schema.plain.errors import counted
from kg_server.cli.terminal import tell
from kg_server.client import Client

ray_option = click.option(
    "--ray", metavar="ADDRESS", help="Have the Ray cluster at HOST:PORT do the reading."
)


@contextmanager
def reading_client(ray: str | None) -> Iterator[Client]:
    with Client.local() as client:
        if ray is None:
            yield client
            return
        with client.cluster(ray) as state:
            yield client
        note = f"Ray read {counted(state.documents, 'document')}."
        if state.problem:
            note += f" Then it failed ({state.problem}), and this machine read the rest."
        tell([note])
