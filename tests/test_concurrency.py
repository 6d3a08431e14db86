"""Many callers at once, and one bad document among good ones."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event
from types import SimpleNamespace

import pytest
from conftest import TEXTS

from graph_schema.plain.document import Document
from graph_schema.plain.errors import BusyError
from graph_schema.plain.names import digest
from graph_schema.store.check import check
from kg_server.api.grpc_server import THREADS
from kg_server.runtime.batcher import MOST_WAITING, Batcher
from kg_server.runtime.jobs import MOST_WAITING as MOST_JOBS
from kg_server.runtime.jobs import Jobs, Outcome

HUBS = ("agitator shaft bent", "泵P-302轴承过热")
SUPPORT = "MATCH (:Entity {name: $head})-[f:partOf]->(:Entity {name: $tail}) RETURN f.support"


def test_eight_clients_on_the_same_ids_and_hubs_get_exact_sums(quick):
    def client(number):
        rng = random.Random(number)
        for _ in range(8):
            rows = [{"id": str(n), "text": rng.choice(HUBS)} for n in rng.sample(range(30), 10)]
            if number % 2:
                quick.client.load([Document(**row) for row in rows], update=True)
                quick.client.forget([rows[0]["id"]])
            else:
                quick.cypher("CALL kg.ingest($rows)", rows=rows)
                quick.cypher("CALL kg.forget($ids)", ids=[rows[0]["id"]])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(client, range(8)))
    quick.settle()
    texts = quick.values("MATCH (d:Document {kgState: 'done'}) RETURN d.text")
    assert len(texts) > 20
    assert quick.values(SUPPORT, head="shaft", tail="agitator") == [texts.count(HUBS[0])]
    assert quick.values(SUPPORT, head="bearing", tail="pump") == [texts.count(HUBS[1])]
    assert check(quick.database) == []


def test_a_writer_that_waits_does_not_deadlock_with_one_that_writes_twice(bare):
    blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
    with ThreadPoolExecutor(1) as pool, bare.database.locked() as tx:
        waiter = pool.submit(bare.cypher, "CALL kg.forget(['a'])")
        while not bare.cypher(blocked):
            assert not waiter.done()
            time.sleep(0.05)
        tx.rows("documents/forget", ids=["a"], source="default")
    assert waiter.result() == [{"documents": 0, "missing": ["a"]}]


def test_a_deadlock_with_the_callers_own_lock_is_retried(quick):
    quick.cypher("CREATE (:Counter {n: 0})")
    steps = ["MATCH (c:Counter) SET c.n = c.n + 1", "CALL kg.ingest([{id: $id, text: $text}])"]
    both, tries = Barrier(2), []

    def work(tx, key, order):
        tries.append(key)
        for at, query in enumerate(order):
            if at and tries.count(key) == 1:
                both.wait(60)
            tx.run(query, id=key, text=HUBS[0]).consume()

    def client(key, order):
        with quick.database.session() as session:
            session.execute_write(work, key, order)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(client, "ab", [steps, steps[::-1]]))
    assert len(tries) > 2
    assert quick.values("MATCH (c:Counter) WITH c, c.n AS n DELETE c RETURN n") == [2]
    assert quick.values(SUPPORT, head="shaft", tail="agitator") == [2]


def test_texts_are_read_while_a_model_trains(quick):
    job = quick.client.train("mf-gcn")
    while not job.stage.startswith("Epoch"):
        time.sleep(0.1)
        job = quick.client.jobs()[-1]
        assert job.state in ("queued", "running")
    readings = list(quick.client.extract(f"{text} now" for text in TEXTS[:50]))
    assert quick.client.status().job == job.id and any(r.statements for r in readings)
    assert "cancelled" in quick.kg("jobs", "cancel", job.id)


def test_a_call_too_many_is_refused(quick):
    job = quick.client.train("mf-gcn")

    def wait(_):
        try:
            return quick.client.ask("WaitJob", {"id": job.id, "seconds": 3})["state"]
        except BusyError:
            return "refused"

    with ThreadPoolExecutor(THREADS + 8) as pool:
        states = list(pool.map(wait, range(THREADS + 8)))
    quick.client.cancel(job)
    assert 0 < states.count("refused") < THREADS


def test_too_much_waiting_text_is_refused_and_a_short_one_gets_in():
    inside, go_on, batcher = Event(), Event(), Batcher()

    def featurise(texts):
        if len(texts[0]) == MOST_WAITING:
            inside.set()
            go_on.wait(60)
        raise ValueError("admitted")

    def read(length):
        batcher.read_all(SimpleNamespace(featurise=featurise), ["x" * length], lambda: True)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(read, MOST_WAITING)
        inside.wait(60)
        with pytest.raises(BusyError):
            read(20_000)
        with pytest.raises(ValueError, match="admitted"):
            read(50)
        go_on.set()
    with pytest.raises(ValueError, match="admitted"):
        read(20_000)


def test_the_queue_of_jobs_is_bounded_and_one_that_waits_is_cancelled_at_once(tmp_path):
    go_on, ran, jobs = Event(), [], Jobs(tmp_path / "jobs.json")
    started = [
        jobs.start("train", lambda _, n=n: go_on.wait(60) and (ran.append(n) or Outcome("")))
        for n in range(MOST_JOBS)
    ]
    with pytest.raises(BusyError):
        jobs.start("train", print)
    assert jobs.cancel(started[1].id).state == "cancelled"
    go_on.set()
    assert jobs.get(started[-1].id).wait(20).state == "done"
    assert ran == [n for n in range(MOST_JOBS) if n != 1]


@pytest.mark.parametrize(
    "spoil",
    [
        "SET d.text = 5",
        "REMOVE d.text",
        "CREATE (:Verdict {kgId: 'x', headStart: 'no number', textHash: $hash})-[:ON]->(d)",
    ],
)
def test_one_bad_document_fails_with_its_reason_and_the_rest_go_on(quick, spoil):
    rows = [{"id": n, "text": text} for n, text in enumerate(TEXTS[:40])]
    quick.cypher(
        "CALL kg.ingest($rows, {wait: false}) YIELD documents "
        f"MATCH (d:Document {{id: '7'}}) {spoil}",
        rows=rows,
        hash=digest(TEXTS[7]),
    )
    quick.settle()
    [[key, reason]] = quick.values(
        "MATCH (d:Document) WHERE d.kgState <> 'done' RETURN [d.id, d.kgError]"
    )
    assert key == "7" and reason.startswith("The model could not read it")
    assert "Failed: 1 document" in quick.kg("check")
