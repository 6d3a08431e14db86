"""Killed processes and full disks."""

import json
import random
import resource
import subprocess
import sys
import time

import pytest
from conftest import TEXTS

from benchmarks.faults.killing import VICTIMS, load_with_kills, write_orders
from graph_schema.plain.drafts import DRAFT
from graph_schema.store.check import check

UNLIMITED = resource.RLIM_INFINITY
TRAIN = ("train", "--recipe", "bigru-attention")


@pytest.fixture(scope="module")
def orders(quick_site, tmp_path_factory):
    """A file, and the graph that an undisturbed load of it gives."""
    rng, short = random.Random(0), [text for text in TEXTS if len(text) < 40]
    texts = [f"{rng.choice(short)} {rng.choice(short)}" for _ in range(6000)]
    file = write_orders(tmp_path_factory.mktemp("orders") / "orders.jsonl", texts)
    quick_site.forget_all()
    quick_site.kg("load", file)
    yield file, quick_site.snapshot()
    quick_site.forget_all()


def fill_disk(process, room):
    """From here on its files cannot grow past `room` bytes, as on a disk that is full."""
    process.rlimit(resource.RLIMIT_FSIZE, (room, UNLIMITED))


def test_a_load_outlives_kills_of_the_client_the_runtime_and_neo4j(orders, quick):
    kills = list(load_with_kills(quick.workspace, quick.up, orders[0], 3, seed=1))
    assert {kill.victim for kill in kills} == set(VICTIMS)
    assert all(kill.acknowledged and not kill.lost and kill.done < 6000 for kill in kills)
    assert check(quick.database) == []
    assert quick.snapshot() == orders[1]


def test_a_load_outlives_a_full_disk(orders, quick):
    logs = quick.workspace.neo4j_home / "data" / "transactions" / "neo4j"
    latest = max(logs.glob("neostore.transaction.db.*"), key=lambda path: path.stat().st_mtime)
    fill_disk(quick.workspace.neo4j.find(), latest.stat().st_size + 3_000_000)
    try:
        assert "disk is full; make room" in quick.kg("load", orders[0], fails=True)
    finally:
        quick.up()
    assert check(quick.database) == []
    said = quick.kg("load", orders[0])
    assert "6,000 new" not in said and "0 changed" in said
    assert quick.snapshot() == orders[1]


def test_a_model_that_finds_no_room_is_not_kept(quick):
    runtime, before = quick.workspace.runtime.find(), sorted(quick.workspace.models.iterdir())
    fill_disk(runtime, 200_000)
    try:
        assert "disk is full; make room" in quick.kg(*TRAIN, fails=True)
    finally:
        fill_disk(runtime, UNLIMITED)
    assert sorted(quick.workspace.models.iterdir()) == before
    assert quick.client.status().model == "model-1"


@pytest.mark.parametrize("victim", VICTIMS)
def test_training_that_is_killed_leaves_the_active_model_and_says_so(quick, victim):
    reading = list(quick.client.extract(TEXTS[:1]))
    command = [sys.executable, "-m", "kg_server.cli.main", "train", "--recipe", "mf-gcn"]
    with subprocess.Popen(command, env=quick.env, stderr=subprocess.PIPE, text=True) as client:
        assert any(line.startswith("Epoch") for line in client.stderr)
        time.sleep(random.Random(victim).uniform(0, 1))
        job = quick.client.status().job
        (quick.workspace.models / f"{DRAFT}cut").mkdir(exist_ok=True)
        (client if victim == "client" else getattr(quick.workspace, victim).find()).kill()
        quick.up()
    if victim == "client":
        assert quick.values("CALL kg.jobs.cancel($job) YIELD state", job=job) == ["cancelled"]
        (quick.workspace.models / f"{DRAFT}cut").rmdir()
    else:
        last = json.loads(quick.kg("jobs", "list", "--json").splitlines()[-1])
        assert (last["job"], last["state"]) == (job, "failed")
        assert "The runtime stopped before the job ended" in last["message"]
    assert not list(quick.workspace.models.glob(f"{DRAFT}*"))
    assert list(quick.client.extract(TEXTS[:1])) == reading


def test_a_gentle_stop_finishes_the_documents_in_hand(orders, quick):
    rows = list(map(json.loads, orders[0].read_text().splitlines()))
    quick.cypher("CALL kg.ingest($rows, {wait: false})", rows=rows)
    while not quick.values("MATCH (d:Document {kgState: 'done'}) RETURN count(d)")[0]:
        time.sleep(0.05)
    assert json.loads(quick.kg("status", "--json"))["rate"] > 0
    quick.workspace.runtime.stop()
    try:
        assert quick.workspace.runtime.log.read_text().endswith("INFO Stopped\n")
        assert quick.values("MATCH (d:Document) RETURN count(d.kgAttempts)") == [0]
    finally:
        quick.up()
