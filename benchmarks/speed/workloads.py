"""Texts to time, of which none comes twice, and the models that read them."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.answers import EXCAVATORS, incidents
from benchmarks.corpora import CORPORA
from benchmarks.public_data import bdci, maintie
from benchmarks.runs import KEPT, Run
from graph_schema.plain.grouping import shuffled
from graph_schema.plain.parts import Part
from kg_server.readers.columns import Roles
from kg_server.readers.documents import read_documents
from kg_server.readers.rows import Options
from model_runtime.hardware import Hardware
from model_runtime.model_folder import save_model
from model_runtime.pretrained import SMALL
from model_runtime.training.distilling import distil
from model_runtime.training.settings import Settings

ENGLISH = Run("maintie", encoder=SMALL)
TEACHER = Run("maintie", encoder="google-bert/bert-base-uncased")
# These two are only timed. The first has a student's shape.
LIGHT = Run("maintie", without=(Part.GRAPH, Part.PATHS), encoder=f"{SMALL}:2")
CHINESE = Run("bdci", 300, encoder="google-bert/bert-base-chinese:2", passes=4)


def student_folder() -> Path:
    """`TEACHER`'s student, from its reading of MaintNorm's orders."""
    if not (folder := KEPT / "student").exists():
        documents, settings = CORPORA["maintie"].documents(), Settings(Hardware.detect())
        save_model(distil(TEACHER.model(0), documents, maintie("train"), settings).model, folder)
    return folder


@dataclass(frozen=True)
class Workload:
    name: str
    texts: list[str]
    run: Run
    each: int  # texts in a round


@cache
def excavator_orders() -> list[str]:
    documents = read_documents(EXCAVATORS, Options(Roles(text=("OriginalShorttext",))), [])
    return shuffled((document.text for document in documents), 0)


def made_orders(count: int) -> list[str]:
    """Each has the start of one real order and the end of another."""
    rng, orders = random.Random(0), [order.split() for order in excavator_orders()]
    made = dict.fromkeys(excavator_orders())
    while len(made) < len(orders) + count:
        one, other = rng.sample(orders, 2)
        made[" ".join(one[: rng.randint(1, 4)] + other[-rng.randint(1, 5) :])] = None
    return list(made)[len(orders) :]


def reports() -> list[str]:
    loaded, asked = incidents("test")
    return [row["NARRATIVE"] for row in loaded + asked if len(row["NARRATIVE"]) > 1500]


def workloads() -> list[Workload]:
    return [
        Workload("real orders", excavator_orders(), ENGLISH, 1000),
        Workload("made orders", made_orders(12_000), ENGLISH, 3000),
        Workload("long reports", reports(), ENGLISH, 30),
        Workload("Chinese reports", shuffled((e.text for e in bdci("unlabelled")), 0), CHINESE, 80),
    ]
