"""The answer procedures and their commands, on readings made by hand."""

import json
import time
from datetime import date, datetime

import pytest
from told import tell

from graph_schema.plain.errors import KgError

NOISY = "[pump|E1] [noisy|F2]"
ORDERS = [
    ("1", "P-101A", date(2026, 1, 10), 100, f"{NOISY}, [bearing|C3] [worn|F4]. [Replaced|A5] "
     "[bearing|C6]. ## 1>2 3>4 4>2 5>6 4>5"),
    ("2", "p 101a", "2026-01-30", "50", f"{NOISY}. [Lubricated|A3] [pump|E4], no help. "
     "## 1>2 3>4 2>3!"),
    ("3", "P-101A", datetime(2026, 2, 9, 8), 30, "[Aligned|A1] [pump|E2] ## 1>2"),
    ("4", "P-202", date(2026, 3, 1), 10, f"{NOISY} from [cavitation|F3] ## 1>2 3>2"),
    ("5", "P-202", date(2026, 3, 5), 10, f"{NOISY} from [cavitation|F3] ## 1>2 3>2"),
    ("6", "P-202", date(2026, 3, 5), None, f"{NOISY}, maybe [loose|F3?] [bolt|C4] ## 1>2 4>3 3>2"),
    ("7", "F-1", date(2026, 4, 1), 9, "[fan|E1] [noisy|F2] from [imbalance|F3] ## 1>2 3>2"),
    ("8", "F-1", None, 7, "[bearing|C1] [worn|F2] from [contamination|F3] ## 1>2 3>2"),
    ("9", None, date(2026, 5, 1), 5, "monthly paperwork"),
    ("10", "F-1", date(2026, 4, 21), 20, "[fan|E1] and [motor|E2] [overheating|F3] ## 1>3 2>3"),
    ("11", "F-1", date(2026, 6, 1), 1, "[pump|E1] not [noisy|F2!] ## 1>2"),
]  # fmt: skip


@pytest.fixture
def plant(trained):
    tell(trained, *ORDERS)
    return trained


def call(site, query, *columns, **parameters):
    return [tuple(row[c] for c in columns) for row in site.cypher(f"CALL {query}", **parameters)]


def test_diagnose_ranks_this_item_first_and_keeps_statuses_apart(plant):
    rows = plant.cypher("CALL kg.diagnose('pump noisy')")
    shown = [(r["kind"], r["status"], r["name"], sorted(r["documents"])) for r in rows]
    assert shown[:6] == [
        ("cause", "confirmed", "cavitation", ["4", "5"]),
        ("cause", "confirmed", "bearing wear", ["1"]),
        ("cause", "possible", "bolt looseness", ["6"]),
        ("cause", "confirmed", "imbalance", ["7"]),
        ("fix", "confirmed", "replace bearing", ["1"]),
        ("fix", "tried", "lubricate pump", ["2"]),
    ]
    assert rows[4]["chain"] == ["pump noise", "bearing wear", "replace bearing"]
    assert (rows[0]["basis"], rows[4]["basis"]) == (
        "4 of 5 orders name a cause",
        "2 of 5 orders name a fix",
    )
    assert (rows[0]["found"], rows[3]["found"]) == ("same item", "same symptom")
    # Order 8 has the cause of a worn bearing, but not of a noisy pump.
    assert not {"8", "11"} & {key for row in rows for key in row["documents"]}


def test_diagnose_prefers_the_asset_and_lists_what_followed_on_it(plant):
    rows = call(plant, "kg.diagnose('pump noisy', {asset: 'P101A'})", "kind", "name", "found")
    assert rows[:2] == [
        ("cause", "bearing wear", "same item, this asset"),
        ("cause", "cavitation", "same item"),
    ]
    assert {name for kind, name, _ in rows if kind == "followed"} == {
        "lubricate pump",
        "align pump",
    }
    march = call(plant, "kg.diagnose('pump noisy', {from: '2026-03', to: '2026-03'})", "documents")
    assert {key for (keys,) in march for key in keys} == {"4", "5", "6"}
    shown = plant.kg("diagnose", "pump noisy", "--asset", "P-101A")
    assert "Tried without success\n  pump noise <- lubricate pump" in shown
    assert "sequence only" in shown


def test_costs_are_split_and_add_up(plant):
    rows = {r["name"]: r for r in plant.cypher("CALL kg.badActors()")}
    assert sum(row["cost"] for row in rows.values()) == pytest.approx(242)
    assert [rows[name]["cost"] for name in ("fan", "motor", "unattributed")] == [19, 10, 5]
    assert (rows["fan"]["orders"], sorted(rows["fan"]["documents"])) == (2, ["10", "7"])
    assert call(
        plant, "kg.badActors({by: 'asset', to: 2026})", "name", "orders", "failures", "cost"
    ) == [
        ("P-101A", 3, 2, 180),
        ("F-1", 3, 2, 30),
        ("P-202", 3, 3, 20),
        ("unattributed", 1, 0, 5),
    ]
    printed = [json.loads(line) for line in plant.kg("bad-actors", "--json").splitlines()]
    assert printed == list(rows.values())


