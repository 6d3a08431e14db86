"""`CALL kg.*` through the plugin, APOC and the runtime."""

import json

import pytest
from conftest import DATA

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError

TEXTS = [json.loads(line)["text"] for line in (DATA / "examples.jsonl").read_text().splitlines()]
INGEST = "CALL kg.ingest($rows, $options)"


def test_extract_gives_statements_with_their_sentence(trained):
    text = "😀 Night shift report. The bearing was overheating."
    rows = trained.cypher("CALL kg.extract($text)", text=text)
    [row] = [row for row in rows if row["type"] == "hasFault"]
    assert (row["head"], row["tail"], row["tailClass"]) == ("bearing", "overheating", "Fault")
    assert row["evidence"] == "The bearing was overheating."
    assert 0.5 < row["confidence"] <= 1 and row["factuality"] == "affirmed"
    assert trained.values("MATCH (d:Document) RETURN count(d)") == [0]


def test_mentions_count_code_points(trained):
    rows = trained.cypher("CALL kg.mentions('😀电机轴承过热') YIELD name, class, start, end")
    assert {"name": "轴承", "class": "Component", "start": 3, "end": 5} in rows


@pytest.mark.parametrize("text", ["", None, " \n"])
def test_no_text_gives_no_rows(trained, text):
    assert trained.cypher("CALL kg.mentions($text)", text=text) == []


def test_ingest_builds_the_same_graph_as_a_bulk_load(trained):
    rows = [{"id": str(i), "text": text, "cost": i} for i, text in enumerate(TEXTS)]
    trained.client.load([Document(r["id"], r["text"], {"cost": r["cost"]}) for r in rows])
    loaded = trained.snapshot()
    trained.forget_all()
    [row] = trained.cypher(INGEST, rows=rows, options={})
    assert row["documents"] == row["added"] == len(TEXTS) and row["statements"] > len(TEXTS)
    assert trained.snapshot() == loaded


def test_ingest_rolls_back_with_its_transaction(trained):
    before = trained.snapshot()
    with trained.database.session() as session, session.begin_transaction() as tx:
        assert tx.run("CALL kg.ingest([{id: 1, text: 'valve leaking'}])").single()["mentions"] == 2
        tx.rollback()
    assert trained.snapshot() == before


def test_nodes_are_ingested_in_transactions_and_linked(trained):
    trained.cypher(
        "UNWIND range(0, 6) AS n "
        "CREATE (:WorkOrder {number: n, description: $texts[n], tag: 'P-1'})",
        texts=TEXTS[:6],
    )
    trained.cypher(
        "MATCH (w:WorkOrder) CALL (w) { CALL kg.ingest([w], {text: 'description', id: 'number', "
        "asset: 'tag'}) YIELD documents RETURN documents } "
        "IN TRANSACTIONS OF 3 ROWS RETURN count(*)"
    )
    linked = trained.values(
        "MATCH (d:Document)-[:READ_FROM]->(w) RETURN [d.id, d.asset, d.kgState] ORDER BY w.number"
    )
    assert linked == [[str(n), "P-1", "done"] for n in range(7)]


def test_a_node_with_no_id_keeps_its_document(trained):
    trained.cypher("CREATE (:WorkOrder {text: 'valve leaking'})")
    query = "MATCH (w:WorkOrder) CALL kg.ingest([w]) YIELD added RETURN added"
    assert trained.values(query) + trained.values(query) == [1, 0]


def test_without_waiting_the_worker_reads(trained):
    [row] = trained.cypher(
        INGEST, rows=[{"id": "a", "text": "valve leaking"}], options={"wait": False}
    )
    assert (row["pending"], row["mentions"]) == (1, 0)
    trained.settle()
    assert trained.values("MATCH (m:Mention) RETURN m.name ORDER BY m.start") == [
        "valve",
        "leaking",
    ]
    assert trained.cypher("CALL kg.forget(['a', 'b'])") == [{"documents": 1, "missing": ["b"]}]


def test_graph_draws_the_three_kinds_of_edge(trained):
    text = "The pump was leaking. We repaired the pump."
    trained.cypher(INGEST, rows=[{"id": "a", "text": text}], options={})
    kinds = trained.values(
        "CALL kg.graph('a') YIELD relationships UNWIND relationships AS r RETURN type(r)"
    )
    counts = [kinds.count(kind) for kind in ("HAS_MENTION", "SAME_ENTITY", "SAME_SENTENCE")]
    assert counts == [4, 1, 2] and "hasFault" in kinds


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("kg.extract('x')", "No model is active yet; run `kg starter`"),
        ("kg.ingest([{id: 1, text: 'x'}])", "No model is active"),
        ("kg.ingest([], {wiat: false})", 'There is no option "wiat" (did you mean "wait"?)'),
        ("kg.ingest([], {wait: 'no'})", 'The option "wait" must be a BOOLEAN'),
        ("kg.ingest([{text: 'x'}])", 'Item 0 of the list has no string or integer in "id"'),
        ("kg.ingest([{id: 1, txt: 'x'}])", 'Item 0 of the list has no "text"'),
        ("kg.ingest([{id: 1, text: 5}])", 'Item 0 of the list has no string in "text"'),
        ("kg.ingest([null])", "Item 0 of the list is neither"),
        ("kg.ingest([{id: 1, text: 'x', a: {}}])", 'Item 0 of the list has a value in "a"'),
        ("kg.ingest([{id: '5%s', text: 'x'}, {id: '5%s', text: 'y'}])", 'The id "5%s" comes with'),
        ("kg.graph('x')", 'The source "default" has no document "x"'),
        ("kg.ontology.load('nonsense')", "The ontology is not valid Turtle"),
        ("kg.train({encoder: 'x'})", 'There is no option "encoder"'),
        ("kg.train({recipe: 'x'})", 'There is no recipe "x"'),
        ("kg.jobs.wait('x')", 'There is no job "x"'),
    ],
)
def test_a_mistake_gets_one_sentence_and_changes_nothing(bare, call, message):
    with pytest.raises(KgError) as caught:
        bare.cypher(f"CALL {call}")
    assert str(caught.value).startswith(message)
    assert bare.snapshot() == ([], [])


def test_a_misspelt_text_property_is_an_error(bare):
    bare.cypher("CREATE (:WorkOrder {description: 'x'})")
    with pytest.raises(KgError, match='no property "descr"'):
        bare.cypher("MATCH (w:WorkOrder) CALL kg.ingest([w], {text: 'descr'}) YIELD added RETURN 1")


def test_a_job_that_fails_says_why(bare):
    [job] = bare.cypher(
        "CALL kg.train() YIELD job CALL kg.jobs.wait(job) YIELD state, message RETURN *"
    )
    assert job["state"] == "failed" and "`kg labels load FILE`" in job["message"]
    assert job["job"] in bare.values("CALL kg.jobs() YIELD job")
