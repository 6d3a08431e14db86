"""Commands that check, copy and remove what is stored."""

from collections import Counter
from pathlib import Path

import click

from graph_schema.plain.errors import KgError, counted
from kg_server.cli.jobs import follow
from kg_server.cli.terminal import FILE, json_option, overwrite_option, say, say_rows, tell
from kg_server.client import Client
from kg_server.local.workspace import Workspace
from kg_server.sheets import new_file

SHOWN = 20


@click.command()
@click.option("--repair", "mending", is_flag=True, help="Mend what is found.")
@json_option
def check(mending: bool, as_json: bool) -> None:
    """Work out the facts again from the statements, and look for orphans and stuck documents."""
    from graph_schema.store import check as invariant
    from graph_schema.store.schema import check_usable
    from kg_server.local.neo4j_server import open_database

    with open_database(Workspace.current()) as database:
        check_usable(database)
        problems = invariant.check(database)
        rows = [{"problem": str(problem.kind), "name": problem.name} for problem in problems]
        say_rows(rows if as_json else rows[:SHOWN], as_json)
        found = ", ".join(counted(n, kind) for kind, n in Counter(p.kind for p in problems).items())
        if problems and not mending:
            raise KgError(f"Found {found}; mend them with `kg check --repair`.")
        if problems and (left := invariant.repair(database)):
            raise KgError(f'Could not mend the {left[0].kind} "{left[0].name}"; restore a backup.')
        counts, model = database.read("graph/counts")[0], database.read("models/active")[0]["name"]
    whole = f"{counted(counts['documents'], 'document')} and {counted(counts['facts'], 'fact')}"
    tell([f"Mended {found}." if problems else f"All is well with {whole}."])
    if counts["failed"]:
        tell([f"Failed: {counted(counts['failed'], 'document')}, each with its kgError."])
    if counts["pending"]:
        tell([f"Pending: {counted(counts['pending'], 'document')}."])
    if counts["pending"] and model:
        with Client.local() as client:
            if problem := client.status().problem:
                raise KgError(problem)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@overwrite_option
def backup(file: Path, overwrite: bool) -> None:
    """Write the graph, the verdicts and the models to a zip file."""
    from kg_server.backup import back_up
    from kg_server.local.neo4j_server import open_database

    workspace = Workspace.current()
    with open_database(workspace) as database, new_file(file, overwrite) as draft:
        lacking = back_up(database, workspace.models, draft)
        others = database.read("graph/owners")[0]["others"]
    say(f"Wrote {file}.")
    if others:
        tell([f"It leaves out {counted(others, 'node')} of your own, and the edges to them."])
    if lacking:
        raise KgError(f"It lacks {', '.join(lacking)}, which {workspace.models} does not hold.")


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Bring a backup into a workspace that is up and empty."""
    from graph_schema.store.assets import refresh_assets
    from kg_server import backup
    from kg_server.local.neo4j_server import open_database

    workspace = Workspace.current()
    with open_database(workspace) as database, Client.local() as client:
        backup.restore(database, workspace.models, file)
        refresh_assets(database)
        say(f"Restored {counted(database.read('graph/counts')[0]['documents'], 'document')}.")
        if model := database.read("models/active")[0]["name"]:
            follow(client, client.use_model(model))


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask.")
def uninstall(yes: bool) -> None:
    """Remove what kegi made in the database and the workspace. Your own nodes and files stay."""
    from kg_server.local import uninstall as removal
    from kg_server.local.neo4j_server import open_database
    from kg_server.local.workspace import cache_folder

    workspace = Workspace.current()
    with open_database(workspace) as database:
        nodes, counts = database.read("graph/owners")[0], database.read("graph/counts")[0]
        tell(
            [
                f"This deletes kegi's {counted(nodes['own'], 'node')} at {database.server.uri}, "
                f"among them {counted(counts['documents'], 'document')} and their verdicts, with "
                f"all edges to them, and the models in {workspace.home}. `kg backup` keeps a copy.",
                f"Not deleted: {counted(nodes['others'], 'node')} of your own.",
            ]
        )
        if not yes:
            click.confirm("Go on?", abort=True, err=True)
        removal.uninstall(workspace, database)
    say(f"Removed. The downloads that workspaces share are in {cache_folder()}.")