def test_time_between_failures_counts_a_day_once(plant):
    assert call(plant, "kg.timeBetweenFailures()", "asset", "failures", "meanDays") == [
        ("P-202", 2, 4),
        ("F-1", 2, 20),
        ("P-101A", 2, 20),
    ]
    by_item = "kg.timeBetweenFailures({by: 'item', asset: 'F-1'})"
    assert call(plant, by_item, "item", "meanDays") == [("fan", 20)]


def test_history_leaves_out_other_sides_and_parts_and_says_so(trained):
    tell(
        trained,
        ("a", "B", date(2026, 1, 1), 1, "[Replace|A1] [L/H cylinder|C2] ## 1>2"),
        ("b", "B", date(2026, 2, 1), 1, "[CYLINDER - LEFT|C1] [leaking|F2] ## 1>2"),
        ("c", "B", date(2026, 3, 1), 1, "[Replace|A1] [hose|C2] on [left cylinder|C3] ## 1>2 2>3"),
        ("d", "B", date(2026, 4, 1), 1, "[Replace|A1] [right cylinder|C2] ## 1>2"),
        ("e", "C", date(2026, 5, 1), 1, "[Replace|A1] [left cylinder|C2] ## 1>2"),
    )
    rows = trained.cypher("CALL kg.history('lh cylinder', {asset: 'B'})")
    assert [(r["document"], r["faults"], r["actions"]) for r in rows] == [
        ("b", ["left cylinder leak"], []),
        ("a", [], ["replace left cylinder"]),
    ]
    assert rows[0]["leftOut"] == [
        {"name": "hose", "documents": 1},
        {"name": "right cylinder", "documents": 1},
    ]
    replaced = "kg.history('cylinders', {action: 'replaced', limit: 2})"
    assert call(trained, replaced, "document", "total") == [("e", 3), ("d", 3)]
    shown = trained.kg("history", "upper cylinder")
    assert "No document is about" in shown and "Left out: left cylinder (3)" in shown


def test_explain_gives_sentences_and_the_path_across_them(trained):
    across = "The [pump|E1] is [noisy|F2] at the [coupling|C3]. The [coupling|C4] is [worn|F5]."
    tell(
        trained,
        ("a", "A", None, 0, f"{across} ## 1>2 4>5 5>2", 0.6),
        ("b", "B", None, 0, "[Worn|F1] [coupling|C2], [pump|E3] [noisy|F4] ## 2>1 3>4 1>4", 0.9),
    )
    rows = trained.cypher(
        "MATCH (:Entity)-[f:causes]->() CALL kg.explain(f) "
        "YIELD document, evidence, confidence, model, path RETURN *"
    )
    assert [(r["document"], r["confidence"], r["path"]) for r in rows] == [
        ("b", 0.9, None),
        ("a", 0.6, ["coupling wear", "coupling", "pump noise"]),
    ]
    assert rows[1]["evidence"] == "The pump is noisy at the coupling. … The coupling is worn."
    assert rows[1]["model"] == trained.client.status().model
    named = trained.kg("explain", "Coupling wear", "causes", "pump noise", "--asset", "A", "--json")
    assert [json.loads(line)["document"] for line in named.splitlines()] == ["a"]


def test_search_finds_by_words_and_by_meaning_in_both_languages(trained):
    tell(
        trained,
        ("a", "A", None, 0, "[windscreen|C1] [cracked|F2] ## 1>2"),
        ("b", "B", None, 0, "[电机|E1][轴承|C2][过热|F3] ## 2>1 2>3"),
        ("c", "B", None, 0, "paperwork (urgent) AND more"),
    )
    deadline = time.monotonic() + 120
    while trained.values("MATCH (e:Entity {kgIndexed: false}) RETURN e.name"):
        assert time.monotonic() < deadline
        time.sleep(0.2)

    def documents(text, **options):
        rows = call(trained, "kg.search($t, $o)", "kind", "documents", "matched", t=text, o=options)
        return [(keys[0], ways) for kind, keys, ways in rows if kind == "document"]

    assert documents("windshield")[0] == ("a", ["meaning"])
    assert documents("bearing")[0] == ("b", ["meaning"])
    assert documents("轴承")[0] == ("b", ["words", "meaning"])
    assert documents('(URGENT AND "* text:~') == [("c", ["words"])]
    assert documents("windscreen", asset="B") == []
    assert "windscreen cracked" in trained.kg("search", "cracked")


def test_a_fault_has_the_mode_of_its_term_or_of_the_nearest(plant, modes):
    rows = call(modes, "kg.failureModes({asset: 'F-1'})", "mode", "orders", "faults", "nearest")
    assert ("Heat", 1, [], ["overheating"]) in rows
    assert [(orders, faults) for mode, orders, faults, _ in rows if mode == "Noise"] == [
        (1, ["noise"])
    ]
    assert call(modes, "kg.failureMode('NOISY')", "mode", "similarity") == [("Noise", 1)]
    assert call(modes, "kg.failureMode('温度过高')", "mode", "term") == [("Heat", "too hot")]


