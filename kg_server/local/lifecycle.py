"""Starting and stopping a workspace's servers."""

import os
import shutil
import sys
from collections.abc import Mapping

from graph_schema.plain.errors import KgError
from graph_schema.plain.progress import Progress
from graph_schema.store.database import HaltedError
from kg_server.client import Client
from kg_server.local.neo4j_server import external_server, neo4j_answers, neo4j_problem, start_neo4j
from kg_server.local.workspace import Workspace

LEAST_ROOM = 20_000_000  # bytes, without which the servers cannot start


def start(workspace: Workspace, ports: Mapping[str, int | None], progress: Progress) -> None:
    """Start what is not running, and wait until it answers. A port of None is chosen."""
    with workspace.lock("lifecycle"):
        own_neo4j = not external_server()
        for name, port in ports.items():
            server = workspace.runtime if name in ("grpc", "http") else workspace.neo4j
            if port and server.find() and port != workspace.ports()[name]:
                raise KgError(
                    f"The workspace is up with another --{name}-port; run `kg down` first."
                )
        runtime_ports = {name: ports.get(name) for name in ("grpc", "http")}
        if shutil.disk_usage(workspace.home).free < LEAST_ROOM:
            raise KgError(f"The disk of {workspace.home} is full; make room, and try again.")
        if own_neo4j and isinstance(neo4j_problem(workspace), HaltedError):
            workspace.neo4j.stop()
        if not workspace.runtime.find():
            workspace.claim_ports(runtime_ports)
        if own_neo4j and not workspace.neo4j.find():
            # A runtime that outlived its Neo4j may know an old port.
            workspace.runtime.stop()
            start_neo4j(
                workspace, {name: ports.get(name) for name in ("bolt", "browser")}, progress
            )
        if not workspace.runtime.find():
            # -P keeps the current folder's files from standing in for modules.
            command = [sys.executable, "-P", "-m", "kg_server.cli.main", "serve"]
            workspace.runtime.start(command, os.environ | {"KG_HOME": str(workspace.home)})
        if own_neo4j:
            workspace.neo4j.wait_until(lambda: neo4j_answers(workspace), "Neo4j")
            workspace.torn.unlink(missing_ok=True)
        if not _runtime_answers(workspace):
            progress("Starting the runtime", 0)
            workspace.runtime.wait_until(lambda: _runtime_answers(workspace), "The runtime")


def stop(workspace: Workspace) -> bool:
    """False if nothing was running."""
    with workspace.lock("lifecycle"):
        stopped = any([workspace.runtime.stop(), workspace.neo4j.stop()])
        workspace.release_ports()
        return stopped


def _runtime_answers(workspace: Workspace) -> bool:
    try:
        with Client.local(workspace) as client:
            client.status()
    except KgError:
        return False
    return True
