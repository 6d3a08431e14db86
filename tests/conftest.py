"""Real workspaces: `bare` never has a model, `trained` trains one, and `quick` has a tiny one."""

import json
import os
import secrets
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.error import HTTPError

import pytest
from hypothesis import settings

import model_runtime  # noqa: F401  (it sets up torch's threads)
from benchmarks.snapshot import snapshot
from graph_schema.store.documents import forget_documents
from kg_server.client import Client
from kg_server.local.neo4j_server import open_database
from kg_server.local.workspace import Workspace
from model_runtime.pretrained import MULTILINGUAL, EncoderChoice, fetch_transformer

DATA = Path(__file__).parent / "data"
STORED = DATA / "format-1.zip"

TEXTS = [json.loads(line)["text"] for line in (DATA / "examples.jsonl").read_bytes().splitlines()]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests run in order in one process, and all files that need `trained` share one."""
    training = {item.path for item in items if "trained_site" in item.fixturenames}
    for item in items:
        group = "trained" if item.path in training else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


class Site:
    """A workspace, with the ways that users reach it."""

    def __init__(self, home):
        self.workspace = Workspace(home)
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J_")}
        self.env["KG_HOME"] = str(home)
        # Java's optimising compiler would take a core from servers that live for minutes.
        self.env["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
        # Tests empty and refill the graph, and Neo4j would spend seconds on new plans each time.
        self.env["KG_NEO4J_SETTINGS"] = "dbms.cypher.min_replan_interval=3h"
        self.env["RAY_AUTH_TOKEN"] = secrets.token_hex()
        self.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def kg(self, *arguments, fails=False, env=None, typed=""):
        """The command's output. If it `fails`, its one sentence."""
        command = [sys.executable, "-m", "kg_server.cli.main", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env | (env or {}), input=typed, capture_output=True, text=True
        )
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr.splitlines()[-1] if fails else done.stderr + done.stdout

    def up(self):
        self.greeting = self.kg("up")
        self.database = open_database(self.workspace)
        self.client = Client.local(self.workspace)

    def down(self):
        self.kg("down")

    def cypher(self, query, /, **parameters):
        with self.database.session() as session:
            return [record.data() for record in session.run(query, parameters)]

    def values(self, query, /, **parameters):
        return [next(iter(row.values())) for row in self.cypher(query, **parameters)]

    def post(self, method, body, token=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.workspace.ports()['http']}/kg.v1.Runtime/{method}",
            json.dumps(body).encode(),
            {"Authorization": f"Bearer {token or self.workspace.secret('token')}"},
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request
            ) as reply:
                return reply.status, json.load(reply)
        except HTTPError as error:
            return error.code, json.load(error)

    def settle(self):
        deadline = time.monotonic() + 120
        while self.database.read("documents/count_pending")[0]["pending"]:
            assert time.monotonic() < deadline, "documents stay pending"
            time.sleep(0.1)

    def forget_all(self):
        query = (
            "MATCH (d:Document) WHERE d.kgId IS NOT NULL RETURN d.source AS s, collect(d.id) AS i"
        )
        for row in self.cypher(query):
            forget_documents(self.database, row["i"], row["s"])

    def snapshot(self):
        return snapshot(self.database)


def running(home, **env):
    site = Site(home)
    site.env |= env
    try:
        site.up()
        yield site
    finally:
        site.down()


@pytest.fixture(scope="session")
def bare_site(tmp_path_factory):
    yield from running(tmp_path_factory.mktemp("bare"))


@pytest.fixture(scope="session")
def second_site(tmp_path_factory):
    yield from running(tmp_path_factory.mktemp("with space 库"))


@pytest.fixture(scope="module")
def spare_site(tmp_path_factory):
    """For tests that leave models of their own."""
    yield from running(tmp_path_factory.mktemp("spare"))


@pytest.fixture(scope="session")
def trained_site(second_site):
    second_site.kg("ontology", "load", DATA / "ontology.ttl")
    second_site.kg("labels", "load", DATA / "examples.jsonl")
    second_site.training = second_site.kg("train")
    return second_site


@pytest.fixture(scope="session")
def quick_site(tmp_path_factory):
    fetch_transformer(EncoderChoice(MULTILINGUAL))  # so that its runtime needs no network
    for site in running(tmp_path_factory.mktemp("quick"), KG_HEAP="1g"):
        site.kg("restore", STORED)
        yield site


@pytest.fixture
def quick(quick_site):
    quick_site.forget_all()
    return quick_site


@pytest.fixture
def bare(bare_site):
    bare_site.cypher("MATCH (n) WHERE NOT n:KgGraph DETACH DELETE n")
    return bare_site


@pytest.fixture
def trained(trained_site):
    trained_site.forget_all()
    trained_site.cypher("MATCH (w:WorkOrder) DETACH DELETE w")
    return trained_site


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def modes(trained):
    """The trained site with a few failure modes, as the starter has."""
    terms = "terms: {FailureMode: {Noise: [noisy], Heat: [too hot], Damage: [wear]}}"
    trained.client.load_ontology([("modes.yaml", terms)])
    yield trained
    trained.client.load_ontology([("modes.yaml", "classes: {Fault: }")])
