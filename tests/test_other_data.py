"""kegi beside a plant's own nodes, indexes and constraints, which have the same labels."""

import pytest
from conftest import DATA, STORED, Site

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError
from graph_schema.store.schema import remove_all

RULES = (
    "CONSTRAINT theirDocument FOR (d:Document) REQUIRE d.number IS UNIQUE",
    "CONSTRAINT theirClass FOR (c:Class) REQUIRE c.code IS UNIQUE",
    "INDEX index_Entity_name FOR (e:Entity) ON e.name",
    "FULLTEXT INDEX kgTheirs FOR (d:Document) ON EACH [d.text]",
)
NODES = """
CREATE (d:Document {id: 'WO-1', source: 'default', text: 'theirs: agitator shaft bent', number: 1,
                    asset: 'P-101A', cost: 1000, date: date('2026-01-01')}),
  (d)-[:HAS_MENTION]->(m:Mention {name: 'shaft', sentence: 0, factuality: 'affirmed'}),
  (m)-[:REFERS_TO]->(e:Entity:Component {name: 'shaft', class: 'Component', known: true}),
  (m)-[:STATES {type: 'partOf', confidence: 0.5, factuality: 'affirmed'}]->(m),
  (e)-[:partOf {support: 9, inferred: false, known: false}]->(:Entity {name: 'theirs'}),
  (e)-[:INSTANCE_OF]->(c:Class {name: 'Component', code: 1}),
  (:Term {name: 'theirs'})-[:NAMES]->(c),
  (:Verdict {id: '1', head: 'theirs'})-[:ON]->(d), (d)-[:HAS_OPINION]->(:Opinion), (:Mention),
  (:Model {name: 'theirs', active: true}), (:Example {text: 'theirs'}), (:RelationType {name: 'x'})
"""
SCHEMA = (
    "SHOW INDEXES YIELD name, labelsOrTypes, properties, owningConstraint RETURN * ORDER BY name"
)


def test_every_command_leaves_them_as_they_were(spare_site, tmp_path, write):
    plant, server = spare_site, spare_site.database.server
    plant.workspace.runtime.stop()
    remove_all(plant.database)
    for rule in RULES:
        plant.cypher(f"CREATE {rule}")
    plant.cypher(NODES)
    before = plant.snapshot(), plant.cypher(SCHEMA)

    site = Site(tmp_path / "home")
    site.env |= {"NEO4J_URI": server.uri, "NEO4J_PASSWORD": server.password}
    try:
        site.kg("up")
        (site.workspace.home / "notes.txt").write_text("theirs")
        for command in (
            ("restore", STORED),
            ("load", write("a.csv", "id,text,asset\nWO-1,agitator shaft bent,P-101A"), "--update"),
            ("labels", "load", DATA / "examples.jsonl", "--replace"),
            ("entity", "merge", "shaft", "winding"),
            ("entity", "undo", "2"),
            ("review", "undo", "1"),
            ("review", "list"),
            ("review", "export", tmp_path / "review.csv"),
            ("search", "shaft"),
            ("diagnose", "shaft bent"),
            ("history", "shaft"),
            ("bad-actors",),
            ("model", "list"),
            ("export", tmp_path / "facts.csv"),
            ("assets", "link", "--label", "Document", "--key", "asset"),
            ("forget", "WO-1"),
            ("ontology", "load", DATA / "ontology.ttl", "--replace"),
            ("check",),
            ("backup", tmp_path / "backup.zip"),
        ):
            assert "theirs" not in site.kg(*command), command
        assert all("theirs" not in path.read_text("utf-8") for path in tmp_path.glob("*.csv"))
        held = plant.snapshot()
        assert "Aborted" in site.kg("uninstall", typed="n\n", fails=True)
        assert plant.snapshot() == held
        assert "Not deleted: 12 nodes of your own" in site.kg("uninstall", typed="y\n")
    finally:
        site.down()
    assert (plant.snapshot(), plant.cypher(SCHEMA)) == before
    assert plant.values("MATCH (n:KgGraph) RETURN n") == []
    assert [p.name for p in site.workspace.home.iterdir() if p.name != "run"] == ["notes.txt"]


def test_a_workspaces_neo4j_stays_while_it_has_the_users_nodes(spare_site):
    spare_site.cypher("CREATE (:Stock {part: 'seal'})")
    spare_site.kg("uninstall", "--yes")
    spare_site.up()
    assert spare_site.values("MATCH (s:Stock) RETURN s.part") == ["seal"]


def test_a_constraint_that_binds_kegi_is_named(bare):
    bare.cypher("CREATE CONSTRAINT theirs FOR (d:Document) REQUIRE d.id IS UNIQUE")
    try:
        bare.cypher("CREATE (:Document {id: 'a', text: 'theirs'})")
        with pytest.raises(KgError, match=r"constraint .* `id` = 'a'"):
            bare.client.load([Document("a", "pump")])
    finally:
        bare.cypher("DROP CONSTRAINT theirs")
    assert bare.values("MATCH (d:Document) RETURN d.text") == ["theirs"]
