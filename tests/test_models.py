"""Carrying models between workspaces, and which one is active."""

import json
from zipfile import ZipFile

import pytest
from safetensors.torch import load, save

from kg_server.model_archive import FACTS, FILES


def repacked(archive, path, **changed):
    with ZipFile(archive) as old, ZipFile(path, "w") as new:
        for name in (*FILES, FACTS):
            new.writestr(name, changed.get(name.split(".")[0], bytes)(old.read(name)))
        new.writestr("../outside.py", "")
    return path


@pytest.fixture(scope="module")
def archive(trained_site, tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "model.zip"
    trained_site.kg("model", "export", trained_site.client.status().model, path)
    return path


def test_an_imported_model_reads_alike_and_a_worse_one_waits(
    trained, spare_site, archive, tmp_path
):
    site, text = spare_site, "The bearing was overheating."
    assert "No other model has been active" in site.kg("model", "back", fails=True)
    assert "Imported as model-1. model-1 is active" in site.kg("model", "import", archive)
    assert list(site.client.extract([text])) == list(trained.client.extract([text]))
    site.cypher("CALL kg.ingest([{id: 1, text: $text}])", text=text)

    def deafened(content):
        return save(load(content) | {"local_bias": load(content)["local_bias"] - 100})

    worse = repacked(archive, tmp_path / "worse.zip", weights=deafened)
    assert "cannot be compared; `kg model use model-2`" in site.kg("model", "import", worse)
    # A verdict is an example that neither has seen.
    site.cypher("MATCH ()-[s:STATES]->() CALL kg.review.accept(s) YIELD id RETURN id")
    told = site.kg("model", "import", worse)
    assert "model-1 stays active. On 1 example that neither trained on" in told
    assert "100.0% for mentions and statements, and model-3 has 100.0% and 0.0%" in told

    site.kg("model", "use", "model-3")
    assert site.values("MATCH ()-[s:STATES]->() RETURN s.reviewed") == [True]
    assert "model-1 is active" in site.kg("model", "back")
    assert site.values("MATCH (d:Document) RETURN d.kgModel") == ["model-1"]
    assert not list(site.workspace.home.rglob("outside.py"))


def test_a_student_is_trained_on_the_stored_documents(spare_site, archive):
    site = spare_site
    site.kg("model", "import", archive)
    assert "at least 100 different documents" in site.kg("model", "distill", fails=True)
    rows = [{"id": f"D{n}", "text": f"Pump {n} was leaking."} for n in range(100)]
    site.cypher("CALL kg.ingest($rows)", rows=rows)
    teacher = site.client.status().model
    told = site.kg("model", "distill")
    assert "(first 2 layers)" in told and f"It learnt from {teacher}. With no examples" in told
    assert site.values("MATCH (m:Model) WHERE m.encoder CONTAINS '2 l' RETURN m.estimated") == [
        True
    ]


def test_a_damaged_archive_is_refused(trained, archive, write, tmp_path):
    def recipe(content):
        return json.dumps(json.loads(content) | {"recipe": "os.system"})

    before = trained.kg("model", "list")
    assert "is no whole model" in trained.kg("model", "import", write("a.zip", "text"), fails=True)
    damaged = repacked(archive, tmp_path / "b.zip", model=recipe)
    assert "The model is damaged" in trained.kg("model", "import", damaged, fails=True)
    assert 'no model "best"' in trained.kg("model", "export", "best", tmp_path / "c", fails=True)
    assert trained.kg("model", "list") == before
