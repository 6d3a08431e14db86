"""The starter alone on MaintIE and BDCI: `python -m benchmarks.starter [train | dev]`."""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.public_data import bdci, maintie
from graph_schema.plain.progress import silent
from graph_schema.plain.reading import Reading, Statement
from kg_server.starter.data import Starter
from kg_server.starter.training import starter_model
from model_runtime.hardware import Hardware
from model_runtime.model import Model
from model_runtime.model_folder import load_model
from model_runtime.scoring import Score, score

# MaintIE's classes and the starter's, in the three groups that they share.
GROUPS = {
    name: group
    for group, names in {
        "thing": ("PhysicalObject", "Equipment", "Component", "Material", "Tool"),
        "work": ("Activity", "Action"),
        "condition": ("State", "Process", "Property", "Fault", "Parameter"),
    }.items()
    for name in names
}


def grouped(reading: Reading) -> Reading:
    mentions = (replace(m, class_name=GROUPS.get(m.class_name, "")) for m in reading.mentions)
    return replace(reading, mentions=tuple(mentions), statements=())


def as_bdci(reading: Reading) -> Reading:
    """The statements that BDCI has a type for. It marks suspected faults, and not negated ones."""

    def kind(s: Statement) -> str | None:
        measured = reading.mentions[s.head].class_name == "Parameter"
        return {"hasFault": "性能故障" if measured else "部件故障", "partOf": "组成"}.get(s.type)

    kept = [s for s in reading.statements if s.factuality != "negated"]
    return replace(reading, statements=tuple(replace(s, type=k) for s in kept if (k := kind(s))))


def maintie_score(model: Model, examples: Sequence[Reading]) -> Score:
    readings = model.read([example.text for example in examples])
    return score(map(grouped, examples), map(grouped, readings)).mentions


def bdci_score(model: Model, examples: Sequence[Reading]) -> Score:
    return score(examples, map(as_bdci, model.read([e.text for e in examples]))).triples


def main(part: str = "dev") -> None:
    hardware, start = Hardware.detect(), time.perf_counter()
    folder, facts = starter_model(Starter.read(), hardware, silent)
    print(f"{time.perf_counter() - start:.0f} s to train or find the model: {facts}")
    model = load_model(folder, hardware)
    print("MaintIE mentions", maintie_score(model, maintie(part)).to_json())
    print("BDCI triples", bdci_score(model, bdci(part)).to_json())


if __name__ == "__main__":
    main(*sys.argv[1:])
