"""The runtime's process, from start to stop."""

import logging
import os
import signal
from collections.abc import Callable, Mapping
from threading import Event

from graph_schema.plain.errors import KgError
from graph_schema.store.schema import prepare
from kg_server.api.grpc_server import Remote, start_grpc
from kg_server.api.http_server import start_http
from kg_server.local.neo4j_server import external_server, neo4j_answers, open_database
from kg_server.local.workspace import LOOPBACK, Workspace
from kg_server.runtime.browser import browser_pages
from kg_server.runtime.jobs import Jobs
from kg_server.runtime.logs import start_log
from kg_server.runtime.models import Models
from kg_server.runtime.opinions import Opinions
from kg_server.runtime.service import Service
from model_runtime.hardware import Hardware

log = logging.getLogger(__name__)


def serve(
    workspace: Workspace,
    wanted: Mapping[str, int | None],
    remote: Remote | None,
    ready: Callable[[], None],
) -> None:
    """Run until the process is interrupted or told to end."""
    running = workspace.runtime.find()
    if running and running.pid != os.getpid():
        raise KgError("This workspace's runtime is already running; stop it with `kg down`.")
    workspace.claim_ports(wanted)
    workspace.runtime.note(os.getpid())
    start_log()
    os.umask(0o077)  # models and logs hold the user's words
    if not external_server() and workspace.neo4j.find():
        workspace.neo4j.wait_until(lambda: neo4j_answers(workspace), "Neo4j")
    with open_database(workspace) as database:
        prepare(database)
        models = Models(database, workspace.models, Hardware.detect())
        models.resume()
        jobs = Jobs(workspace.jobs)
        service = Service(database, models, jobs, Opinions(workspace.home / "pipelines"))
        token = workspace.secret("token")
        # Another workspace may have taken a port while the model loaded.
        ports = workspace.claim_ports(wanted)
        start_http(
            service, LOOPBACK, ports["http"], token, browser_pages(database, workspace.pages)
        )
        workspace.publish_runtime(ports["http"])
        server = start_grpc(service, f"{LOOPBACK}:{ports['grpc']}", token, remote)

        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        log.info("Serving on %s", models.hardware)
        ready()
        while not stop.wait(1):
            pass
        server.stop(grace=2).wait()
        service.stop()
        log.info("Stopped")
