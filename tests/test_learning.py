"""What training does beside reading the examples, and the switches for the model's parts."""

import math
import random
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from benchmarks.corpora import Corpus
from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import Class, Ontology, RelationType, Term
from graph_schema.plain.parts import Part, named_parts
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.batch import Batch
from model_runtime.decoding import Calibration, Scale
from model_runtime.hardware import Hardware
from model_runtime.knowledge import Knowledge
from model_runtime.layers.dropout import PooledDropout
from model_runtime.model_folder import load_model, save_model
from model_runtime.pretrained import EncoderChoice, choose_encoder, fetch_encoder
from model_runtime.recipes.default import Default
from model_runtime.training import fitting
from model_runtime.training.calibrate import fit_scale
from model_runtime.training.schedule import Schedule
from model_runtime.training.settings import Settings
from model_runtime.training.swapping import Swapper
from model_runtime.training.trainer import train
from model_runtime.transr import embed

CPU = Hardware(torch.device("cpu"), torch.bfloat16)
QUICK = Settings(Hardware.detect(), "sentence-transformers/all-MiniLM-L6-v2", effort=0.0006)
ITEMS = ["pump", "fan", "valve", "motor", "belt", "hose", "gear", "shaft", "pipe", "seal"]
PARTS = [f"part{number}" for number in range(20)]
ONTOLOGY = Ontology(
    (
        *map(Class, ("Item", "Fault", "Spare")),
        Class("Mover", parents=("Item",)),
        Class("HeatSensor", parents=("Item",)),
    ),
    (RelationType("has", domain=("Item",), range=("Fault",)),),
    terms=tuple(Term(name, "Spare", preferred=name) for name in (*ITEMS, *PARTS, "spare wheel")),
)


def order(item, class_name="Mover", fault="broke"):
    text = f"{item} {fault}"
    mentions = Mention(0, len(item), class_name), Mention(len(item) + 1, len(text), "Fault")
    return Reading(text, mentions, (Statement(0, 1, "has"),))


EXAMPLES = [order(item, fault=fault) for item in ITEMS for fault in ("broke", "worn")]
EXAMPLES.append(order("probe", "HeatSensor"))


@pytest.fixture(scope="module")
def embedding():
    return embed(ONTOLOGY)


@pytest.fixture(scope="module")
def swapper(embedding):
    classes = ["Fault", "HeatSensor", "Mover"]
    return Swapper(Knowledge(ONTOLOGY, embedding, classes, ["has"], {}), EXAMPLES)


def raw_scores(model):
    text = "part1 worn, heat gauge broke. The fan is worn."
    spans = model.network.encode(Batch(model.featurise([text]))).spans
    return torch.cat([spans.flatten(), *(p.flatten() for p in model.network.pairs.parameters())])


@pytest.fixture(scope="module")
def whole(embedding):
    return train(EXAMPLES, ONTOLOGY, embedding, QUICK).model


def test_a_seed_gives_the_same_model(whole, embedding):
    assert raw_scores(train(EXAMPLES, ONTOLOGY, embedding, QUICK).model).equal(raw_scores(whole))


@pytest.mark.parametrize(
    "part", [p for p in sorted(Default.parts) if p not in (Part.SELF_TRAINING, Part.PATH_TRANSR)]
)
def test_each_switch_gives_another_model_which_opens_as_it_was(part, whole, embedding, tmp_path):
    model = train(EXAMPLES, ONTOLOGY, embedding, replace(QUICK, without=frozenset([part]))).model
    assert not raw_scores(model).equal(raw_scores(whole))
    save_model(model, tmp_path / "model")
    opened = load_model(tmp_path / "model", QUICK.hardware)
    assert opened.knowledge.parts == Default.parts - {part}
    assert raw_scores(opened).equal(raw_scores(model))


