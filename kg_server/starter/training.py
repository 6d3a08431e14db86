"""The starter's model, which each machine trains once and its workspaces share."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

import model_runtime
from graph_schema.plain.names import digest
from graph_schema.plain.progress import Progress
from kg_server.local.workspace import cache_folder, write_private
from kg_server.starter.data import Starter
from model_runtime.decoding import Floors
from model_runtime.hardware import Hardware
from model_runtime.model_folder import save_model
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import train

EFFORT = 0.33  # under eight minutes on two cores
# Real texts mislead the model more than its own kind do: on some types more than others, across
# sentences, and where it takes a word that the terms lack for an action or a tool.
_TYPES = {"partOf": 0.55, "causes": 0.45, "fixedBy": 0.5}
_TYPES |= dict.fromkeys(("involves", "hasParameter", "uses"), 0.65)
FLOORS = Floors(
    _TYPES,
    unknown={"Action": 0.85, "Tool": 0.9},
    inferred=dict.fromkeys((*_TYPES, "hasFault", "actsOn"), 0.75),
)
PASSAGE = 48  # tokens. Most of its examples are this short, and it is surest of texts like them.


def starter_folder(starter: Starter) -> Path:
    """Named for the starter and the code that trains on it: other code's model may not open."""
    code = [Path(__file__), *sorted(Path(model_runtime.__file__).parent.rglob("*.py"))]
    return cache_folder() / "starter" / digest(repr([starter, *map(Path.read_bytes, code)]))


def starter_model(
    starter: Starter, hardware: Hardware, progress: Progress
) -> tuple[Path, dict[str, Any]]:
    """The model's folder, and the facts for its node. It learns from the starter's files alone."""
    folder = starter_folder(starter)
    facts = folder.with_suffix(".json")
    with FileLock(folder.with_suffix(".lock")):
        if not (folder.exists() and facts.exists()):
            from model_runtime.transr import embed

            embedding = embed(starter.ontology, progress)
            settings = Settings(hardware, effort=EFFORT)
            trained = train(starter.examples, starter.ontology, embedding, settings, progress)
            write_private(facts, json.dumps(trained.facts()))
            if not folder.exists():
                wary = replace(trained.model.calibration, floors=FLOORS)
                trained.model.featurise.passage = PASSAGE
                save_model(replace(trained.model, calibration=wary), folder)
    return folder, json.loads(facts.read_bytes())
