"""RDF files to ontologies."""

import json
import time

import pytest
from rdflib import Graph

from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import Class, KnownFact, Ontology, RelationType, Term, Thing
from graph_schema.rdf.ontology import parse_rdf_files

OWL = "http://www.w3.org/2002/07/owl#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
PREFIXES = f"""@prefix : <urn:x:> . @prefix y: <urn:y:> . @prefix kg: <urn:kegi:> .
@prefix owl: <{OWL}> . @prefix rdf: <{RDF}> . @prefix s: <https://schema.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
PLANT = """
:Pump rdfs:subClassOf :Item, [ owl:onProperty :hasFault ; owl:someValuesFrom :Fault ] ;
    rdfs:label "泵"@zh .
:hasFault rdfs:domain [ owl:unionOf (:Item :Oil) ] ; rdfs:range :Fault .
:weight rdfs:domain :Item ; rdfs:range xsd:float .
:p1 a :Pump ; skos:prefLabel "P-1" ; skos:altLabel "feed pump"@en ; :hasFault :leak .
:leak a :Fault .
"""


def parts(*texts):
    return parse_rdf_files([(f"{i}.ttl", PREFIXES + text) for i, text in enumerate(texts)])


def read(*texts):
    return Ontology.union(parts(*texts)[0])


def notes(*texts):
    return " ".join(parts(*texts)[1])


def parents(text):
    return {c.name: c.parents for c in read(text).classes if c.parents}


def links(text):
    return {c.name: c.links for c in read(text).classes if c.links}


def ends(*texts):
    return {t.name: (t.domain, t.range) for t in read(*texts).types}


@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "json-ld"])
def test_every_syntax_gives_the_same_ontology(syntax):
    text = Graph().parse(data=PREFIXES + PLANT).serialize(format=syntax)
    [ontology], said = parse_rdf_files([("o.owl", "\ufeff" + text)])
    assert ontology == Ontology(
        (
            Class("Fault", "urn:x:Fault"),
            Class("Item", "urn:x:Item"),
            Class("Oil", "urn:x:Oil"),
            Class("Pump", "urn:x:Pump", ("Item",), (("hasFault", "Fault"),)),
        ),
        (RelationType("hasFault", "urn:x:hasFault", "hasFault", ("Item", "Oil"), ("Fault",)),),
        (Thing("leak", "Fault", "urn:x:leak"), Thing("P-1", "Pump", "urn:x:p1")),
        (
            Term("P-1", "Pump", "", "Pump:p-1", "P-1"),
            Term("feed pump", "Pump", "en", "Pump:p-1", "P-1"),
            Term("leak", "Fault", "", "Fault:leak", "leak"),
            Term("泵", "Pump", "zh"),
        ),
        (KnownFact("Pump:p-1", "hasFault", "Fault:leak"),),
    )
    assert said == ["Left out: datatype property (1)."]


def test_each_file_is_closed_and_holds_only_what_it_says():
    extra = ':X00012 rdfs:subClassOf :Pump . :p1 :hasFault :wear . :wear a :Fault ; :name "wear" .'
    [_, second, third], _ = parts(PLANT, extra, ':X00012 rdfs:label "screw pump" .')
    assert [(c.name, c.parents, c.links) for c in second.classes] == [
        ("Fault", (), ()),
        ("Pump", (), ()),
        ("screw pump", ("Pump",), ()),
    ]
    assert [(t.name, t.domain, t.range) for t in second.types] == [("hasFault", (), ())]
    assert [thing.key for thing in second.things] == ["Fault:wear", "Pump:p-1"]
    assert [term.name for term in second.terms] == ["wear"]
    assert second.facts == (KnownFact("Pump:p-1", "hasFault", "Fault:wear"),)
    assert third == Ontology(
        (Class("screw pump", "urn:x:X00012"),), terms=(Term("screw pump", "screw pump"),)
    )


def test_a_file_of_things_needs_no_declarations():
    ontology = read(":a a :Pump ; :feeds :b ; :weight 3 . :b a :Tank .")
    assert ontology.facts == (KnownFact("Pump:a", "feeds", "Tank:b"),)
    assert [t.name for t in ontology.types] == ["feeds"]


def test_json_ld_graphs_are_read_and_files_share_no_blank_nodes():
    def file(kind, member):
        domain = {"@id": "_:b0", f"{OWL}unionOf": {"@list": [{"@id": f"urn:x:{member}"}]}}
        node = {"@id": f"urn:x:{kind}", "https://schema.org/domainIncludes": domain}
        return kind, json.dumps({"@id": "urn:x:graph", "@graph": [node]})

    [first, second], _ = parse_rdf_files([file("r", "A"), file("q", "B")])
    assert (first.types[0].domain, second.types[0].domain) == (("A",), ("B",))


def test_restrictions_are_links():
    text = """:hasPart owl:inverseOf :partOf .
    :A rdfs:subClassOf [ owl:onProperty :r ; owl:allValuesFrom [ owl:unionOf (:X :Y) ] ] .
    :B owl:equivalentClass [ owl:intersectionOf
        (:A [ owl:onProperty :r ; owl:onClass :X ; owl:minQualifiedCardinality 2 ]) ] .
    :C rdfs:subClassOf [ owl:onProperty [ owl:inverseOf :hasPart ] ; owl:someValuesFrom :X ] ."""
    assert links(text) == {
        "A": (("r", "X"), ("r", "Y")),
        "B": (("r", "X"),),
        "C": (("partOf", "X"),),
    }
    assert not notes(text)


def test_what_a_class_must_not_have_is_no_link():
    text = """:A rdfs:subClassOf
        [ owl:onProperty :r ; owl:onClass :X ; owl:maxQualifiedCardinality 0 ],
        [ owl:complementOf [ owl:onProperty :r ; owl:someValuesFrom :X ] ],
        [ owl:onProperty :r ; owl:allValuesFrom [ owl:complementOf :X ] ],
        [ owl:onProperty :size ; owl:someValuesFrom xsd:int ] ."""
    assert links(text) == {}
    assert notes(text) == (
        "Left out: restriction that links no two classes (4), datatype property (1), "
        "disjointness (1)."
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":A owl:equivalentClass [ owl:intersectionOf (:B :C) ] .", {"A": ("B", "C")}),
        (":A owl:intersectionOf (:B [ owl:intersectionOf (:C) ]) .", {"A": ("B", "C")}),
        (":A owl:equivalentClass [ owl:unionOf (:B :C) ] .", {"B": ("A",), "C": ("A",)}),
        (":A owl:disjointUnionOf (:B :C) .", {"B": ("A",), "C": ("A",)}),
        (":A owl:equivalentClass :B .", {"A": ("B",), "B": ("A",)}),
        (":A rdfs:subClassOf [ owl:unionOf (:B :C) ] .", {}),
        (":A rdfs:subClassOf :A, :B, :C, owl:Thing . :C skos:broader :A .",
         {"A": ("B", "C"), "C": ("A",)}),
        (":A owl:intersectionOf _:l . _:l rdf:first :B ; rdf:rest _:l .", {"A": ("B",)}),
        (":B a owl:Class . :a a skos:Concept, :B, :Other .", {"a": ("B",)}),
    ],
)  # fmt: skip
def test_axioms_give_parents(text, expected):
    assert parents(text) == expected


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        (":A, :B", ("A", "B")),
        ("[ owl:unionOf (:A [ owl:intersectionOf (:B [ owl:complementOf :C ]) ]) ]", ("A", "B")),
        ("[ owl:intersectionOf (:A :B) ]", ("A", "B")),
        ("[ owl:unionOf (:A [ owl:onProperty :q ; owl:someValuesFrom :B ]) ]", ()),
        ("[ owl:unionOf (:A [ owl:complementOf :B ]) ]", ()),
        ("[ owl:unionOf (:A skos:Concept) ]", ()),
        (":A, owl:Thing", ()),
        (":A . :A owl:intersectionOf (:B [ owl:onProperty :q ; owl:hasValue :x ])", ("A", "B")),
        (":A . :A owl:equivalentClass [ owl:onProperty :q ; owl:someValuesFrom :B ]", ()),
        (":A . :A owl:unionOf (:B :C)", ("A",)),
    ],
)
def test_a_domain_is_never_narrower_than_the_file_means(domain, expected):
    assert ends(f":r rdfs:domain {domain} .")["r"] == (expected, ())


def test_a_domain_stays_open_until_its_import_is_loaded():
    text = """: a owl:Ontology ; owl:imports <urn:y:> . :Pump rdfs:subClassOf y:Machine .
    :r rdfs:domain y:Object ; rdfs:range :Pump ."""
    base = "y: a owl:Ontology . y:Machine rdfs:subClassOf y:Object ."
    assert ends(text) == {"r": ((), ("Pump",))}
    assert 'needs a missing import (1). 1 import not fetched: "urn:y:"' in notes(text)
    assert ends(text, base) == {"r": (("Object",), ("Pump",))}
    assert not notes(text, base)


def test_schema_org_ends_are_read_without_their_datatypes():
    text = """:at s:domainIncludes :A, :B ; s:rangeIncludes :Place, s:Text .
    :title s:domainIncludes :A ; s:rangeIncludes s:Text . :short rdfs:subPropertyOf :title ."""
    assert ends(text) == {"at": (("A", "B"), ("Place",))}


def test_an_inverse_fills_in_what_is_missing():
    text = """:shows kg:role "hasFault" ; rdfs:domain :Item ; rdfs:range :Fault .
    :seenOn owl:inverseOf :shows ; rdfs:domain :Sign ."""
    assert read(text).types == (
        RelationType("seenOn", "urn:x:seenOn", "faultOf", ("Sign",), ("Item",), (), "shows"),
        RelationType("shows", "urn:x:shows", "hasFault", ("Item",), ("Fault",), (), "seenOn"),
    )


def test_both_ends_of_a_symmetric_type_allow_both():
    text = """:near a owl:SymmetricProperty ; rdfs:domain :A ; rdfs:range :B .
    :touches rdfs:subPropertyOf :near ."""
    both = ("A", "B")
    assert ends(text) == {"near": (both, both), "touches": (both, both)}
    assert [t.symmetric for t in read(text).types] == [True, False]


def test_sub_properties_inherit_across_files_and_cycles():
    base = ":causes rdfs:domain :Event ; rdfs:range :Fault ."
    text = """:a rdfs:subPropertyOf :causes, :b . :b rdfs:subPropertyOf :a ; rdfs:range :Leak .
    :c owl:inverseOf :b ."""
    [_, part], _ = parts(base, text)
    assert [(t.role, t.domain, t.range, t.parents) for t in part.types[:3]] == [
        ("causes", ("Event",), ("Fault", "Leak"), ("b", "causes")),
        ("causes", ("Event",), ("Leak",), ("a",)),
        ("causedBy", ("Leak",), ("Event",), ()),
    ]


def test_parents_that_disagree_give_no_role():
    text = ":r rdfs:subPropertyOf :causes, :partOf ."
    assert read(text).roles == {"causes": "causes", "partOf": "partOf"}
    assert "disagree (1)" in notes(text)


def test_concepts_are_classes_whose_labels_are_synonyms():
    ontology = read(""":c00123 skos:prefLabel "轴承"@zh ; rdfs:label "bearing"@en-GB ;
        skos:altLabel "brg" . :Part skos:narrower :c00123 .""")
    assert ontology.ancestors["bearing"] == {"bearing", "Part"}
    assert {(t.name, t.preferred) for t in ontology.terms} == {
        ("bearing", "bearing"), ("brg", "bearing"), ("轴承", "bearing")
    }  # fmt: skip


def test_a_flat_term_list_gives_classes_types_and_labels():
    ontology = read(""":Zoo :category "type" ; :name "Zoo" ; :nameZh "动物园" ; :nameId "7" ;
        :alternateName "menagerie" ; :synonym_fr "parc" ; :wikidataName "z" .
        :about :category "property" .""")
    assert [t.name for t in ontology.types] == ["about"]
    assert {(t.name, t.language) for t in ontology.terms} == {
        ("Zoo", ""), ("动物园", "zh"), ("menagerie", ""), ("parc", "fr")
    }  # fmt: skip


def test_two_iris_never_share_a_name():
    text = "y:Pump rdfs:subClassOf :Pump . :Pump_2 a owl:Class ."
    assert {c.name: c.iri for c in read(text).classes} == {
        "Pump": "urn:y:Pump", "Pump_2": "urn:x:Pump_2", "Pump_3": "urn:x:Pump"
    }  # fmt: skip
    assert "Pump_3 (urn:x:Pump)" in notes(text)


def test_a_long_chain_of_name_clashes_is_quick_and_gets_a_short_note():
    text = "".join(f"<urn:{i}:A> rdfs:subClassOf <urn:{i + 1}:A> ." for i in range(2999))
    start = time.process_time()
    [ontology], [note] = parts(text)
    assert time.process_time() - start < 5
    assert len(ontology.classes) == 3000
    assert note.startswith("2,999 classes") and len(note) < 200


def test_an_individual_takes_its_deepest_class():
    text = ":Pump rdfs:subClassOf :Item . :p a :Asset, :Item, :Pump . :q a owl:NamedIndividual ."
    assert read(text).things == (Thing("p", "Pump", "urn:x:p"),)
    assert notes(text) == (
        "Left out: further class of an individual (1), individual with no class or no IRI (1)."
    )


def test_an_ill_formed_value_logs_no_traceback(caplog):
    assert "value of a thing (1)" in notes(':p a :Pump ; :built "soon"^^xsd:date .')
    assert not caplog.records


def test_an_empty_file_among_others_is_named():
    assert notes(":A a owl:Class .", "") == '"1.ttl" has no classes or relation types.'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"@context": ["urn:x:context"], "@id": "urn:x:a"}', "urn:x:context, which kegi does not"),
        ('{"@context": {"@import": "urn:x:more"}}', "urn:x:more, which kegi does not"),
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "urn:x:part">]><r>&e;</r>', "XML entity urn:x:part"),
        ('<!DOCTYPE r SYSTEM "urn:x:dtd"><r/>', "XML entity urn:x:dtd"),
        ("# note\nPrefix(:=<urn:x:>)\nOntology()", "functional syntax.*save it as Turtle"),
        ("Prefix: : <urn:x:>\nClass: A", "Manchester syntax.*save it as Turtle"),
        (f'<?xml version="1.0"?><Ontology xmlns="{OWL}"/>', "OWL/XML.*save it as Turtle"),
        ("<!doctype html><html><br></html>", "is a web page"),
        (f'<rdf:RDF xmlns:rdf="{RDF}">', "not valid RDF/XML"),
        (PREFIXES + ":a :b", "not valid Turtle"),
        (PREFIXES, "has no classes"),
        (PREFIXES + ':r a owl:ObjectProperty ; kg:role "cause" .', 'mean "causes"'),
        (PREFIXES + ':r a owl:ObjectProperty ; kg:role "causes", "fixes" .', "keep one"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(text, message):
    with pytest.raises(KgError, match=message):
        parse_rdf_files([("o", text)])
