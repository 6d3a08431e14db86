"""`kg entity`."""

import click

from kg_server.cli.jobs import follow
from kg_server.cli.terminal import json_option, say_rows
from kg_server.client import Client
from kg_server.local.workspace import Workspace


@click.group()
def entity() -> None:
    """Say which names are one thing, and which are not."""


@entity.command()
@json_option
def similar(as_json: bool) -> None:
    """Propose merges: names that are a slip away from a known or commoner one."""
    from kg_server.local.neo4j_server import open_database
    from kg_server.suggestions import unknown_names

    with open_database(Workspace.current()) as database:
        names = unknown_names(database, 5000)
    rows = [
        {"name": n.name, "similar": n.similar, "class": n.class_name, "documents": n.documents}
        for n in names
        if n.similar
    ]
    say_rows(rows, as_json)


@entity.command()
@click.argument("name")
@click.argument("into")
def merge(name: str, into: str) -> None:
    """Make the entity NAME the entity INTO, now and in every later reading."""
    with Client.local() as client:
        follow(client, client.merge_entities(name, into))


@entity.command()
@click.argument("spelling")
def split(spelling: str) -> None:
    """Give the mentions that are written as SPELLING an entity of their own."""
    with Client.local() as client:
        follow(client, client.split_entity(spelling))


@entity.command("list")
@json_option
def list_rulings(as_json: bool) -> None:
    """List the merges and splits."""
    from graph_schema.store.entities import read_rulings
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database:
        rulings = read_rulings(database)[1]
    rows = [
        {"id": number, "action": r.action, "subject": r.subject, "target": r.target.key}
        for number, r in rulings.items()
    ]
    say_rows(rows, as_json)


@entity.command()
@click.argument("number", metavar="ID")
def undo(number: str) -> None:
    """Take back a merge or a split."""
    with Client.local() as client:
        follow(client, client.undo_ruling(number))
