"""The peer: GLiNER2's boundary model on our encoder, trained on MaintIE by its own trainer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from gliner2 import BoundaryExtractor, ExtractorConfig
from gliner2.training.trainer import ExtractorTrainer, TrainingConfig

from benchmarks.public_data import maintie
from benchmarks.runs import KEPT
from graph_schema.plain.names import digest
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.hardware import Hardware

EPOCHS = 10  # its trainer's default
# Chosen on the dev part. Fewer candidates nearly double its rate at the same F1, and it would
# wrongly abstain from a whole class.
READING = {
    "abstention_threshold": 1.0,
    "start_top_k": 8,
    "end_top_k": 8,
    "candidate_budget": 16,
    "relation_heads_per_type": 6,
    "relation_tails_per_type": 6,
    "relation_pair_cap": 24,
}


def _record(example: Reading, ontology: Ontology) -> dict[str, Any]:
    """Each class and type is asked about, as when it reads. An empty name teaches that none is."""
    names = list(map(example.name, example.mentions))
    entities = {
        c.name: [example.name(m) for m in example.mentions if m.class_name == c.name]
        for c in ontology.classes
    }
    said = [(s.type, names[s.head], names[s.tail]) for s in example.statements]
    said += [(t.name, "", "") for t in ontology.types if t.name not in {s[0] for s in said}]
    relations = [{kind: {"head": head, "tail": tail}} for kind, head, tail in said]
    return {"input": example.text, "output": {"entities": entities, "relations": relations}}


def _reading(text: str, found: dict[str, Any]) -> Reading:
    """An end of a relation that is no entity gets no class, and counts for the triples alone."""
    mentions = [
        Mention(span["start"], span["end"], name)
        for name, spans in found.get("entities", {}).items()
        for span in spans
    ]
    places = {(m.start, m.end): index for index, m in enumerate(mentions)}

    def place(end: dict[str, Any]) -> int:
        if (span := (end["start"], end["end"])) not in places:
            places[span] = len(mentions)
            mentions.append(Mention(*span, ""))
        return places[span]

    statements = tuple(
        Statement(place(pair["head"]), place(pair["tail"]), kind)
        for kind, pairs in found.get("relation_extraction", {}).items()
        for pair in pairs
    )
    return Reading(text, tuple(mentions), statements)


@dataclass(frozen=True)
class Gliner:
    model: Any
    schema: Any
    batch: int = 32
    threshold: float = 0.5

    @classmethod
    def trained(cls, encoder: str) -> "Gliner":
        examples, folder = maintie("train"), KEPT / f"gliner-{digest(encoder)}"
        ontology, hardware = Ontology().lacks(examples), Hardware.detect()
        if not (folder / "final").exists():
            torch.manual_seed(0)
            model = BoundaryExtractor(ExtractorConfig(model_name=encoder, architecture="boundary"))
            # These serve a model for all schemas, and only disturb one that learns a single schema.
            sampling = model.processor.sampling_config
            sampling.remove_relations_prob = sampling.swap_head_tail_prob = 0
            sampling.synthetic_entity_label_prob = 0
            settings = TrainingConfig(
                str(folder),
                num_epochs=EPOCHS,
                batch_size=8,
                encoder_lr=1e-4,
                task_lr=1e-3,
                eval_strategy="no",
                num_workers=0,
                validate_data=False,
                dedupe_contained_entity_spans=False,  # MaintIE's mentions nest
            )
            ExtractorTrainer(model, settings).train([_record(e, ontology) for e in examples])
        config = ExtractorConfig.from_pretrained(folder / "final")
        config.boundary_head |= READING
        model = BoundaryExtractor.from_pretrained(str(folder / "final"), config=config)
        model.to(hardware.device)
        if hardware.dtype is torch.bfloat16:
            model.quantize("bf16")
        schema = model.create_schema().entities([c.name for c in ontology.classes])
        return cls(model, schema.relations([t.name for t in ontology.types]))

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """Texts of one length go together, which spares it padding."""
        ordered = sorted(texts, key=len)
        long = len(ordered[-1]) > 1000
        extract = partial(self.model.batch_extract_long, chunk_size=256)
        found = (extract if long else self.model.batch_extract)(
            ordered,
            self.schema,
            batch_size=self.batch,
            threshold=self.threshold,
            include_spans=True,
            overlap_policy="nested",
        )
        readings = {text: _reading(text, one) for text, one in zip(ordered, found, strict=True)}
        return [readings[text] for text in texts]
