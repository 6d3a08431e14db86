"""`kg load`, `kg forget` and `kg demo`."""

from datetime import date

import pytest
from reportlab.pdfgen.canvas import Canvas

ORDERS = "id,text,cost\nWO-1,pump seal leaking,10\nWO-2,motor bearing overheating,20\n"
ROWS = ["2026-01-02,replace fan belt", "2026-01-02,replace fan belt", "2026-01-03,电机轴承过热"]
MENTIONS = "MATCH (:Document {id: $id})-[:HAS_MENTION]->(m) RETURN elementId(m)"


def test_without_a_model_documents_wait(bare, write):
    said = bare.kg("load", write("orders.csv", ORDERS))
    assert "2 new, 0 changed, 0 unchanged" in said and "`kg train`" in said
    assert bare.values("MATCH (d:Document) RETURN d.kgState") == ["pending", "pending"]


def test_a_renamed_and_resorted_file_changes_nothing(trained, write):
    said = trained.kg("load", write("a.csv", "\n".join(["date,text", *ROWS])))
    assert "3 new" in said and "1 row equal to an earlier one" in said
    before = trained.snapshot()
    said = trained.kg("load", write("b.csv", "\n".join(["date,text", *reversed(ROWS)])))
    assert "0 new, 0 changed, 3 unchanged" in said
    assert trained.snapshot() == before
    assert trained.values("MATCH (d:Document) RETURN min(d.date)") == [date(2026, 1, 2)]


def test_a_changed_text_is_read_again_and_a_changed_column_is_not(trained, write):
    trained.kg("load", write("orders.csv", ORDERS))
    kept = trained.values(MENTIONS, id="WO-2")
    edited = ORDERS.replace("pump seal", "gearbox").replace(",20", ",")
    assert "0 new, 2 changed, 0 unchanged" in trained.kg("load", write("orders.csv", edited))
    assert kept and trained.values(MENTIONS, id="WO-2") == kept
    assert trained.values("MATCH (d:Document) RETURN d.cost ORDER BY d.id") == [10, None]
    names = trained.values("MATCH (:Document {id: 'WO-1'})-[:HAS_MENTION]->(m) RETURN m.name")
    assert sorted(names) == ["gearbox", "leaking"]


def test_ids_from_another_file_stop_the_load_before_it_stores_anything(bare, write):
    bare.kg("load", write("north.csv", ORDERS))
    fresh = "".join(f"N-{i},fan noisy\n" for i in range(1500))
    south = write("south.csv", f"id,text\n{fresh}WO-2,valve stuck\n")
    said = bare.kg("load", south, fails=True)
    assert all(part in said for part in ("WO-2", "north.csv", "--update", "--source"))
    assert bare.values("MATCH (d:Document) RETURN count(d)") == [2]
    assert "1,501 new" in bare.kg("load", south, "--source", "south")
    assert "1,500 new, 1 changed" in bare.kg("load", south, "--update")


def test_two_files_of_one_load_cannot_share_an_id(bare, write):
    files = write("a.csv", "id,text\n1,fan noisy"), write("b.csv", "id,text\n1,pump leaking")
    assert "different texts" in bare.kg("load", *files, fails=True)


def test_a_bad_line_in_any_file_loads_nothing(bare, write):
    files = write("good.csv", ORDERS), write("bad.jsonl", '{"text": "a b"}\n{"text": }\n')
    assert "bad.jsonl line 2" in bare.kg("load", *files, fails=True)
    assert bare.snapshot() == ([], [])


def test_forgetting_takes_back_exactly_what_was_added(trained, write):
    trained.kg("load", write("orders.csv", ORDERS))
    before = trained.snapshot()
    trained.kg("load", write("more.csv", "id,text\nX,pump seal leaking oil\nY,flux capacitor worn"))
    assert trained.snapshot() != before
    assert "Forgot 2 documents" in trained.kg("forget", "X", "Y")
    assert trained.snapshot() == before
    assert '"X"' in trained.kg("forget", "X", fails=True)


def test_samples_and_real_documents_never_share_a_graph(trained, write):
    said = trained.kg("demo")
    assert "24 new" in said and "hasFault" in said and "/browser/" in said
    assert "Removed the demo's 24 samples" in trained.kg("load", write("orders.csv", ORDERS))
    assert "the samples stay out" in trained.kg("demo")
    assert trained.values("MATCH (d:Document) RETURN d.id ORDER BY d.id") == ["WO-1", "WO-2"]


def test_the_demo_keeps_out_of_a_users_ontology(bare):
    bare.client.load_ontology([("o", "<urn:x:Pump> a <http://www.w3.org/2002/07/owl#Class> .")])
    assert "of its own" in bare.kg("demo", fails=True)
    assert bare.values("MATCH (c:Class) RETURN c.name") == ["Pump"]


@pytest.mark.parametrize(("attempts", "state"), [(3, "done"), (4, "failed")])
def test_a_document_that_keeps_killing_the_runtime_fails_alone(trained, write, attempts, state):
    trained.kg("load", write("orders.csv", ORDERS))
    trained.cypher(
        "MATCH (d:Document) SET d.kgState = 'pending', "
        "d.kgAttempts = CASE d.id WHEN 'WO-1' THEN $attempts ELSE 1 END",
        attempts=attempts,
    )
    trained.settle()
    states = "MATCH (d:Document) RETURN d.kgState ORDER BY d.id"
    assert trained.values(states) == [state, "done"]
    trained.kg("load", write("orders.csv", ORDERS))
    assert trained.values(states) == ["done", "done"]


def test_a_fact_across_a_page_break_is_found_with_its_pages(trained, tmp_path):
    pdf = Canvas(str(tmp_path / "report.pdf"))
    for line in ("The crew met at the gate. They found that the bearing was", "overheating."):
        pdf.drawString(72, 700, line)
        pdf.showPage()
    pdf.save()
    trained.kg("load", tmp_path)
    [evidence] = trained.values(
        "MATCH (d:Document) CALL kg.extract(d.text) YIELD head, type, evidence "
        "WHERE head = 'bearing' AND type = 'hasFault' RETURN evidence"
    )
    assert evidence == "They found that the bearing was overheating. (pages 1 and 2)"
    assert trained.values("MATCH (m:Mention {name: 'overheating'}) RETURN m.page") == [2]
