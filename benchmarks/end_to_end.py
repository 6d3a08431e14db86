"""Train with the defaults, score on dev, and load real documents through each interface.

python -m benchmarks.end_to_end maintie | bdci
"""

import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.public_data import DATA, bdci, maintie, maintie_ontology
from benchmarks.scratch import Scratch, scratch, timed
from graph_schema.plain.document import Document
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import example_to_json
from kg_server.client import Client
from kg_server.readers.columns import Roles
from kg_server.readers.documents import read_documents
from kg_server.readers.rows import Options

EXCAVATORS = DATA / "excavators" / "excavators.csv"
STATEMENTS = """
MATCH (d:Document)-[:HAS_MENTION]->(h)-[s:STATES]->(t)
RETURN [d.id, h.start, h.end, h.class, s.type, t.start, t.end, t.class, s.factuality] AS statement
"""
INGEST = """
MATCH (w:WorkOrder) WITH collect(w) AS orders
CALL kg.ingest(orders, {text: 'description', id: 'number'}) YIELD documents RETURN documents
"""
LEAKS = """
MATCH (d:Document)-[:HAS_MENTION]->(leak)-[:STATES]->(m)-[:REFERS_TO]->(part:PhysicalObject)
WHERE toLower(leak.name) CONTAINS 'leak' AND NOT part.name IN ['oil', 'air', 'coolant', 'grease']
RETURN part.name AS part, count(DISTINCT d) AS orders, collect(DISTINCT d.text)[..2] AS examples
ORDER BY orders DESC LIMIT 8
"""


def train(workspace: Scratch, part: Callable[[str], list[Reading]]) -> None:
    workspace.kg(
        "labels", "load", workspace.file("train.jsonl", map(example_to_json, part("train")))
    )
    with timed("kg train"):
        print(workspace.kg("train"))
    print(workspace.kg("evaluate", workspace.file("dev.jsonl", map(example_to_json, part("dev")))))


def by_command(workspace: Scratch, orders: list[Document]) -> None:
    with timed("kg load", len(orders)):
        print(workspace.kg("load", EXCAVATORS, "--text-column", "OriginalShorttext"))
    print(workspace.kg("query", LEAKS))


def by_client(workspace: Scratch, orders: list[Document]) -> None:
    with Client.local(workspace) as client:
        with timed("gRPC Load", len(orders)):
            client.load(orders)
        with timed("gRPC Extract", len(orders)):
            list(client.extract(order.text for order in orders))


def by_cypher(workspace: Scratch, orders: list[Document]) -> None:
    rows = [{"number": o.id, "description": o.text, **o.columns} for o in orders]
    workspace.cypher("UNWIND $rows AS row CREATE (w:WorkOrder) SET w = row", rows=rows)
    with timed("kg.ingest", len(orders)):
        workspace.cypher(INGEST)


def compare_interfaces(trained: Path) -> None:
    """Load the excavator orders into a fresh copy of the workspace through each interface."""
    orders = read_documents(EXCAVATORS, Options(Roles(text=("OriginalShorttext",))), [])
    graphs = []
    for load in (by_command, by_client, by_cypher):
        with scratch(trained) as workspace:
            load(workspace, orders)
            graphs.append({tuple(row["statement"]) for row in workspace.rows("query", STATEMENTS)})
    shared, every = set.intersection(*graphs), set.union(*graphs)
    print(f"{len(shared):,} of {len(every):,} statements are in all three graphs")


def main(name: str) -> None:
    with scratch() as workspace:
        if name == "maintie":
            (workspace.home / "scheme.ttl").write_text(maintie_ontology(), "utf-8")
            workspace.kg("ontology", "load", workspace.home / "scheme.ttl")
            train(workspace, maintie)
            workspace.kg("down")
            compare_interfaces(workspace.home)
        else:
            train(workspace, {"bdci": bdci}[name])
            reports = [{"id": report.id, "text": report.text} for report in bdci("unlabelled")]
            with timed("kg load", len(reports)):
                print(workspace.kg("load", workspace.file("reports.jsonl", reports)))
            print(workspace.kg("status"))


if __name__ == "__main__":
    main(sys.argv[1])