def test_transr_leaves_the_paths_and_the_nodes_apart(whole):
    for part, kept in (
        (Part.PATH_TRANSR, [True, True, False]),
        (Part.NODE_TRANSR, [False, False, True]),
    ):
        known = replace(whole.knowledge, parts=frozenset(Part) - {part})
        vectors = known.class_vectors(), known.term_vectors(), known.projected_classes()
        assert [bool(v.any()) for v in vectors] == kept


def test_transr_is_in_the_nodes_only_when_asked_for(whole, embedding):
    asked = replace(QUICK, adding=frozenset([Part.NODE_TRANSR]))
    added = train(EXAMPLES, ONTOLOGY, embedding, asked).model
    assert [bool(m.network.spans.term.weight.any()) for m in (whole, added)] == [False, True]


def test_an_unknown_part_is_named_with_its_near_match(bare):
    assert named_parts(["paths"]) == {Part.PATHS}
    with pytest.raises(KgError, match=r'no part "path" \(did you mean "paths"'):
        bare.client.train(without=["path"])


@pytest.mark.parametrize("without", [frozenset(), frozenset([Part.SELF_TRAINING])])
def test_documents_are_learnt_from_but_never_a_held_out_text(embedding, monkeypatch, without):
    taught, batch = set(), fitting.LabelledBatch

    def watched(lessons, knowledge):
        taught.update(lesson.example.text for lesson in lessons)
        return batch(lessons, knowledge)

    monkeypatch.setattr(fitting, "LabelledBatch", watched)
    documents = ["boiler worn", *(example.text.upper() for example in EXAMPLES)]
    settings = replace(QUICK, effort=0.002, without=without | {Part.SWAPPING})
    trained = train(EXAMPLES, ONTOLOGY, embedding, settings, documents=documents)
    assert ("boiler worn" in taught) == (not without)
    assert {text.lower() for text in taught}.isdisjoint(e.text for e in trained.held_out)


def test_a_class_with_one_example_gets_the_words_of_its_name(whole):
    batch = Batch(whole.featurise(["heat sensor"]))
    likeness = whole.network.likeness(whole.network.encoder.vocabulary, batch)
    assert [whole.knowledge.classes[i] for i in likeness.argmax(-1)] == ["HeatSensor"] * 2


def test_documents_share_the_work_of_few_examples_and_add_none():
    lessons = [SimpleNamespace(features=SimpleNamespace(cost=20))] * 100
    alone, both = (Schedule.plan(lessons, n, 40e6, Settings(CPU)) for n in (0, 1_000_000))
    assert both.steps * both.batch_tokens == pytest.approx(alone.steps * alone.batch_tokens, 0.05)
    assert (both.unlabelled(1), bool(both.unlabelled(both.epochs))) == (0, True)
    assert (both.done(1, 0), both.done(both.epochs, 1)) == (0, 1)


def test_swaps_bring_in_terms_of_one_length_and_rare_classes(swapper):
    rng = random.Random(0)
    swapped = (swapper.swap(order("pump"), rng) for _ in range(3000))
    assert {(e.name(e.mentions[0]), e.mentions[0].class_name) for e in swapped} == {
        *((name, "Mover") for name in (*ITEMS, *PARTS)),
        ("probe", "HeatSensor"),
        ("Heat Sensor", "HeatSensor"),
    }


@given(st.lists(st.sampled_from(ITEMS), min_size=1, max_size=6), st.randoms())
def test_a_swap_keeps_nested_mentions_on_their_words(swapper, items, rng):
    text, mentions = "", []
    for item in items:
        start, text = len(text), f"{text}oil {item} hot, "
        inner = Mention(start + 4, start + 4 + len(item), "Mover")
        mentions += [replace(inner, start=start), inner]
    swapped = swapper.swap(Reading(text, tuple(mentions)), rng)
    names = [swapped.name(m) for m in swapped.mentions]
    assert swapped.text == "".join(f"{outer} hot, " for outer in names[::2])
    assert names[::2] == [f"oil {inner}" for inner in names[1::2]]
    assert len(set(zip(items, names[1::2], strict=True))) == len(set(items))
    assert {m.class_name for m in swapped.mentions} == {"Mover"}


