"""RDF in, and the ontology, its vectors and the examples in the graph."""

import json

import pytest
from conftest import DATA
from rdflib import Graph

from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import KnownFact, Term
from graph_schema.rdf.ontology import parse_ontology
from graph_schema.store.ontology import read_embedding, read_ontology

PREFIXES = """@prefix : <urn:x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
PLANT = f"""{PREFIXES}
:Pump rdfs:subClassOf :Item ; rdfs:label "泵"@zh .
:hasFault rdfs:domain [ owl:unionOf (:Item :Oil) ] ; rdfs:range :Fault .
:weight rdfs:domain :Item ; rdfs:range <http://www.w3.org/2001/XMLSchema#float> .
:p1 a :Pump ; skos:prefLabel "P-1" ; skos:altLabel "feed pump"@en ; :hasFault :leak .
:leak a :Fault .
"""


def example(head, kind):
    mentions = [{"start": 0, "end": 4, "class": head}, {"start": 5, "end": 9, "class": "Fault"}]
    statements = [{"head": 0, "tail": 1, "type": kind}]
    return json.dumps({"text": "pump leak", "mentions": mentions, "statements": statements})


@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "json-ld"])
def test_every_syntax_gives_the_same_ontology(syntax):
    ontology, _ = parse_ontology([("o.owl", Graph().parse(data=PLANT).serialize(format=syntax))])
    assert {c.name: c.parents for c in ontology.classes} == {
        "Fault": (), "Item": (), "Oil": (), "Pump": ("Item",)
    }  # fmt: skip
    [kind] = ontology.types
    assert (kind.role, kind.domain, kind.range) == ("hasFault", ("Item", "Oil"), ("Fault",))
    assert Term("feed pump", "Pump", "en", "Pump:p-1", "P-1") in ontology.terms
    assert Term("泵", "Pump", "zh") in ontology.terms
    assert ontology.facts == (KnownFact("Pump:p-1", "hasFault", "Fault:leak"),)


def test_concepts_are_classes_whose_labels_are_synonyms():
    text = ':c00123 skos:prefLabel "bearing"@en ; skos:altLabel "brg" ; skos:broader :Part .'
    ontology, _ = parse_ontology([("o", PREFIXES + text)])
    assert ontology.ancestors["bearing"] == {"bearing", "Part"}
    assert Term("brg", "bearing", preferred="bearing") in ontology.terms


def test_imports_are_named_and_two_iris_never_share_a_name():
    text = ": owl:imports <urn:y:base> . :Pump a owl:Class . <urn:y:Pump> a owl:Class ."
    ontology, notes = parse_ontology([("o", PREFIXES + text)])
    assert [c.name for c in ontology.classes] == ["Pump", "Pump_2"]
    assert "urn:y:Pump" in notes[0] and "urn:y:base" in notes[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"@context": ["urn:x:context"], "@id": "urn:x:a"}', "does not fetch"),
        ("Prefix(:=<urn:x:>)\nOntology(Declaration(Class(:A)))", "save it as Turtle"),
        (PREFIXES + ":a :b", "not valid Turtle"),
        (PREFIXES, "has no classes"),
        (PREFIXES + ':r a owl:ObjectProperty ; <urn:kegi:role> "cause" .', 'mean "causes"'),
    ],
)
def test_a_file_that_cannot_be_used_says_why(text, message):
    with pytest.raises(KgError, match=message):
        parse_ontology([("o", text)])


def test_cypher_and_the_command_store_the_same_ontology(bare, write):
    [row] = bare.cypher("CALL kg.ontology.load($text)", text=PLANT)
    assert (row["classes"], row["relationTypes"], row["facts"]) == (4, 1, 1)
    stored = bare.snapshot()
    assert read_ontology(bare.database) == parse_ontology([("o", PLANT)])[0]
    query = "MATCH (:Pump {name: 'P-1'})-[f:hasFault]->(:Fault) RETURN [f.known, f.support]"
    assert bare.values(query) == [[True, 0]]
    bare.kg("ontology", "load", write("plant.ttl", PLANT))
    assert bare.snapshot() == stored
    bare.kg("ontology", "load", "--replace")
    assert bare.snapshot() == ([], [])


def test_vectors_go_onto_the_nodes_and_go_stale(bare):
    bare.client.load_ontology([("o", PLANT)])
    query = "CALL kg.ontology.embed() YIELD job CALL kg.jobs.wait(job) YIELD state RETURN state"
    assert bare.values(query) == ["done"]
    assert bare.values("MATCH (n:Class|RelationType) RETURN DISTINCT size(n.embedding)") == [32]
    assert read_embedding(bare.database, read_ontology(bare.database))
    bare.client.load_ontology([("o", PREFIXES + ":Oil rdfs:subClassOf :Item .")])
    assert read_embedding(bare.database, read_ontology(bare.database)) is None


def test_transr_puts_a_true_tail_nearer_than_a_false_one():
    import numpy as np

    from model_runtime.transr import embed

    ontology, _ = parse_ontology([("o", (DATA / "ontology.ttl").read_text())])
    vectors = embed(ontology)

    def distance(head, kind, tail):
        matrix = np.reshape(vectors.projections[kind], (32, 32))
        head, tail = (np.array(vectors.classes[name]) @ matrix for name in (head, tail))
        head, tail = (v / max(1, np.linalg.norm(v)) for v in (head, tail))
        return np.abs(head + vectors.types[kind] - tail).sum()

    assert distance("Fault", "fixedBy", "Action") < distance("Fault", "fixedBy", "Substance")
    assert distance("Item", "hasFault", "Fault") < distance("Item", "hasFault", "Action")


def test_examples_give_an_ontology_to_a_graph_that_has_none(bare, write):
    path = write("a.jsonl", example("Pump", "hasFault"))
    assert "derived from the examples: 2 classes and 1 relation type" in bare.kg(
        "labels", "load", path
    )
    assert "The graph has 1." in bare.kg("labels", "load", path)
    assert bare.values("MATCH (n:Document|Entity) RETURN n") == []


def test_an_unknown_class_or_type_is_named_with_the_ways_on(bare, write):
    bare.client.load_ontology([("o", PLANT)])
    path = write("a.jsonl", example("Pumps", "shows"))
    said = bare.kg("labels", "load", path, fails=True)
    for part in (
        '"Pumps" (did you mean "Pump"?)',
        '"shows"',
        "--extend",
        "ontology load --replace",
    ):
        assert part in said
    assert bare.values("MATCH (e:Example) RETURN e") == []
    assert "Added to the ontology" in bare.kg("labels", "load", path, "--extend")
    assert "Pumps" in read_ontology(bare.database).ancestors


def test_labels_that_the_ontology_forbids_are_counted(bare, write):
    bare.client.load_ontology([("o", PLANT)])
    said = bare.kg("labels", "load", write("a.jsonl", example("Fault", "hasFault")))
    assert "1 statement" in said and "domain or range" in said
