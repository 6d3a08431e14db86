"""What users stored opens again: `format-1.zip` is a backup that must never be made anew.

Its model is a one-layer BERT that learnt `examples.jsonl` from random weights.
"""

import json
import stat
from zipfile import ZipFile

import pytest
from conftest import STORED

from graph_schema.plain.errors import KgError
from graph_schema.store.check import check
from graph_schema.store.schema import prepare, remove_all
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model

FACTS = """
MATCH (h:Entity)-[f]->(t:Entity) WHERE f.support > 0
RETURN h.name + ' ' + type(f) + ' ' + t.name AS fact, f.confidence AS confidence"""
STORED_FACTS = {
    "bearing partOf pump": 0.87,
    "bearing hasFault bearing overheating": 0.86,
    "coupling hasFault coupling misalignment": 0.81,
    "coupling misalignment fixedBy align": 0.82,
    "shaft partOf agitator": 0.85,
    "shaft hasFault shaft bent": 1.0,
    "winding partOf motor": 0.75,
    "motor hasFault motor trip": 0.76,
    "motor hasFault motor short circuit": 0.82,
    "气阀 partOf compressor": 0.76,
    "气阀 hasFault 气阀 damage": 0.78,
}
EVERY_TYPE = """
CALL kg.ingest([{id: 'types', text: 'line\\u2028two 🔧\\n', day: date('2026-03-18'),
  big: 9007199254740993,
  zoned: datetime('2026-10-25T02:30:00.123456789+01:00[Europe/Berlin]'), odd: 0.0 / 0.0,
  offset: datetime('2026-03-18T10:00+05:45'), utc: datetime('2026-03-18T10:00Z'),
  local: localdatetime('2026-03-18T10:00'), hour: time('10:00+02:00'), clock: localtime('10:00'),
  took: duration('P1M2DT3.5S'), flat: point({x: 1, y: 2}), days: [date('2026-01-01')],
  place: point({latitude: 3, longitude: 4, height: 5})}])
YIELD documents MATCH (d:Document {id: 'types'}) SET d.raw = $raw"""


def facts(site):
    return {row["fact"]: row["confidence"] for row in site.cypher(FACTS)}


def changed(path, name, change):
    with ZipFile(STORED) as old, ZipFile(path, "w") as new:
        for member in old.namelist():
            new.writestr(member, (change if member.endswith(name) else bytes)(old.read(member)))
    return path


def newer(content):
    return content.replace(b'"format": 1', b'"format": 2', 1)


def test_a_backup_that_cannot_be_used_changes_nothing(spare_site, write, tmp_path):
    content = STORED.read_bytes()
    for file, message in (
        (write("cut.zip", content[:400_000]), "is no whole backup"),
        (write("bit.zip", content[:400_000] + b"?" + content[400_001:]), "is no whole backup"),
        (changed(tmp_path / "new.zip", "graph.jsonl", newer), "written by a newer kegi"),
    ):
        assert message in spare_site.kg("restore", file, fails=True)
    assert spare_site.snapshot() == ([], []) and not list(spare_site.workspace.models.glob("*"))


def test_a_restore_that_was_cut_short_says_so_and_can_be_cleared(spare_site, tmp_path):
    site, cut = (
        spare_site,
        changed(tmp_path / "a.zip", "graph.jsonl", lambda lines: lines + b"{}\n"),
    )
    site.kg("restore", cut, fails=True)
    assert "A restore has not ended" in site.kg("check", fails=True)
    remove_all(site.database)
    prepare(site.database)
    assert site.snapshot() == ([], [])


def test_the_graph_and_the_model_of_format_1_open_whole(spare_site):
    site = spare_site
    assert "Restored 7 documents.\nmodel-1 is active." in site.kg("restore", STORED)
    assert facts(site) == STORED_FACTS and check(site.database) == []
    status = json.loads(site.kg("status", "--json"))
    assert [status[name] for name in ("entities", "facts", "examples")] == [130, 15, 30]
    assert site.values("CALL kg.review.list() YIELD verdict RETURN verdict ORDER BY verdict") == [
        "accepted",
        "rejected",
    ]
    # Reading them again needs the model, the verdicts and the merge.
    site.cypher("MATCH (d:Document) SET d.kgState = 'pending'")
    site.settle()
    assert facts(site) == pytest.approx(STORED_FACTS, abs=0.021)
    assert "This graph is not empty" in site.kg("restore", STORED, fails=True)


def test_a_backup_carries_every_kind_of_value_to_a_new_workspace(quick, spare_site, tmp_path):
    quick.cypher(EVERY_TYPE, raw=b"\x00\xff")
    quick.cypher("CALL kg.ingest([{id: 1, text: 'agitator shaft bent'}])")
    quick.cypher(
        "MATCH ()-[s:STATES {type: 'partOf'}]->() CALL kg.review.reject(s) YIELD id FINISH"
    )
    wanted, file = quick.snapshot(), tmp_path / "backup.zip"
    quick.cypher("MATCH (d:Document {id: '1'}) CREATE (d)-[:OF]->(:WorkOrder {secret: 'theirs'})")
    try:
        assert "leaves out 1 node of your own" in quick.kg("backup", file)
    finally:
        quick.cypher("MATCH (w:WorkOrder) DETACH DELETE w")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    spare_site.kg("uninstall", "--yes")
    assert not spare_site.workspace.home.exists()
    spare_site.up()
    spare_site.kg("restore", file)
    assert spare_site.snapshot() == wanted
    utc = "MATCH (d:Document {id: 'types'}) RETURN toString(d.utc)"
    assert spare_site.values(utc) == ["2026-03-18T10:00:00Z"]


def test_a_newer_model_is_refused(tmp_path):
    ZipFile(changed(tmp_path / "a.zip", "model.json", newer)).extractall(tmp_path)
    with pytest.raises(KgError, match="from a newer kegi"):
        load_model(tmp_path / "models" / "model-1", Hardware.detect())
