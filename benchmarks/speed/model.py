"""The model alone: against its own encoder, GLiNER2 and a student, and on very long texts."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import torch

from benchmarks.public_data import maintie
from benchmarks.speed.timing import ROUNDS, interleaved, rates, rounds
from benchmarks.speed.workloads import (
    ENGLISH,
    TEACHER,
    excavator_orders,
    reports,
    student_folder,
    workloads,
)
from graph_schema.plain.reading import Reading
from model_runtime.batch import Batch
from model_runtime.hardware import Hardware
from model_runtime.layers.window_encoder import WindowEncoder
from model_runtime.model import Model
from model_runtime.model_folder import load_model
from model_runtime.scoring import score


@torch.inference_mode()
def bare_encoder(model: Model, texts: Sequence[str]) -> float:
    """Seconds for the pretrained layers alone, on windows that are already sorted and grouped."""
    encoder = model.network.encoder
    assert isinstance(encoder, WindowEncoder)
    groups = encoder.groups(Batch(model.featurise(texts)))
    start = time.perf_counter()
    encoder.transform(groups)[-1].sum().item()
    return time.perf_counter() - start


def against_the_encoder() -> None:
    loads = workloads()
    base = [replace(load, run=TEACHER, each=load.each // 4) for load in (loads[0], loads[2])]
    for load in loads + base:
        model = load.run.model(0)
        shares = rounds(load.texts, load.each)
        title = f"{load.name}, {load.run.encoder}"
        found = rates(title, {"kegi": model.read, "bare": partial(bare_encoder, model)}, shares)
        print(f"  {found['bare'] / found['kegi']:.2f} times the bare encoder's time")


def precision() -> None:
    quick, floats = ENGLISH.model(0), ENGLISH.model(0)
    assert isinstance(floats.network.encoder, WindowEncoder)
    floats.network.encoder.quantise({})
    ways = {model.network.encoder.precision: model.read for model in (quick, floats)}
    for name, read in ways.items():
        _f1(name, read([example.text for example in maintie("test")]))
    rates("orders", ways, rounds(excavator_orders(), 1000))


def _f1(name: str, readings: list[Reading]) -> None:
    scores = vars(score(maintie("test"), readings))
    print(f"{name}, test F1:", ", ".join(f"{k} {100 * v.f1:.1f}" for k, v in scores.items()))


def against_gliner() -> None:
    from benchmarks.speed.gliner import Gliner

    model, peer = ENGLISH.model(0), Gliner.trained(ENGLISH.encoder)
    dev, texts = maintie("dev"), [example.text for example in maintie("test")]
    peer = max(
        (replace(peer, threshold=threshold) for threshold in (0.3, 0.5, 0.7)),
        key=lambda tried: score(dev, tried.read([example.text for example in dev])).overall,
    )
    _f1("kegi", model.read(texts))
    _f1("GLiNER2", peer.read(texts))
    for name, load, each in ("orders", excavator_orders(), 500), ("reports", reports(), 16):
        peers = {str(size): replace(peer, batch=size).read for size in (4, 16, 64)}
        trial = interleaved(peers, [load[-1:], load[-each // 4 :]])
        best = min(trial, key=trial.__getitem__)
        found = rates(name, {"kegi": model.read, "GLiNER2": peers[best]}, rounds(load, each))
        print(f"  {found['kegi'] / found['GLiNER2']:.1f} times its rate in batches of {best}")


def student() -> None:
    taught = load_model(student_folder(), Hardware.detect())
    models = {"teacher": TEACHER.model(0), "student": taught}
    for name, model in models.items():
        _f1(name, model.read([example.text for example in maintie("test")]))
    found = rates(
        "orders", {n: m.read for n, m in models.items()}, rounds(excavator_orders(), 1000)
    )
    print(f"  {found['student'] / found['teacher']:.1f} times the teacher's rate")


def length() -> None:
    model, whole = ENGLISH.model(0), "\n\n".join(reports())
    ways = {
        "50,000": lambda at: model.read([whole[at : at + 50_000]]),
        "500,000": lambda at: model.read([whole[at : at + 500_000]]),
    }
    # The long texts overlap, as there are too few reports. `Model.read` remembers no reading.
    short, long = interleaved(ways, [n * 150_000 for n in range(1 + ROUNDS)]).values()
    print(f"50,000 characters {short:.1f} s, 500,000 {long:.1f} s: {long / short:.1f} times")
