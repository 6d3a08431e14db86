"""A new workspace with no labels: the starter, and training from terms alone."""

import random
import shutil
from pathlib import Path

import pytest
from conftest import running

import model_runtime
from graph_schema.ontology_files import parse_files
from graph_schema.plain.document import Document
from graph_schema.plain.ontology import Ontology
from kg_server.starter import data
from kg_server.starter.training import starter_folder
from model_runtime.pretrained import SMALL
from model_runtime.training.labeller import Labeller

ITEMS = ["pump", "fan", "valve", "motor", "belt", "hose", "gear", "shaft", "pipe", "seal"]
FAULTS = ["leaking", "noisy", "seized", "cracked"]
TERMS = f"""
relations:
  hasFault: {{from: Item, to: Fault}}
  partOf: {{from: Item, to: Item}}
terms:
  Item: [{", ".join(ITEMS)}, fan belt]
  Fault: [{", ".join(FAULTS)}]
facts: [[seal, partOf, pump]]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A workspace whose starter is a small cut of the real one."""
    small, real = tmp_path_factory.mktemp("starter"), Path(data.__file__).parent
    shutil.copytree(real / "ontology", small / "ontology")
    lines = (real / "examples" / "en-orders-mobile.txt").read_text().splitlines()
    (small / "examples").mkdir()
    (small / "examples" / "few.txt").write_text("\n".join(lines[::20]))
    yield from running(tmp_path_factory.mktemp("first hour"), KG_STARTER=str(small))


def test_the_starters_examples_fit_its_ontology():
    starter = data.Starter.read()
    assert len(starter.examples) > 2000 and len(starter.ontology.terms) > 5000
    assert not starter.ontology.lacks(starter.examples)
    assert not any(map(starter.ontology.forbidden, starter.examples))


def test_an_upgrade_does_not_reuse_the_model_that_older_code_trained(tmp_path, monkeypatch):
    starter, code = data.Starter(Ontology(), []), tmp_path / "code"
    shutil.copytree(Path(model_runtime.__file__).parent, code)
    before = starter_folder(starter)
    monkeypatch.setattr(model_runtime, "__file__", str(code / "__init__.py"))
    assert starter_folder(starter) == before
    (code / "layers" / "encoder.py").write_text("")
    assert starter_folder(starter) != before


def test_the_demo_needs_only_a_file_and_trains_once(site, write):
    orders = write("orders.csv", "WO,Description\n1,REPLACE LEFT HOSE\n2,tyre damaged\n")
    said = site.kg("demo", orders)
    assert "model-labelled" in said and "2 new" in said
    assert site.values("MATCH (:Document {id: '1'})-[:ABOUT]->(e) RETURN e.name") == ["left hose"]
    again = site.kg("starter")
    assert "is active" in again and "Epoch" not in again
    assert len(site.database.read("models/list")) == 1


def test_terms_and_documents_alone_train_a_model(site, write):
    site.kg("ontology", "load", "--replace", write("terms.yaml", TERMS))
    rng = random.Random(0)
    places = ["today", "again", "at night", "near the gate", "since monday", "see notes"]
    texts = [f"{i} {f} {rng.choice(places)}" for i in [*ITEMS, "bearing"] for f in FAULTS]
    site.client.load([Document(str(n), text) for n, text in enumerate(texts)], "plant")
    said = site.kg("train", "--encoder", SMALL)
    assert "only estimates" in said and "model-1" in said
    site.kg("model", "use", "model-1")
    rows = site.values(
        "CALL kg.extract('bearing cracked') YIELD head, type, tail RETURN [head, type, tail]"
    )
    assert rows == [["bearing", "hasFault", "cracked"]]


def test_loading_goes_on_after_a_user_empties_the_graph(site, write):
    site.kg("starter")
    site.cypher("MATCH (n) DETACH DELETE n")
    site.kg("load", write("a.txt", "pump leaking"))
    assert site.values("MATCH (d:Document) RETURN d.kgState") == ["done"]


def test_distant_labels_come_from_terms_facts_and_the_one_type_that_fits():
    labeller = Labeller(parse_files([("t.yaml", TERMS)])[0][0])
    example = labeller.label("Seals of the old pump leaking. Fan belt, noisy")
    names = [example.name(m) for m in example.mentions]
    assert names == ["Seals", "pump", "leaking", "Fan belt", "noisy"] and not example.complete
    assert [(s.head, s.type, s.tail) for s in example.statements] == [
        (0, "partOf", 1),
        (1, "hasFault", 2),
    ]
