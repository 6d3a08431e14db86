"""Verdicts: on readings alone, and through Cypher, the keyboard and a spreadsheet."""

import json
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from told import KINDS, ontology, read, tell

from graph_schema.plain.errors import KgError
from graph_schema.plain.names import digest
from graph_schema.plain.reading_json import example_to_json, reading_from_json
from graph_schema.plain.verdict import Verdict
from graph_schema.store.documents import write_readings
from model_runtime.identity.naming import Namer
from model_runtime.review.amending import amend
from model_runtime.review.completing import complete
from model_runtime.review.teaching import taught
from model_runtime.training.holdout import is_held_out

SEAL = read("[pump|E1] [seal|C2] [leaking|F3], sealant on seal ## 2>1 2>3")
NAMER = Namer(ontology(), KINDS)


def verdict(head, relation="", tail="", on=SEAL, **fields):
    return complete(Verdict(head=head, type=relation, tail=tail, **fields), on, ontology())


def said(reading):
    names = [m.referent.name for m in reading.mentions]
    return {(names[s.head], s.type, names[s.tail], s.factuality) for s in reading.statements}


def amended(*verdicts):
    return amend(SEAL, verdicts, NAMER, ontology().roles)


def test_a_rejected_tie_frees_the_fault_and_an_accepted_one_gives_it_an_owner():
    part = ("seal", "partOf", "pump", "affirmed")
    rejected = amended(verdict("seal", "hasFault", "leaking", accepted=False))
    assert (said(rejected), rejected.mentions[2].referent.name) == ({part}, "leak")
    assert said(amended(verdict("PUMP", "hasFault", "leaking"))) == {
        part,
        ("seal", "hasFault", "seal leak", "affirmed"),
        ("pump", "hasFault", "pump leak", "affirmed"),
    }
    assert said(amended(verdict("seal", accepted=False))) == set()
    denied = amended(verdict("seal", "hasFault", "leaking", factuality="negated"))
    assert [m.factuality for m in denied.mentions] == ["affirmed", "affirmed", "negated"]


def test_a_verdict_on_another_text_changes_nothing():
    stale = replace(verdict("seal", accepted=False), text_hash=digest("pump seal leaked"))
    assert amended(stale) == SEAL


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"head": "valve"}, 'has no "valve"'),
        ({"head": "seal", "head_start": 4}, 'no "seal" at 4'),
        ({"head": "sealant"}, "give its class with headClass"),
        ({"head": "sealant", "head_class": "Substanse"}, 'did you mean "Substance"'),
        ({"head": "leaking", "relation": "hasFault", "tail": "seal"}, "swap the ends"),
        ({"head": "seal", "relation": "has fault", "tail": "leaking"}, 'did you mean "hasFault"'),
        ({"head": "seal", "relation": "partOf", "tail": "seal"}, "the same words"),
        ({"head": "seal", "tail": "pump"}, "needs a type"),
        ({"head": "seal", "factuality": "maybe"}, "is no factuality"),
        ({"head": "hose", "on": read("hose to hose")}, "at 0, 8; choose one with headStart"),
    ],
)
def test_an_unclear_verdict_is_refused(fields, message):
    with pytest.raises(KgError, match=message):
        verdict(**fields)


SUBJECTS = [("seal",), ("leaking",), ("seal", "partOf", "pump"), ("pump", "hasFault", "leaking")]


@given(st.lists(st.tuples(st.sampled_from(SUBJECTS), st.booleans()), min_size=1, max_size=6))
def test_the_last_verdict_holds_and_its_example_is_well_formed(rulings):
    verdicts = [verdict(*subject, accepted=accepted) for subject, accepted in rulings]
    reading, last = amended(*verdicts), verdicts[-1]
    spans = [(m.start, m.end) for m in reading.mentions]
    present = {("", span) for span in spans}
    present |= {(s.type, spans[s.head], spans[s.tail]) for s in reading.statements}
    assert (last.subject in present) == last.accepted
    example = taught(SEAL, verdicts, ontology().roles)
    assert not reading_from_json(example_to_json(example)).complete


def test_an_example_is_the_judged_sentence_and_keeps_only_what_is_sure():
    def example(number):
        text = f"[Fan|E1] is fine. [Pump|E2] [seal|C3] [leaking|F4] on day {number}. ## 3>2 3>4"
        reading = read(text, confidence=0.95)
        wrong = verdict("seal", "partOf", "pump", on=reading, accepted=False)
        return taught(reading, [wrong], ontology().roles)

    examples = {is_held_out(e.text): e for e in map(example, range(40))}
    learnt = examples[False]
    assert [learnt.name(m) for m in learnt.mentions] == ["Pump", "seal", "leaking"]
    assert {(s.type, s.rejected) for s in learnt.statements} == {
        ("partOf", True),
        ("hasFault", False),
    }
    assert [(s.type, s.rejected) for s in examples[True].statements] == [("partOf", True)]


FACTS = "MATCH (h:Entity)-[f]->(t:Entity) WHERE f.support > 0 RETURN [h.name, type(f), t.name]"
FAULT = ["bearing", "hasFault", "bearing overheating"]
STATEMENT = {"document": "007", "head": "bearing", "type": "hasFault", "tail": "overheating"}


@pytest.fixture
def order(trained):
    trained.cypher("CALL kg.ingest([{id: '007', text: '=The bearing was overheating.'}])")
    assert trained.values(FACTS) == [FAULT]
    return trained


