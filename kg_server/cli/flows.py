"""Running a procedure's flow from a command."""

from collections.abc import Callable
from typing import Any

import click

from kg_server.client import Client
from kg_server.local.workspace import Workspace

Row = dict[str, Any]


def flow(name: str, /, **given: object) -> list[Row]:
    from graph_schema.store.flows import run_flow
    from kg_server.local.neo4j_server import open_database

    def ask(method: str, request: Row) -> Row:
        with Client.local() as client:
            return client.ask(method, request)

    with open_database(Workspace.current()) as database:
        return run_flow(database, ask, name, **given)


def scope_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, metavar, text in (
        ("to", "DATE", "The last day, month or year."),
        ("from", "DATE", "The first day, month or year, as in 2026-03-18."),
        ("asset", "TAG", "An asset, with those below it."),
    ):
        command = click.option(f"--{name}", metavar=metavar, help=text)(command)
    return command


limit_option = click.option("--limit", type=click.IntRange(1), metavar="N", help="How many rows.")