def test_similar_classes_are_ordered_by_cosine(plant):
    vectors = dict(
        plant.values("MATCH (c:Class) WHERE c.embedding <> [] RETURN [c.name, c.embedding]")
    )
    own = vectors.pop("Equipment")
    cosines = {
        name: sum(a * b for a, b in zip(own, v, strict=True))
        / (sum(a * a for a in own) * sum(b * b for b in v)) ** 0.5
        for name, v in vectors.items()
    }
    rows = call(
        plant, "kg.ontology.similar('equipment', {limit: 99})", "class", "similarity", "documents"
    )
    assert [row[0] for row in rows] == sorted(cosines, key=cosines.get, reverse=True)
    assert rows[0][1] == pytest.approx(max(cosines.values()), abs=0.001)
    assert sorted(next(row[2] for row in rows if row[0] == "Component")) == ["1", "6", "8"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("kg.badActors({asset: 'P-999'})", 'No document is on the asset "P-999"'),
        ("kg.badActors({asset: ''})", 'No document is on the asset ""'),
        ("kg.badActors({from: '2026-02-30'})", '"2026-02-30" is no date'),
        ("kg.badActors({from: '3/1/2026'})", '"3/1/2026" is no date'),
        ("kg.badActors({from: 2027, to: date('2026-01-01')})", "ends before it begins"),
        ("kg.badActors({by: 'cost'})", "choose item or kind or asset"),
        ("kg.history('pump', {acton: 'x'})", 'did you mean "action"'),
        ("kg.search('pump', {limit: 0})", "must be 1 or more"),
        ("kg.diagnose(null)", "has no words"),
        ("kg.explain('pump')", "That is no fact"),
        ("kg.ontology.similar('Gadget')", 'no class "Gadget"'),
    ],
)
def test_a_bad_question_gets_its_reason(plant, query, message):
    with pytest.raises(KgError, match=message):
        plant.cypher(f"CALL {query}")


@pytest.fixture
def register(plant):
    plant.cypher(
        "CREATE (line:Asset {tag: 'Line 1'})<-[:PART_OF]-(:Asset {tag: 'SKID'})"
        "<-[:PART_OF]-(:Asset {tag: 'P101A'}), (line)<-[:PART_OF]-(:Asset {tag: 'P-202'})"
    )
    yield plant
    plant.cypher("MATCH (n:Asset|KgTag) DETACH DELETE n")
    plant.cypher("MATCH (g:KgGraph) REMOVE g.assetLabel, g.assetKey, g.assetParent")


def test_own_assets_are_linked_and_include_their_descendants(register, write):
    def linked(edge):
        return sorted(
            register.values(
                f"MATCH (x)-[:{edge}]->(a:Asset) RETURN [coalesce(x.id, x.name), a.tag]"
            )
        )

    def orders(asset):
        rows = register.cypher("CALL kg.badActors({by: 'asset', asset: $a})", a=asset)
        return sum(row["orders"] for row in rows)

    assert "no edge" in register.kg(
        "assets", "link", "--label=Asset", "--key=tag", "--parent=part_of", fails=True
    )
    link = "kg.assets.link({label: 'Asset', key: 'tag', parent: 'PART_OF'})"
    assert call(register, link, "tag", "orders") == [("F-1", 4)]
    assert [key for key, tag in linked("ON_ASSET") if tag == "P101A"] == ["1", "2", "3"]
    assert (orders("line 1"), orders("SKID"), orders(["P-202", "F-1"])) == (6, 3, 7)

    tell(register, ("12", None, None, 0, "[P-202|E1] and [pump P-101A|E2] [tripped|F3] ## 1>3 2>3"))
    assert linked("NAMES_ASSET") == [["P-202", "P-202"], ["pump P-101A", "P101A"]]
    assert orders("SKID") == 4

    register.cypher("MATCH (a:Asset {tag: 'P-202'}) SET a.tag = 'F-1'")
    told = register.kg("load", write("more.csv", "id,asset,text\n13,X-9,fan is noisy today\n"))
    assert 'No asset node matches "P-202" and "X-9"' in told
    assert [key for key, tag in linked("ON_ASSET") if tag == "F-1"] == ["10", "11", "7", "8"]


def test_show_marks_the_mentions(trained):
    tell(trained, ("a", "A", None, 2, "[Pump|E1] \x1b is not [noisy|F2!] ## 1>2"))
    shown = trained.kg("show", "a")
    assert "[Pump](Equipment) \\u001b is not [noisy](Fault, negated)" in shown
    assert "asset: A  cost: 2" in shown and "Pump  hasFault  noisy" in shown
    assert 'has no document "b"' in trained.kg("show", "b", fails=True)
