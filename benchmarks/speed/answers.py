"""How long each answer takes on a large graph.

The starter reads the real orders once. The graph repeats them, on assets of very unequal size.
"""

import random
import time
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from statistics import median

from benchmarks.answers import EXCAVATORS
from benchmarks.public_data import maintnorm
from benchmarks.scratch import Scratch, scratch, timed
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import result_to_json
from graph_schema.store.database import Row, Transaction
from kg_server.client import Client
from kg_server.readers.documents import read_documents
from kg_server.readers.rows import Options

ORDERS, ASSETS = 200_000, 200
COMMONEST = """
MATCH (e:Entity {kgRole: $role}) WITH e, COUNT { (e)<-[:KIND_OF*0..1]-()<-[:REFERS_TO]-() } AS n
RETURN e.name AS name, n ORDER BY n DESC LIMIT 1"""
BEST_FACT = """
MATCH (h:Entity)-[f]->(:Entity) WHERE f.support > 0
RETURN elementId(f) AS fact ORDER BY f.support DESC LIMIT 1"""
CALLS = (
    "CALL kg.diagnose($item + ' ' + $fault, $scope)",
    "CALL kg.search($item, $scope)",
    "MATCH ()-[f]->() WHERE elementId(f) = $fact CALL kg.explain(f, $scope) YIELD path RETURN path",
    "CALL kg.history($item, $scope)",
    "CALL kg.history($item, {asset: $scope.asset, action: $action})",
    "CALL kg.badActors($scope)",
    "CALL kg.failureModes($scope)",
    "CALL kg.timeBetweenFailures($scope)",
    "CALL kg.timeBetweenFailures({asset: $scope.asset, by: 'item'})",
    "CALL kg.ontology.similar('Component', $scope)",
    "CALL kg.review.next($scope)",
)


def fill(workspace: Scratch, orders: int) -> None:
    texts = {d.text for d in read_documents(EXCAVATORS, Options(), [])} | set(maintnorm())
    with Client.local(workspace) as client:
        readings, rng = list(client.extract(sorted(texts))), random.Random(0)
    weights = [1 / rank for rank in range(1, ASSETS + 1)]
    for start in range(0, orders, 1000):
        chosen = [
            replace(r, id=str(start + i)) for i, r in enumerate(rng.choices(readings, k=1000))
        ]
        columns = [
            {"asset": f"EX-{asset}", "cost": rng.randrange(5000)}
            | {"date": date(2016, 1, 1) + timedelta(rng.randrange(3650))}
            for asset in rng.choices(range(1, ASSETS + 1), weights, k=1000)
        ]
        workspace.database.transact(partial(_write, chosen, columns))
    while workspace.database.read("entities/unindexed"):
        time.sleep(1)


def _write(readings: list[Reading], columns: list[Row], tx: Transaction) -> None:
    rows = [
        {"id": r.id, "text": r.text, "columns": c} for r, c in zip(readings, columns, strict=True)
    ]
    tx.rows("documents/store", documents=rows, source="s", file=None)
    keyed = [result_to_json(replace(r, id=f"1:s:{r.id}")) for r in readings]
    tx.rows("readings/write", readings=keyed, model=tx.row("models/active")["name"], naming=0)


def measure(workspace: Scratch) -> None:
    common = {
        role: workspace.cypher(COMMONEST, role=role)[0] for role in ("item", "fault", "action")
    }
    print(", ".join(f"{row['name']}: {row['n']:,} mentions" for row in common.values()))
    names = {role: row["name"] for role, row in common.items()} | workspace.cypher(BEST_FACT)[0]
    print("Seconds for all, the largest and the smallest asset: median of five (first call)")
    for call in CALLS:
        cells = []
        for asset in (None, "EX-1", f"EX-{ASSETS}"):
            seconds = []
            for _ in range(6):
                start = time.perf_counter()
                workspace.cypher(call, scope={"asset": asset}, **names)
                seconds.append(time.perf_counter() - start)
            cells.append(f"{median(seconds[1:]):.2f} ({seconds[0]:.2f})")
        print(*cells, call, sep=" | ", flush=True)


def main() -> None:
    with scratch() as workspace:
        workspace.kg("starter")
        with timed("Filling the graph", ORDERS):
            fill(workspace, ORDERS)
        time.sleep(50)  # while the runtime warms up
        measure(workspace)