def test_a_verdict_acts_at_once_survives_reading_again_and_is_undone(order):
    before = order.snapshot()
    [given] = order.cypher(
        "MATCH ()-[s:STATES]->() CALL kg.review.reject(s) YIELD id, verdict, by, at RETURN *"
    )
    assert (given["verdict"], given["by"], order.values(FACTS)) == ("rejected", "neo4j", [])

    order.database.write("documents/requeue", keys=["7:default:007"])
    order.settle()
    assert order.values(FACTS) == []
    for text in ("changed", "=The bearing was overheating."):
        order.cypher("CALL kg.ingest([{id: '007', text: $text}])", text=text)
    assert order.values(FACTS) == []

    assert json.loads(order.kg("review", "list", "--json"))["at"] == str(given["at"])
    order.cypher("CALL kg.review.undo($id)", id=int(given["id"]))
    assert order.snapshot() == before
    assert "There is no verdict" in order.kg("review", "undo", given["id"], fails=True)


def test_a_reading_from_before_a_verdict_is_dropped_and_forgetting_removes_verdicts(order):
    [slow] = order.client.extract(["=The bearing was overheating."])
    order.cypher("CALL kg.review.reject($s)", s=STATEMENT)
    write_readings(order.database, [replace(slow, id="7:default:007")], "slow")
    assert order.values(FACTS) == []
    order.kg("forget", "007")
    assert order.values("MATCH (v:Verdict) RETURN v") == []


def test_correcting_and_adding(order):
    rows = order.cypher(
        "CALL kg.review.correct($s, $changes, {by: 'night shift'})",
        changes={"head": "The bearing", "headClass": "Equipment"},
        s=STATEMENT,
    )
    assert [(r["verdict"], r["head"], r["by"]) for r in rows] == [
        ("rejected", "bearing", "night shift"),
        ("accepted", "The bearing", "night shift"),
    ]
    assert order.values(FACTS) == [["the bearing", "hasFault", "the bearing overheating"]]
    order.cypher("CALL kg.review.undo($id)", id=rows[0]["id"])
    assert order.values(FACTS) == [FAULT]

    added = {"document": "007", "head": "overheating", "type": "fixedBy", "tail": "was"}
    order.cypher("CALL kg.review.add($s)", s=added | {"tailClass": "Action"})
    explained = "CALL kg.explain({head: 'bearing overheating', type: 'fixedBy', tail: 'was'})"
    assert [(r["confidence"], r["reviewed"]) for r in order.cypher(explained)] == [(1, True)]
    for bad, message in (
        ([STATEMENT, STATEMENT | {"document": 7}], 'has no document "7"'),
        (STATEMENT | {"tial": "x"}, 'A statement has no "tial"'),
        (STATEMENT | {"tail": "smoking"}, 'has no "smoking"'),
        (None, "Pass a statement"),
    ):
        with pytest.raises(KgError, match=message):
            order.cypher("CALL kg.review.reject($s)", s=bad)
    assert len(order.cypher("CALL kg.review.list()")) == 1


def test_next_gives_the_least_sure_without_repeats(trained):
    tell(
        trained,
        ("a", None, None, 0, "[pump|E1] [noisy|F2] ## 1>2", 0.5),
        ("b", None, None, 0, "[PMP|E1] [noise|F2] again ## 1>2", 0.55),
        ("c", None, None, 0, "[fan|E1] [noisy|F2] ## 1>2", 0.6),
        ("d", None, None, 0, "[belt|C1] [worn|F2] ## 1>2", 0.99),
    )
    rows = trained.cypher("CALL kg.review.next()")
    assert [(r["document"], r["alike"]) for r in rows] == [("a", 2), ("c", 1), ("d", 1)]
    trained.cypher("CALL kg.review.accept($s)", s=rows[0]["statement"])
    assert [r["document"] for r in trained.cypher("CALL kg.review.next()")] == ["c", "d"]


def test_the_keyboard_loop(order):
    def keys(*lines):
        typed = "".join(f"{line}\n" for line in lines)
        done = subprocess.run(
            ["kg", "review"], input=typed, env=order.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    shown = keys("n", "bearing", "", "", "", "", "", "u", "x", "s")
    assert "bearing (Component)  hasFault  overheating (Fault)" in shown and "Recorded 0" in shown
    shown = keys("c", "", "", "causes", "", "", "", "c", "", "", "", "", "", "suspected")
    assert "swap the ends" in shown and "Recorded 1 verdict" in shown
    assert order.values("MATCH ()-[s:STATES]->() RETURN s.factuality") == ["suspected"]
    assert order.values(FACTS) == []


def test_the_spreadsheet_round_trip(order, tmp_path):
    path = tmp_path / "review.xlsx"
    order.kg("review", "export", path)
    assert "add --overwrite" in order.kg("review", "export", path, fails=True)
    book = load_workbook(path)
    assert (book.active["E2"].value, book.active["E2"].data_type) == (
        "=The bearing was overheating.",
        "s",
    )
    book.active["A2"] = "perhaps"
    book.save(path)
    assert '"perhaps" is no verdict' in order.kg("review", "import", path, fails=True)

    book.active["A2"], book.active["J2"] = " No", 7
    book.active.append([None, "was", None, None, None, None, "Action", None, None, "007"])
    book.save(path)
    for _ in range(2):
        assert "the file's 2 verdicts" in order.kg("review", "import", path, "--by", "planner")
    listed = [(r["verdict"], r["head"], r["by"]) for r in order.cypher("CALL kg.review.list()")]
    assert listed == [("rejected", "bearing", "planner"), ("accepted", "was", "planner")]
    assert order.values(FACTS) == []
