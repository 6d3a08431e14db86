"""RDF in, and the ontology, its vectors and the examples in the graph."""

import json

import pytest
from conftest import DATA

from graph_schema.ontology_files import parse_files
from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import KnownFact, Ontology, Term
from graph_schema.store.ontology import read_embedding, read_ontology
from kg_server.readers.terms import ontology_text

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


def parsed(text, name="o"):
    return Ontology.union(parse_files([(name, text)])[0])


def test_cypher_and_the_command_store_the_same_ontology(bare, write):
    path = write("plant.ttl", PLANT)
    [row] = bare.cypher("CALL kg.ontology.load($text, {name: $name})", text=PLANT, name=str(path))
    assert (row["classes"], row["relationTypes"], row["facts"]) == (4, 1, 1)
    stored = bare.snapshot()
    assert read_ontology(bare.database) == parsed(PLANT)
    query = "MATCH (:Pump {name: 'P-1'})-[f:hasFault]->(:Fault) RETURN [f.known, f.support]"
    assert bare.values(query) == [[True, 0]]
    bare.kg("ontology", "load", path)
    assert bare.snapshot() == stored
    bare.kg("ontology", "load", "--replace")
    assert bare.snapshot() == ([], [])


def test_vectors_go_onto_the_nodes_and_go_stale(bare):
    bare.client.load_ontology([("o", PLANT)])
    query = "CALL kg.ontology.embed() YIELD job CALL kg.jobs.wait(job) YIELD state RETURN state"
    assert bare.values(query) == ["done"]
    assert bare.values("MATCH (n:Class|RelationType) RETURN DISTINCT size(n.embedding)") == [32]
    assert read_embedding(bare.database, read_ontology(bare.database))
    bare.client.load_ontology([("p", PREFIXES + ":Oil rdfs:subClassOf :Item .")])
    assert read_embedding(bare.database, read_ontology(bare.database)) is None


def test_transr_puts_a_true_tail_nearer_than_a_false_one():
    import numpy as np

    from model_runtime.transr import embed

    ontology = parsed((DATA / "ontology.ttl").read_text())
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


SHORT = """classes:
  Pump: Item
  Fault:
relations:
  shows: {from: [Item, Oil], to: Fault, role: hasFault}
terms:
  Pump:
    P-1: [feed pump, 00123, no]
  Fault: [leak]
facts:
  - [P-1, shows, leak]
"""


def test_the_short_form_keeps_every_word_as_text():
    ontology = parsed(SHORT)
    assert ontology.ancestors["Pump"] == {"Pump", "Item"} and ontology.roles == {
        "shows": "hasFault"
    }
    assert (ontology.types[0].domain, ontology.types[0].range) == (("Item", "Oil"), ("Fault",))
    assert [t.name for t in ontology.terms if t.preferred == "P-1"] == [
        "00123",
        "P-1",
        "feed pump",
        "no",
    ]
    assert ontology.facts == (KnownFact("Pump:p-1", "shows", "Fault:leak"),)


@pytest.mark.parametrize(
    "variant",
    [
        "---\n# plant\n" + SHORT.replace("\n", "\r\n"),
        SHORT.replace("  ", "\t").replace("[Item,", "[ITEM,").replace(": ", ":\xa0"),
        SHORT.replace("classes:", "Classes:").replace("Fault:\nrel", "Fault: ~\nrel"),
        SHORT.replace(
            "[feed pump, 00123, no]", "\n      - feed pump\n      - '00123'\n    P-1: no"
        ),
    ],
)
def test_variants_of_the_short_form_read_alike(variant):
    assert parsed(variant) == parsed(SHORT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clases:\n  A:", 'line 1 has "clases" .did you mean "classes"'),
        ("classes:\n  A: b: c", "line 2 is not valid YAML"),
        (SHORT.replace("shows, leak", "shows, drip"), 'line 11 names "drip"'),
        (SHORT.replace("role: hasFault", "role: fault"), 'line 5 has the role "fault"'),
        ("terms:\n  A:\n    b: {c: d}", "line 3 should give a term"),
    ],
)
def test_a_mistake_in_the_short_form_names_its_line(text, message):
    with pytest.raises(KgError, match=message):
        parsed(text, "o.yaml")


def test_a_term_sheet_joins_synonyms_and_counts_what_it_skips(write):
    notes = []
    sheet = write("t.csv", "Term;Class;Preferred name\nBRG;Part;bearing\n007;Tag;\nx;;\n")
    terms = parsed(ontology_text(sheet, notes), "t.csv").terms
    assert Term("BRG", "Part", "", "Part:bearing", "bearing") in terms
    assert [t.name for t in terms] == ["007", "BRG", "bearing"] and "(1)" in notes[0]


def test_a_sheets_class_in_another_letter_case_is_the_stored_one(bare, write):
    bare.client.load_ontology([("o.yaml", SHORT)])
    bare.kg("ontology", "load", write("t.csv", "term,class\ndrip,fault\n"))
    assert bare.values("MATCH (e {name: 'drip'})-[:INSTANCE_OF]->(c) RETURN c.name") == ["Fault"]


def test_an_edited_file_replaces_its_own_part_and_says_what_is_stale(bare, write):
    sheet = write("t.csv", "term,class\nleak,Fault\n")
    edited = "classes: {Pump: Machine}\nterms: {Pump: [P-2]}"
    bare.kg("ontology", "load", sheet, write("o.yaml", edited))
    direct = bare.snapshot()
    bare.kg("ontology", "load", write("o.yaml", SHORT))
    said = bare.kg("ontology", "load", write("o.yaml", edited))
    assert bare.snapshot() == direct
    for part in ("2 classes, 1 relation type", "4 terms", '"Item", "Oil" and "shows"', "stale"):
        assert part in said
