"""The int8 encoder, and students."""

import gc
import random
import weakref
from dataclasses import replace

import pytest
import torch
from onnx import numpy_helper
from test_recipes import EXAMPLES, FAULTS, ITEMS, ONTOLOGY, ORDERS, UNSEEN, order, settings

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.parts import Part
from kg_server.runtime.batcher import Batcher
from model_runtime import sections
from model_runtime.batch import Batch
from model_runtime.candidates import find_candidates
from model_runtime.hardware import Hardware
from model_runtime.layers import int8_layers
from model_runtime.model import Model
from model_runtime.model_folder import load_model, save_model
from model_runtime.training import quantising
from model_runtime.training.distilling import distil, needless_parts
from model_runtime.training.trainer import train
from model_runtime.transr import embed

CPU = Hardware(torch.device("cpu"), torch.float32)
WORDS = [*ITEMS, *FAULTS, "is", "found", "P-101A", "风机", ".", "\n"]
TEXTS = [" ".join(random.Random(n).choices(WORDS, k=1 + n % 12 * (n % 7))) for n in range(150)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quick") / "model"
    save_model(train(EXAMPLES, ONTOLOGY, embed(ONTOLOGY), settings("default")).model, folder)
    return folder


@pytest.fixture
def model(folder):
    return load_model(folder, CPU)


@torch.inference_mode()
def vectors(model, texts):
    return model.network.encoder(Batch(model.featurise(texts)))[0]


def test_a_model_that_is_let_go_is_freed_without_a_collection(folder):
    gc.disable()
    try:
        model = load_model(folder, CPU)
        model.read(TEXTS)
        held = weakref.ref(next(model.network.encoder.parameters()))
        del model
        assert held() is None
    finally:
        gc.enable()


def test_int8_vectors_are_close_to_those_in_floats(model):
    assert model.network.encoder.precision == "int8"
    quick = vectors(model, TEXTS)
    model.network.encoder.quantise({})
    likeness = torch.cosine_similarity(quick, vectors(model, TEXTS))
    assert 0.98 < likeness.mean() < 1 and likeness.min() > 0.8


def test_a_text_has_the_same_int8_vectors_in_any_batch(model):
    assert torch.equal(vectors(model, TEXTS), torch.cat([vectors(model, [t]) for t in TEXTS]))


def test_no_two_int8_products_overflow_16_bits(model):
    encoder = model.network.encoder
    graph = int8_layers._Graph(encoder.transformer, encoder.ranges)
    graph.products("x", ["encoder.layer.0.output.dense"])
    arrays = [numpy_helper.to_array(constant) for constant in graph.constants]
    widest = max(int(abs(array).max()) for array in arrays if array.dtype == "int8")
    assert 2**14 < 2 * 255 * widest < 2**15


def test_an_encoder_that_loses_f1_in_int8_stays_in_floats(model, monkeypatch, tmp_path):
    model.network.encoder.quantise({})
    monkeypatch.setattr(quantising, "HEADROOMS", [0.001])
    quantising.quantise(model, TEXTS, ORDERS)
    save_model(model, tmp_path / "model")
    opened = load_model(tmp_path / "model", CPU)
    assert opened.network.encoder.precision == "fp32" and opened.score(ORDERS).overall == 1


def test_many_texts_are_read_as_each_is_alone(model):
    texts = [f"{n}. {text}" for n in range(3) for text in TEXTS]
    assert sum(map(len, texts)) > 2 * 8 * CPU.token_budget

    def said(reading):
        return reading.text, [m.entity for m in reading.mentions], len(reading.statements)

    assert list(map(said, model.read(texts)))[::5] == [said(model.read([t])[0]) for t in texts[::5]]


def test_a_very_long_text_says_what_its_sections_do(model, monkeypatch):
    def said(*readings):
        return [
            (r.name(r.mentions[s.head]), r.name(r.mentions[s.tail]), round(s.confidence, 2))
            for r in readings
            for s in r.statements
        ]

    lines = [f"{item} is {fault}.\n" for item in ITEMS for fault in FAULTS]
    monkeypatch.setattr(sections, "SECTION", max(map(len, lines)))
    whole = model.read(["".join(lines)])[0]
    assert said(whole) == said(*model.read(lines)) and len(whole.statements) >= len(lines)
    assert all(m.sentence == whole.text.count("\n", 0, m.start) for m in whole.mentions)


def test_the_batcher_reads_a_text_once_for_each_model(model, monkeypatch):
    read, read_batch, batcher = [], Model.read_batch, Batcher()

    def counting(self, documents):
        read.extend(document.text for document in documents)
        return read_batch(self, documents)

    monkeypatch.setattr(Model, "read_batch", counting)
    for reader, texts in (model, "aba"), (model, "bc"), (model.with_rulings([]), "a"):
        readings = batcher.read_all(reader, list(texts), lambda: True)
        assert [reading.text for reading in readings] == list(texts)
    assert read == list("abca")


def test_mentions_further_apart_than_any_example_is_long_are_no_pair(model):
    def joins_the_ends(gap):
        features = model.featurise(["fan is worn. " + "beside something. " * gap + "belt is worn"])
        graph = find_candidates(model.network, Batch(features)).graph
        return gap + 1 in abs(graph.sentence[graph.head] - graph.sentence[graph.tail])

    assert joins_the_ends(0) and not joins_the_ends(3)


@pytest.mark.parametrize("examples", [EXAMPLES[::4], []], ids=["examples", "none"])
def test_a_student_learns_what_only_the_documents_show(model, examples):
    forms = "{} is {}", "found {1} {0}", "{} beside something {}"
    documents = [f"{e.text}{end}" for e in EXAMPLES for end in (".", " !")]
    taught = distil(model, documents, examples, replace(settings("default"), encoder=""))
    assert taught.encoder.endswith("(first 2 layers)")
    assert taught.model.network.entities is None
    assert bool(examples) == (set(taught.held_out) <= set(examples))
    checks = [*UNSEEN, *(order(item, "seized", form) for item in ITEMS for form in forms)]
    assert taught.model.score(checks).statements.f1 > 0.9


def test_a_student_keeps_the_graphs_if_statements_cross_sentences():
    within = order("fan", "worn", "{} is {}")
    across = replace(within, mentions=(within.mentions[0], replace(within.mentions[1], sentence=1)))
    assert needless_parts([within] * 99 + [across]) == {Part.GRAPH, Part.PATHS}
    assert not needless_parts([within] * 9 + [across])


def test_a_student_needs_documents(model):
    with pytest.raises(NotReadyError, match="at least 100 different documents"):
        distil(model, ["fan is worn."] * 200, EXAMPLES, settings("default"))
