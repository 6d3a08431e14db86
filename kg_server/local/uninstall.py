"""Taking kegi out of a database and a workspace. The user may have put files and nodes in both."""

import shutil
from contextlib import suppress
from pathlib import Path

from graph_schema.store.database import Database
from graph_schema.store.schema import remove_all
from kg_server.local.lifecycle import stop
from kg_server.local.neo4j_server import PASSWORD, external_server
from kg_server.local.workspace import Workspace

_MADE = ["ports.json", "secrets/token", "secrets/runtime.properties", "run/jobs.json"]
_MADE += ["run/*.lock", "logs/runtime*.log", "logs/neo4j*.log", "models/incoming"]
_SERVER = ("conf", "data", "logs", "plugins/kegi.jar", "plugins/apoc-co*.jar")
_FOLDERS = ["neo4j/plugins", "neo4j/import", "neo4j/run", "neo4j"]
_FOLDERS += ["models", "run", "logs", "secrets"]


def uninstall(workspace: Workspace, database: Database) -> None:
    """The workspace's own Neo4j stays if it has nodes of the user's."""
    workspace.runtime.stop()
    models = {row["name"] for row in database.read("models/list")}
    remove_all(database)
    patterns = list(_MADE)
    if not external_server() and not database.read("graph/owners")[0]["others"]:
        patterns += [f"secrets/{PASSWORD}", *(f"neo4j/{part}" for part in _SERVER)]
    stop(workspace)
    made = [path for pattern in patterns for path in workspace.home.glob(pattern)]
    for path in made + [path for path in workspace.models.glob("*") if path.name in models]:
        (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    for name in (*_FOLDERS, ""):
        with suppress(OSError):  # it is not empty
            (workspace.home / name).rmdir()
