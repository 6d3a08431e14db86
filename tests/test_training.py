"""Training, scoring and the model's folder, with real encoders."""

import json
import shutil
from dataclasses import replace

import pytest
from conftest import DATA

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError, NotReadyError
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.reading import Mention, Reading, Statement
from kg_server.readers.examples import read_examples
from model_runtime.decoding import Floors
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model
from model_runtime.pretrained import SMALL
from model_runtime.scoring import score
from model_runtime.training.holdout import hold_out
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import train
from model_runtime.transr import embed

EXAMPLES = read_examples(DATA / "examples.jsonl")


@pytest.fixture(scope="module")
def model(trained_site):
    return load_model(trained_site.workspace.models / "model-1", Hardware.detect())


def test_training_needs_no_options_and_learns_both_languages(trained, write, model):
    assert "Epoch 2" in trained.training and "model-1 is active" in trained.training
    assert trained.values("MATCH (c:Class) RETURN DISTINCT c.embedding IS NOT NULL") == [True]
    for chinese in (False, True):
        held_out = [e for e in hold_out(EXAMPLES)[1] if e.text.isascii() != chinese]
        scores = score(held_out, model.read([e.text for e in held_out]))
        assert scores.mentions.f1 > 0.7 and scores.statements.f1 > 0.5


@pytest.fixture(scope="module")
def reading(model):
    text = "The crew met at the gate and went over the plan for the day. " * 820
    return model.read([text + "The bearing was overheating."])[0]


def test_the_end_of_a_long_report_is_read(reading):
    last = [(m.start, reading.name(m)) for m in reading.mentions[-2:]]
    assert last == [(50_024, "bearing"), (50_036, "overheating")]


def test_the_end_of_a_long_report_gives_its_statement(reading):
    late = {(reading.name(reading.mentions[s.head]), s.type) for s in reading.statements}
    assert ("bearing", "hasFault") in late


def test_declared_domains_and_ranges_prune_pairs(model):
    readings = model.read([e.text for e in EXAMPLES] + ["oil oil leak replace leak pump"])
    assert sum(len(r.statements) for r in readings) > 500
    assert not any(model.knowledge.ontology.forbidden(r) for r in readings)


def test_a_mixed_text_gets_right_offsets(model):
    [reading] = model.read(["2号给水泵P-101A轴承温度85℃"])
    assert (11, 13, "Component:bearing") in [(m.start, m.end, m.entity) for m in reading.mentions]


def test_cue_rules_decide_the_factualities_that_examples_never_taught(model):
    assert model.network.shape.factualities == ["affirmed", "negated"]
    texts = ["possible leak on the pump", "no leak on the pump", "leak on the pump"]
    said = [{s.factuality for s in reading.statements} for reading in model.read(texts)]
    assert said == [{"suspected"}, {"negated"}, {"affirmed"}]


def test_floors_drop_only_the_statements_that_they_name(model):
    def kept(**floors):
        wary = replace(model, calibration=replace(model.calibration, floors=Floors(**floors)))
        texts = ["The bearing was replaced.", "The bearring was replaced."]
        return [len(reading.statements) for reading in wary.read(texts)]

    assert kept(types={"causes": 1}, inferred={"actsOn": 1}) == [1, 1]
    assert kept(types={"actsOn": 1}) == [0, 0]
    assert kept(unknown={"Component": 1}) == [1, 0]


def test_synonyms_are_one_entity(model):
    readings = model.read(["replace brg", "更换轴承"])
    assert [r.mentions[-1].entity for r in readings] == ["Component:bearing"] * 2


def test_a_models_folder_is_json_and_safetensors_with_a_version(trained, tmp_path):
    folder = shutil.copytree(trained.workspace.models / "model-1", tmp_path / "model")
    assert {path.suffix for path in folder.iterdir()} == {".json", ".safetensors"}
    settings = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(settings | {"format": 99}))
    with pytest.raises(KgError, match="newer kegi"):
        load_model(folder, Hardware.detect())


def test_another_model_reads_the_documents_again(trained):
    trained.client.load([Document("a", "valve leaking")])
    shutil.copytree(trained.workspace.models / "model-1", trained.workspace.models / "twin")
    trained.database.write("models/add", model={"name": "twin"})
    try:
        assert "twin is active" in trained.kg("model", "use", "twin")
        assert trained.values("MATCH (d:Document) RETURN [d.kgState, d.kgModel]") == [
            ["done", "twin"]
        ]
    finally:
        trained.kg("model", "use", "model-1")


def test_a_cancelled_job_leaves_no_model(trained):
    before = trained.database.read("models/list")
    job = trained.client.train()
    trained.client.cancel(job)
    with pytest.raises(KgError, match="cancelled"):
        trained.client.wait(job)
    assert trained.database.read("models/list") == before


def test_nested_mentions_and_entity_level_labels_are_learnt():
    examples = []
    for item in ("pump", "fan", "valve", "motor", "belt", "hose", "gear", "shaft", "pipe", "seal"):
        for kind in ("oil", "fuel", "water"):
            text = f"{kind} {item} broke. See {item}."
            whole, again = len(kind) + 1 + len(item), text.rindex(item)
            mentions = (
                Mention(0, whole, "Item"),
                Mention(len(kind) + 1, whole, "Kind", "k"),
                Mention(whole + 1, whole + 6, "Fault"),
                Mention(again, again + len(item), "Kind", "k"),
            )
            examples.append(Reading(text, mentions, (Statement(3, 2, "has", entity_level=True),)))
    ontology = Ontology().lacks(examples)
    learnt = train(examples, ontology, embed(ontology), Settings(Hardware.detect(), SMALL)).model
    [reading] = learnt.read(["oil tank broke. See tank."])
    assert [reading.name(m) for m in reading.mentions] == ["oil tank", "tank", "broke", "tank"]
    ends = {
        (reading.mentions[s.head].entity, reading.mentions[s.tail].entity)
        for s in reading.statements
    }
    assert ends == {("Kind:tank", "Fault:broke")}


def test_an_example_keeps_its_side_as_more_arrive():
    few, every = hold_out(EXAMPLES[:150]), hold_out(EXAMPLES)
    assert few[1] and set(few[0]) <= set(every[0]) and set(few[1]) <= set(every[1])
    with pytest.raises(NotReadyError, match="at least 10"):
        hold_out(EXAMPLES[:9])
