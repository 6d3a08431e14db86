"""Writing alone, against neo4j-graphrag's `Neo4jWriter` on the same nodes and edges."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.runs import KEPT
from benchmarks.scratch import Scratch, scratch
from benchmarks.speed.timing import rates, rounds
from benchmarks.speed.workloads import ENGLISH, made_orders
from graph_schema.ontology_change import UNNAMED
from graph_schema.plain.document import Document
from graph_schema.plain.grouping import fill
from graph_schema.plain.names import digest
from graph_schema.plain.reading import Reading
from graph_schema.store.documents import Origin, store_documents, write_readings
from graph_schema.store.ontology import write_ontology
from kg_server.runtime.worker import GROUPS
from model_runtime.model import Model

# What our write made of these documents, less its own tallies and the ontology.
_WRITTEN = """
MATCH (d:Document) WHERE d.id IN $ids AND d.kgId IS NOT NULL
OPTIONAL MATCH (d)-[:HAS_MENTION]->(m)-[:REFERS_TO]->(e)
UNWIND [d, m, e] + [(e)-[:KIND_OF]->(kind) | kind] AS node
WITH DISTINCT node WHERE node IS NOT NULL
RETURN elementId(node) AS id, labels(node)[0] AS label,
  apoc.map.removeKeys(properties(node), ['kgId', 'kgMeaning', 'kgDay']) AS properties,
  [(node)-[r]->(end) | {start_node_id: elementId(node), end_node_id: elementId(end),
                        type: type(r), properties: properties(r)}] AS edges
"""


@contextmanager
def writer(model: Model) -> Iterator[Scratch]:
    """A workspace whose graph knows the model, and whose runtime has none to read with."""
    with scratch() as workspace:
        database = workspace.database
        database.transact(lambda tx: write_ontology(tx, [(UNNAMED, model.knowledge.ontology)]))
        database.write("models/add", model={"name": "model"})
        database.write("models/activate", name="model")
        yield workspace


def write(workspace: Scratch, model: Model, texts: Sequence[str]) -> float:
    """Seconds to store the documents and their readings."""
    readings, start = model.read(texts), time.perf_counter()
    for group in fill(readings, lambda _: 1, GROUPS[0]):
        documents = [Document(digest(reading.text), reading.text) for reading in group]
        keys = store_documents(workspace.database, documents, Origin("orders")).pending
        keyed: list[Reading] = [replace(r, id=key) for r, key in zip(group, keys, strict=True)]
        write_readings(workspace.database, keyed, "model")
    return time.perf_counter() - start


def _peer_python() -> Path:
    """It pins other versions than we do."""
    python = KEPT / "graphrag" / "bin" / "python"
    if not python.exists():
        subprocess.check_call([sys.executable, "-m", "venv", python.parents[1]])
    subprocess.check_call([python, "-m", "pip", "install", "--quiet", "neo4j-graphrag"])
    return python


def against_graphrag() -> None:
    model, python = ENGLISH.model(0), _peer_python()
    with writer(model) as ours, scratch() as theirs:

        def peer(texts: Sequence[str]) -> float:
            nodes = ours.cypher(_WRITTEN, ids=list(map(digest, texts)))
            ids = {node["id"] for node in nodes}
            edges = [e for node in nodes for e in node.pop("edges") if e["end_node_id"] in ids]
            graph: dict[str, Any] = {"nodes": nodes, "relationships": edges}
            given = json.dumps({"graph": graph, "server": vars(theirs.database.server)})
            script = Path(__file__).with_name("graphrag_writer.py")
            return float(subprocess.check_output([python, "-P", script], input=given, text=True))

        shares = rounds(made_orders(20_000), 5000)
        found = rates("orders", {"kegi": partial(write, ours, model), "Neo4jWriter": peer}, shares)
    print(f"  {found['kegi'] / found['Neo4jWriter']:.1f} times its rate")
