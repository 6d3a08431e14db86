"""What a GPU changes: waits, memory, and models that move to a processor."""

import warnings
from contextlib import contextmanager

import pytest
import test_quick_models
import torch
from test_recipes import EXAMPLES, ORDERS

from model_runtime import model as models
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.training.lesson import Lesson
from model_runtime.training.loss import batch_loss
from model_runtime.training.optimiser import Optimiser

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
TEXTS = [example.text for example in ORDERS]
folder = test_quick_models.folder


@pytest.fixture
def model(folder):
    return load_model(folder, Hardware.detect())


def said(readings):
    return [[(r.name(r.mentions[s.head]), s.type) for s in r.statements] for r in readings]


@contextmanager
def waits():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.filterwarnings("always", "called a synchronizing")
        torch.cuda.set_sync_debug_mode("warn")
        try:
            yield caught
        finally:
            torch.cuda.set_sync_debug_mode("default")


def test_a_batch_that_runs_out_of_memory_is_halved_down_to_one_document(model, monkeypatch):
    find, room = models.find_candidates, 5

    def cramped(network, batch):
        if len(batch.documents) > room:
            raise torch.OutOfMemoryError
        return find(network, batch)

    monkeypatch.setattr(models, "find_candidates", cramped)
    assert said(model.read(TEXTS)) == said(model.read_batch(model.featurise(TEXTS))) == said(ORDERS)
    room = 0
    with pytest.raises(torch.OutOfMemoryError):
        model.read(TEXTS)


@needs_gpu
def test_a_full_gpu_reads_the_same_in_smaller_batches(model):
    texts = [f"{number}. " + "fan is worn. " * 80 for number in range(150)]
    whole = said(model.read(texts))
    torch.cuda.empty_cache()
    failures = torch.cuda.memory_stats()["num_ooms"]
    room = torch.cuda.memory_reserved() + 200e6
    torch.cuda.set_per_process_memory_fraction(room / torch.cuda.mem_get_info()[1])
    try:
        cramped = said(model.read(texts))
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > failures
    assert sum(map(list.__eq__, whole, cramped)) == len(texts)


@needs_gpu
def test_reading_waits_for_the_mentions_and_then_for_the_statements(model):
    model.read(TEXTS)
    with waits() as caught:
        model.read(TEXTS)
    assert len(caught) == 2, [f"{w.filename}:{w.lineno}" for w in caught]


@needs_gpu
def test_a_training_step_waits_only_for_the_mentions(model):
    network = model.network.float().train()
    network.start_training(1)
    optimiser = Optimiser(network, 100, averaging=False)
    batch = LabelledBatch(Lesson.all(EXAMPLES, model.featurise), model.knowledge)
    optimiser.step(batch_loss(network, batch, 1), 0.5)
    with waits() as caught:
        optimiser.step(batch_loss(network, batch, 1), 0.5)
    assert len(caught) == 1, [f"{w.filename}:{w.lineno}" for w in caught]


def test_a_model_from_any_hardware_reads_on_a_plain_processor(folder):
    plain = load_model(folder, Hardware(torch.device("cpu"), torch.float32))
    assert said(plain.read(TEXTS)) == said(ORDERS)
