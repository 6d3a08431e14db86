"""`kg export`, read back by the libraries that users would use."""

import csv
import io

import pytest
from conftest import DATA
from openpyxl import load_workbook
from rdflib import RDFS, Graph, Literal, URIRef
from told import tell

from graph_schema.rdf import export
from kg_server.readers.examples import read_examples

TEXT = '=1+1 "pump" <a>\\ noisy'
FACTS = """
MATCH (h:Entity)-[f]->(t:Entity) WHERE f.support IS NOT NULL
RETURN [h.name, type(f), t.name, f.support, f.confidence]
"""
PREFIXES = "PREFIX kg: <urn:kegi:> PREFIX prov: <http://www.w3.org/ns/prov#> "
SPARQL = """SELECT ?h ?p ?t ?support ?confidence {
  ?fact rdf:subject ?s; rdf:predicate ?r; rdf:object ?o;
    kg:support ?support; kg:confidence ?confidence.
  ?s ?r ?o; rdfs:label ?h. ?r rdfs:label ?p. ?o rdfs:label ?t }"""


@pytest.fixture
def graph(trained):
    tell(
        trained,
        ("WO 1/<2>", None, None, 0, '=1+1 "[pump|E1]" <a>\\ [noisy|F2] ## 1>2', 0.9),
        ("2", None, None, 0, "[泵|E1][异响|F2]，[轴承|C3]没有[磨损|F4!] ## 1>2 3>4", 0.6),
    )
    return trained


@pytest.mark.parametrize("suffix", [".ttl", ".nt", ".jsonld"])
def test_sparql_finds_the_same_facts_as_cypher(graph, tmp_path, suffix):
    graph.kg("export", tmp_path / f"facts{suffix}")
    read = Graph().parse(tmp_path / f"facts{suffix}")
    found = [[cell.toPython() for cell in row] for row in read.query(PREFIXES + SPARQL)]
    assert sorted(found) == sorted(graph.values(FACTS))
    assert ["pump", "hasFault", "pump noise", 2, 0.9] in found
    assert (URIRef("urn:kegi:demo:pump"), URIRef("urn:kegi:demo:hasFault"), None) in read
    sources = "SELECT ?id ?text { ?s prov:entity/kg:id ?id; kg:evidence ?text }"
    cited = {str(key): str(text) for key, text in read.query(PREFIXES + sources)}
    assert cited == {"WO 1/<2>": TEXT, "2": "泵异响，轴承没有磨损"}


@pytest.mark.parametrize("syntax", export.SYNTAXES.values())
@pytest.mark.parametrize("count", [0, 5])
def test_rdf_written_in_pieces_is_one_graph(monkeypatch, syntax, count):
    monkeypatch.setattr(export, "_CHUNK", 2)
    triples = {(URIRef(f"urn:{i}:s"), URIRef(f"urn:{i}:p"), RDFS.label) for i in range(count)}
    triples |= {(RDFS.label, RDFS.label, Literal(i)) for i in range(count)}
    export.write_rdf(iter(triples), syntax, file := io.StringIO())
    assert set(Graph().parse(data=file.getvalue(), format=syntax)) == triples


def test_tables_hold_evidence_as_text(graph, tmp_path):
    assert "Wrote 5 facts" in graph.kg("export", tmp_path / "facts.xlsx")
    cells = load_workbook(tmp_path / "facts.xlsx").active[2]
    assert [cell.value for cell in cells] == [
        *("pump", "Equipment", "hasFault", "pump noise", "Fault", 0.9, 2, False, False),
        *(TEXT, "WO 1/<2>; 2"),
    ]
    assert cells[9].data_type == "s"
    graph.kg("export", tmp_path / "facts.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "facts.csv").read_text("utf-8-sig"))))
    assert (len(rows), rows[0]["evidence"]) == (5, f" {TEXT}")


def test_examples_come_back_and_no_file_is_overwritten(trained, tmp_path, write):
    def labels(path):
        return sorted((e.text, e.mentions, e.statements) for e in read_examples(path, []))

    path = write("examples.jsonl", "mine")
    assert "add --overwrite" in trained.kg("export", path, fails=True)
    assert 'end it in ".ttl"' in trained.kg("export", tmp_path / "facts.pdf", fails=True)
    assert ([p.name for p in tmp_path.iterdir()], path.read_text()) == ([path.name], "mine")
    trained.kg("export", path, "--overwrite")
    assert labels(path) == labels(DATA / "examples.jsonl")
