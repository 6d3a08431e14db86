"""Users' merges and splits, near matches and suggested terms, on a real graph."""

import csv

import pytest
from openpyxl import load_workbook

from graph_schema.plain.document import Document
from graph_schema.store.entities import read_rulings
from kg_server.suggestions import Name, with_near_matches, write_sheet

ITEMS = "MATCH (d:Document)-[:ABOUT]->(e) RETURN e.name ORDER BY d.id"


@pytest.fixture
def orders(trained):
    texts = [f"The {name} was replaced." for name in ("bearing", "bearring", "brg")]
    trained.client.load([Document(str(i), text) for i, text in enumerate(texts)])
    yield trained
    for number in read_rulings(trained.database)[1]:
        trained.kg("entity", "undo", number)


def test_a_near_match_is_only_proposed_and_a_merge_lasts_until_undone(orders):
    assert orders.values(ITEMS) == ["bearing", "bearring", "bearing"]
    assert "bearring  bearing" in orders.kg("entity", "similar")
    orders.kg("entity", "merge", "bearring", "bearing")
    assert orders.values(ITEMS) == ["bearing"] * 3

    orders.cypher("MATCH (d:Document) SET d.kgState = 'pending'")
    orders.cypher("CALL kg.ingest([{id: '3', text: 'The bearring was replaced.'}])")
    orders.settle()
    assert orders.values(ITEMS) == ["bearing"] * 4
    query = "MATCH (:Entity {name: 'replace bearing'})-[f:actsOn]->() RETURN f.support"
    assert orders.values(query) == [4]

    [number] = read_rulings(orders.database)[1]
    assert orders.values("CALL kg.entity.undo($id) YIELD state", id=number) == ["done"]
    assert orders.values(ITEMS) == ["bearing", "bearring", "bearing", "bearring"]


def test_a_split_frees_one_spelling(orders):
    assert orders.values("CALL kg.entity.split('BRG') YIELD state") == ["done"]
    assert orders.values(ITEMS) == ["bearing", "bearring", "brg"]
    assert "split" in orders.kg("entity", "list")
    assert "own name" in orders.kg("entity", "split", "bearing", fails=True)
    assert "No entity is named" in orders.kg("entity", "merge", "x", "bearing", fails=True)


def test_suggested_terms_are_a_sheet_that_loads(orders, bare, tmp_path):
    sheet = tmp_path / "terms.xlsx"
    orders.kg("ontology", "suggest", "--output", sheet)
    rows = list(load_workbook(sheet).active.values)
    assert rows[1:] == [("bearring", "Component", None, 1, "bearing", "The bearring was replaced.")]
    assert "exists" in orders.kg("ontology", "suggest", "--output", sheet, fails=True)
    assert "1 term" in bare.kg("ontology", "load", sheet)


def test_tags_and_short_words_are_never_near_matches():
    names = [Name(name, "Part", False, 1, "") for name in ("P-101A", "P-101B", "fan", "fin")]
    assert [name.similar for name in with_near_matches(names, 10)] == [""] * 4


def test_a_sheet_holds_no_formula(tmp_path):
    names = [Name("=1+1", "Part", False, 1, "@x")]
    write_sheet(names, tmp_path / "a.xlsx")
    write_sheet(names, tmp_path / "a.csv")
    assert load_workbook(tmp_path / "a.xlsx").active["A2"].data_type == "s"
    row = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))[1]
    assert (row[0], row[-1]) == (" =1+1", " @x")
