"""The one write, on a real Neo4j, with readings made by hand."""

import random
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from graph_schema.plain.document import Document
from graph_schema.plain.entity import Entity
from graph_schema.plain.errors import KgError
from graph_schema.plain.names import entity_key
from graph_schema.plain.reading import Mention, Reading, Statement
from graph_schema.store.documents import Origin, forget_documents, store_documents, write_readings
from graph_schema.store.schema import prepare

HERE = Origin("default")
FACTS = """
MATCH (h:Entity)-[f]->(t:Entity) WHERE f.support IS NOT NULL
RETURN [h.name, type(f), t.name, f.support, f.confidence, f.inferred]
"""


def reading(key, names, statements, class_name="Part"):
    mentions, at = [], 0
    for name in names:
        mention = Mention(at, at + len(name), class_name, entity_key(class_name, name))
        mentions.append(replace(mention, referent=Entity.named(class_name, name)))
        at += len(name) + 1
    return Reading(
        " ".join(names), tuple(mentions), tuple(statements), f"7:default:{key}", True, (0,)
    )


def put(site, *readings):
    documents = [Document(r.id.split(":")[2], r.text) for r in readings]
    store_documents(site.database, documents, HERE)
    write_readings(site.database, readings, "m")


def facts(site):
    return sorted(map(tuple, site.values(FACTS)))


def test_a_fact_counts_documents_and_keeps_its_best_confidence(bare):
    twice = [Statement(0, 1, "has", confidence=0.914), Statement(2, 1, "has", confidence=0.6)]
    put(bare, reading("a", ["pump", "seal", "pump"], twice))
    put(
        bare,
        reading("b", ["pump", "seal"], [Statement(0, 1, "has", confidence=0.7, inferred=True)]),
    )
    put(bare, reading("c", ["pump", "seal"], [Statement(0, 1, "has", "negated")]))
    assert facts(bare) == [("pump", "has", "seal", 2, 0.91, False)]
    forget_documents(bare.database, ["a"], "default")
    assert facts(bare) == [("pump", "has", "seal", 1, 0.7, True)]
    assert forget_documents(bare.database, ["b", "c", "x"], "default") == (2, ["x"])
    assert bare.snapshot() == ([], [])


def random_reading(rng, key):
    names = rng.choices(["pump", "seal", "leak", "轴承", "fan"], k=rng.randint(2, 4))
    statements = [
        Statement(
            *rng.sample(range(len(names)), 2),
            rng.choice(["has", "causes"]),
            rng.choice(["affirmed", "affirmed", "suspected"]),
            confidence=rng.choice([0.5, 0.62, 0.9]),
            inferred=rng.random() < 0.4,
        )
        for _ in range(rng.randint(0, 4))
    ]
    return reading(key, names, statements)


def expected_facts(readings):
    said = defaultdict(list)
    for r in readings:
        for s in r.statements:
            head, tail = r.name(r.mentions[s.head]), r.name(r.mentions[s.tail])
            if s.factuality == "affirmed" and head != tail:
                said[head, s.type, tail].append((r.id, s.confidence, s.inferred))
    return sorted(
        (*fact, len({x[0] for x in xs}), max(x[1] for x in xs), all(x[2] for x in xs))
        for fact, xs in said.items()
    )


def test_any_sequence_of_writes_leaves_the_facts_of_what_remains(bare):
    rng, held = random.Random(1), {}
    for _ in range(40):
        keys = rng.sample("abcdefgh", rng.randint(1, 4))
        if rng.random() < 0.3:
            forget_documents(bare.database, keys, "default")
            held = {key: r for key, r in held.items() if key not in keys}
        else:
            held |= {key: random_reading(rng, key) for key in keys}
            put(bare, *(held[key] for key in keys))
        assert facts(bare) == expected_facts(held.values())
        names = {r.name(m) for r in held.values() for m in r.mentions}
        assert sorted(bare.values("MATCH (e:Entity) RETURN e.name")) == sorted(names)


def test_writers_side_by_side_get_exact_sums(bare):
    rng = random.Random(2)
    readings = [random_reading(rng, str(key)) for key in range(60)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda r: put(bare, r), readings))
    assert facts(bare) == expected_facts(readings)


