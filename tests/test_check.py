"""`kg check`, and the invariant under any order of changes."""

import json
import random
from dataclasses import replace

import pytest
from conftest import TEXTS

from graph_schema.plain.document import Document
from graph_schema.store.check import check, repair
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model, save_model

ORDERS = [Document("a", "agitator shaft bent"), Document("b", "agitator shaft bent")]
ORDERS += [Document("c", "泵P-302轴承过热")]
FACT = "MATCH (:Entity {name: 'shaft'})-[f:partOf]->(t:Entity {name: 'agitator'})"
TALLY = "MATCH (t:KgFact {head: 'Component:shaft', type: 'partOf'})"


@pytest.mark.parametrize(
    ("damage", "kind"),
    [
        (f"{FACT} SET f.support = 7", "wrong fact"),
        (f"{FACT} SET f.confidence = 0.1", "wrong fact"),
        (f"{FACT} DELETE f", "wrong fact"),
        (f"{FACT} WITH f, startNode(f) AS h, t CREATE (h)-[g:partOf]->(t) SET g = f", "wrong fact"),
        (f"{FACT} WITH f, startNode(f) AS h, t CREATE (t)-[g:causes]->(h) SET g = f", "wrong fact"),
        (f"{TALLY} SET t.counts = [5]", "wrong fact"),
        (f"{TALLY} DELETE t", "wrong fact"),
        ("MATCH (e:Entity {name: 'hoist'}) DETACH DELETE e", "wrong fact"),
        ("MATCH (e:Entity {name: 'shaft bent'}) DETACH DELETE e", "damaged document"),
        ("MATCH (:Document {id: 'a'})-->(m:Mention) DETACH DELETE m", "damaged document"),
        ("MATCH (:Document {id: 'a'})-->()-[s:STATES]->() DELETE s", "damaged document"),
        ("MATCH (:Document {id: 'a'})-->(m:Mention) SET m.start = m.start + 1", "damaged document"),
        ("MATCH (d:Document {id: 'a'}) SET d.kgModel = 'gone'", "stuck document"),
        ("MATCH (d:Document {id: 'a'}) REMOVE d.kgState", "stuck document"),
        ("CREATE (:Entity {kgId: 'Fault:none', name: 'none'})", "orphan"),
    ],
)
def test_damage_is_found_and_mended(quick, damage, kind):
    quick.client.load(ORDERS)
    before = quick.snapshot()
    assert check(quick.database) == []
    quick.cypher(damage)
    assert kind in {problem.kind for problem in check(quick.database)}
    assert repair(quick.database) == []
    quick.settle()
    assert quick.snapshot() == before


def test_the_command_mends_a_document_that_was_deleted_by_hand(quick):
    quick.client.load(ORDERS[:2])
    before = quick.snapshot()
    quick.client.load(ORDERS)
    quick.cypher("MATCH (d:Document {id: 'c'}) DETACH DELETE d")
    said = quick.kg("check", fails=True)
    assert "2 wrong facts, 3 orphans; mend them with `kg check --repair`" in said
    said = quick.kg("check", "--repair", "--json").splitlines()
    assert said[0] == "Mended 2 wrong facts, 3 orphans."
    assert {"problem": "orphan", "name": "轴承"} in map(json.loads, said[1:])
    assert quick.snapshot() == before
    assert "All is well with 2 documents" in quick.kg("check")


def second_model(site):
    """The same weights with other confidences, so that it finds other statements."""
    model = load_model(site.workspace.models / "model-1", Hardware.detect())
    scale = replace(model.calibration.statements, bias=model.calibration.statements.bias - 1)
    other = replace(model, calibration=replace(model.calibration, statements=scale))
    save_model(other, site.workspace.models / "other")
    site.database.write("models/add", model={"name": "other"})


def from_scratch(site, held):
    """Wipe all that is derived, and load the final documents under the same decisions."""
    verdicts = site.cypher("MATCH (v:Verdict)-[:ON]->(d) RETURN v.kgId AS v, d.id AS d")
    parts = site.values("MATCH (p:KgOntologyPart) RETURN count(p)")
    site.cypher("MATCH (n:Document|Mention|Entity|KgFact|Term) DETACH DELETE n")
    site.client.load_ontology([])
    assert site.values("MATCH (p:KgOntologyPart) RETURN count(p)") == parts
    documents = [{"id": key, "text": text} for key, text in held.items()]
    site.cypher(
        "CALL kg.ingest($documents, {wait: false}) YIELD documents UNWIND $verdicts AS row "
        "MATCH (v:Verdict {kgId: row.v}), (d:Document {id: row.d}) CREATE (v)-[:ON]->(d)",
        documents=documents,
        verdicts=verdicts,
    )
    site.settle()


@pytest.fixture(scope="module")
def two_models(quick_site):
    second_model(quick_site)
    yield
    quick_site.client.wait(quick_site.client.use_model("model-1"))
    quick_site.cypher("MATCH (m:Model {name: 'other'}) DELETE m")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.usefixtures("two_models")
def test_any_sequence_of_changes_gives_the_graph_of_a_fresh_load(quick, seed):
    rng, client, held, rulings, taken = random.Random(seed), quick.client, {}, [], set()
    texts = rng.sample([text for text in TEXTS if len(text) < 40], 15)

    def load():
        new = {key: rng.choice(texts) for key in rng.sample("abcdefghijkl", 4)}
        held.update(new)
        rows = [{"id": key, "text": text} for key, text in new.items()]
        if rng.random() < 0.5:
            return client.load([Document(**row) for row in rows], update=True)
        return quick.cypher(
            "CALL kg.ingest($rows, {wait: $wait})", rows=rows, wait=rng.random() < 0.5
        )

    def forget():
        keys = rng.sample(sorted(held), min(2, len(held)))
        return client.forget([key for key in keys if held.pop(key)]).documents

    def review():
        return quick.cypher(
            "MATCH (d:Document)-->(m)-[s:STATES]->(o) "
            "WITH * ORDER BY d.id, m.start, o.start, s.type "
            "WITH collect(s) AS ss WHERE ss <> [] WITH ss[$pick % size(ss)] AS s "
            f"CALL kg.review.{rng.choice(['accept', 'reject'])}(s) YIELD id RETURN id",
            pick=rng.randrange(100),
        )

    def merge():
        quick.settle()
        used = "MATCH (e:Component|Equipment) WHERE (e)<-[:REFERS_TO]-() AND NOT (e)-[:KIND_OF]-()"
        if len(keys := quick.values(f"{used} RETURN e.kgId ORDER BY e.kgId")) < 2:
            return False
        client.wait(client.merge_entities(*rng.sample(keys, 2)))
        rulings.append(quick.values("MATCH (g:KgGraph) RETURN toString(g.naming)")[0])
        return True

    def undo():
        return rulings and client.wait(client.undo_ruling(rulings.pop(rng.randrange(len(rulings)))))

    def switch():
        return client.wait(client.use_model(rng.choice(["model-1", "other"])))

    steps = [load] * 8 + [forget, review, review, merge, switch] * 3 + [undo] * 2
    rng.shuffle(steps)
    for step in [load, *steps, load]:
        if step():
            taken.add(step)
        assert check(quick.database) == []
    quick.settle()
    built = quick.snapshot()
    from_scratch(quick, held)
    assert quick.snapshot() == built
    assert taken >= {load, forget, review, merge, switch}
    while undo():
        pass
