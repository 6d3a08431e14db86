"""`kg query`."""

import click

from kg_server.cli.terminal import json_option, say_rows
from kg_server.local.workspace import Workspace


@click.command()
@click.argument("cypher")
@json_option
def query(cypher: str, as_json: bool) -> None:
    """Run a Cypher query, and print its rows."""
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database, database.session() as session:
        # The rows come first, so that nothing is printed of a query that then fails to commit.
        rows = [record.data() for record in session.run(cypher)]
    say_rows(rows, as_json)