def test_a_slow_reading_neither_lands_on_newer_text_nor_revives_a_document(bare):
    old = [reading(key, ["pump", "seal"], [Statement(0, 1, "has")]) for key in "ab"]
    put(bare, *old)
    store_documents(bare.database, [Document("a", "fan belt")], HERE)
    forget_documents(bare.database, ["b"], "default")
    write_readings(bare.database, old, "m")
    assert bare.values("MATCH (d:Document) RETURN [d.text, d.kgState]") == [["fan belt", "pending"]]
    assert bare.values("MATCH (m:Mention) RETURN m") == facts(bare) == []


@pytest.mark.parametrize(
    "stale", ["'5:00000000-0000-0000-0000-000000000000:1'", "elementId(other)"]
)
def test_a_stale_edge_id_is_only_a_cache(bare, stale):
    put(bare, reading("a", ["pump", "seal"], [Statement(0, 1, "has")]))
    bare.cypher(f"MATCH (t:KgFact), ()-[other:STATES]->() SET t.edge = {stale}")
    put(bare, reading("b", ["pump", "seal"], [Statement(0, 1, "has")]))
    assert facts(bare) == [("pump", "has", "seal", 2, 1.0, False)]


def test_names_stay_text_and_clashing_ones_get_an_underscore(bare):
    odd = "a`b) DETACH DELETE n //"
    put(
        bare,
        reading("a", ["x", "y"], [Statement(0, 1, "STATES"), Statement(1, 0, odd)], "Document"),
    )
    put(bare, reading("b", ["z"], [], odd))
    assert [fact[1] for fact in facts(bare)] == ["STATES_", odd]
    labels = bare.values("MATCH (e:Entity) UNWIND labels(e) AS label RETURN DISTINCT label")
    assert set(labels) == {"Entity", "Document_", odd}
    store_documents(bare.database, [Document("c", "t", {"source": "SAP", "kgState": "x"})], HERE)
    query = "MATCH (d:Document {id: 'c'}) RETURN [d.source, d.source_, d.kgState, d.kgState_]"
    assert bare.values(query) == [["default", "SAP", "pending", "x"]]


def test_the_users_own_nodes_and_edges_are_left_alone(bare):
    bare.cypher("CREATE (:Document {id: 'a', source: 'default'}), (:Entity {name: 'pump'})")
    put(bare, reading("a", ["pump", "seal"], [Statement(0, 1, "has")]))
    bare.cypher("MATCH (e:Entity {kgId: 'Part:seal'}) CREATE (:Stock)-[:OF]->(e)")
    forget_documents(bare.database, ["a"], "default")
    left = bare.values("MATCH (n:Document|Entity) RETURN coalesce(n.kgId, n.id, n.name)")
    assert sorted(left) == ["Part:seal", "a", "pump"]


def test_kinds_and_what_a_document_is_about_come_and_go_with_it(bare):
    plain = reading("a", ["seal"], [])
    left = plain.mentions[0].referent.narrowed("Part:left seal", "left seal")
    narrow = replace(plain.mentions[0], entity=left.key, referent=left, about=True)
    put(bare, plain)
    before = bare.snapshot()
    put(bare, replace(plain, id="7:default:b", mentions=(narrow,)))
    query = "MATCH (d)-[:ABOUT]->(e)-[:KIND_OF]->(kind) RETURN [d.id, e.name, kind.name]"
    assert bare.values(query) == [["b", "left seal", "seal"]]
    forget_documents(bare.database, ["b"], "default")
    assert bare.snapshot() == before
    put(bare, replace(plain, mentions=(narrow,)))
    forget_documents(bare.database, ["a"], "default")
    assert bare.snapshot() == ([], [])


def test_a_newer_graph_is_refused(bare):
    bare.cypher("MATCH (g:KgGraph) SET g.format = g.format + 1")
    try:
        with pytest.raises(KgError, match="newer kegi"):
            prepare(bare.database)
    finally:
        bare.cypher("MATCH (g:KgGraph) SET g.format = g.format - 1")