def test_a_name_that_is_nested_anywhere_keeps_its_class(swapper):
    mentions = Mention(0, 4, "Mover"), Mention(6, 14, "Mover"), Mention(10, 14, "Mover")
    rng, example = random.Random(0), Reading("pump, oil pump", mentions)
    assert {m.class_name for _ in range(200) for m in swapper.swap(example, rng).mentions} == {
        "Mover"
    }


def test_a_mention_is_at_least_as_sure_as_its_statements(whole):
    def confidences(statement_bias):
        fixed = Calibration(Scale((0, 0), 0, 0), Scale((0,) * 6, statement_bias, 0.1))
        readings = replace(whole, calibration=fixed).read([example.text for example in EXAMPLES])
        ends = [r.mentions[end] for r in readings for s in r.statements for end in (s.head, s.tail)]
        return {mention.confidence for mention in ends}

    assert [confidences(math.log(odds)) for odds in (9, 1 / 4)] == [{0.9}, {0.5}]


def test_a_model_knows_the_names_that_it_learnt_from_and_no_held_out_one(embedding, tmp_path):
    examples = [order(size + item) for item in ITEMS for size in ("big", "tiny")]
    trained = train(examples, ONTOLOGY, embedding, QUICK)
    save_model(trained.model, tmp_path / "model")
    learnt = {f"Mover:{e.text.split()[0]}" for e in examples if e not in trained.held_out}
    assert load_model(tmp_path / "model", CPU).knowledge.marked == {*learnt, "Fault:broke"}


@pytest.mark.parametrize(("end", "layers"), [("", 6), (":2", 2), (":40", 6)])
def test_an_encoders_name_can_keep_its_first_layers(end, layers):
    encoder, _ = fetch_encoder(EncoderChoice.named(QUICK.encoder + end), CPU)
    assert len(encoder.transformer.encoder.layer) == layers


def test_pooled_dropout_drops_a_tenth_anew_and_keeps_the_mean():
    torch.manual_seed(0)
    dropout, ones = PooledDropout(), torch.ones(3000, 1000)
    one, other = dropout(ones), dropout(ones)
    assert float(one.mean()) == pytest.approx(1, abs=0.01)
    assert float(((one == 0) & (other == 0)).float().mean()) == pytest.approx(0.01, abs=0.002)
    assert dropout.eval()(ones).equal(ones)


def test_many_verdicts_set_the_scale_and_a_few_leave_it_near_its_prior():
    rng, prior = np.random.default_rng(0), Scale((0.4,))
    scores = rng.normal(0, 3, (5000, 1))
    verdicts = list(rng.random(5000) < expit(scores[:, 0] - 1))
    many = fit_scale(scores, verdicts, sum(verdicts), prior)
    assert (*many.weights, many.bias) == pytest.approx((1, -1), abs=0.1)
    few = fit_scale(np.array([[-9.0], [0.1], [0.2]]), [False, False, True], 1, prior)
    assert (*few.weights, few.bias) == pytest.approx((0.4, 0), abs=0.1)


def test_a_benchmarks_documents_hold_no_scored_text_in_any_spelling():
    parts = {"dev": [Reading("<id> - pump leaking")], "test": [Reading("No. <num> fan, worn")]}
    corpus = Corpus(parts.get, Ontology, lambda: ["PUMP LEAKING", "no 2 fan worn", "fan leaking"])
    assert corpus.documents() == ["fan leaking"]


def test_a_processor_trains_every_layer_only_where_it_has_the_time():
    slow = replace(CPU, dtype=torch.float32)
    few, many = ["pump leaking"] * 1000, ["pump leaking"] * 100_000
    cases = (few, CPU), (many, CPU), (few, slow), (["油泵漏油"], CPU)
    assert [choose_encoder(*case).layers for case in cases] == [None, 6, 4, 4]
