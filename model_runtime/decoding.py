"""From candidates to readings, with calibrated confidences (step 8)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from graph_schema.plain.reading import FACTUALITIES, Mention, Reading, Statement
from model_runtime.candidates import Candidates
from model_runtime.found import Floats
from model_runtime.knowledge import Knowledge


@dataclass(frozen=True)
class Scale:
    """confidence = sigmoid(weights · scores + bias), kept from `threshold` up."""

    weights: Sequence[float]
    bias: float = 0.0
    threshold: float = 0.5

    def confidence(self, scores: Floats) -> Floats:
        logits = scores.astype(np.float64) @ np.array(self.weights) + self.bias
        confidence: Floats = np.exp(-np.logaddexp(0, -logits)).round(4)
        return confidence


@dataclass(frozen=True)
class Floors:
    """Higher thresholds for the statements that a model is known to be too sure of."""

    types: Mapping[str, float] = field(default_factory=dict)
    unknown: Mapping[str, float] = field(default_factory=dict)  # by the class of an unknown name
    inferred: Mapping[str, float] = field(default_factory=dict)  # by type, across sentences

    def of(self, found: Candidates, knowledge: Knowledge, apart: NDArray[np.bool_]) -> Floats:
        mentions = found.graph.mentions
        by_type, inferred = (
            np.array([floors.get(name, 0) for name in knowledge.types])[found.type]
            for floors in (self.types, self.inferred)
        )
        by_class = np.array([self.unknown.get(name, 0) for name in knowledge.classes])
        unknown = by_class[mentions.label] * (1 - mentions.known)
        each = [by_type, unknown[found.head], unknown[found.tail], apart * inferred]
        highest: Floats = np.max(each, axis=0)
        return highest


@dataclass(frozen=True)
class Calibration:
    mentions: Scale = Scale((0.4, 2.0), 0.0, 0.42)
    statements: Scale = Scale((0.4, 0.65, 0.55, 0.0, 0.0, 0.0), -0.1, 0.33)
    floors: Floors = field(default_factory=Floors)


def decode(found: Candidates, knowledge: Knowledge, calibration: Calibration) -> list[Reading]:
    """One reading for each document. A statement that is kept keeps its two mentions."""
    batch, graph = found.batch, found.graph
    confidence = calibration.statements.confidence(found.statement_scores)
    apart = graph.sentence[found.head] != graph.sentence[found.tail]
    floors = calibration.floors.of(found, knowledge, apart)
    stated = np.flatnonzero(confidence >= floors.clip(calibration.statements.threshold))
    head, tail = found.head[stated], found.tail[stated]
    mention_confidence = calibration.mentions.confidence(found.mention_scores)
    for end in (head, tail):  # a statement cannot be right without its mentions
        np.maximum.at(mention_confidence, end, confidence[stated])
    keep = mention_confidence >= calibration.mentions.threshold
    keep[head] = keep[tail] = True
    kept = np.flatnonzero(keep)

    first, last = graph.mentions.first[kept], graph.mentions.last[kept]
    mentions = [
        Mention(
            start,
            end,
            knowledge.classes[label],
            factuality=FACTUALITIES[factuality],
            confidence=sure,
            sentence=sentence,
        )
        for start, end, label, factuality, sure, sentence in zip(
            batch.spans[first, 0].tolist(),
            batch.spans[last, 1].tolist(),
            graph.mentions.label[kept].tolist(),
            found.mention_factuality[kept].tolist(),
            mention_confidence[kept].tolist(),
            batch.local_sentence[first].tolist(),
            strict=True,
        )
    ]

    edges = np.arange(len(batch.documents) + 1)
    mentions_from = graph.document[kept].searchsorted(edges)
    statements_from = graph.document[head].searchsorted(edges)
    place = np.cumsum(keep) - 1 - mentions_from[graph.document]
    # What is said of a denied fault is denied too.
    factualities = found.statement_factuality[stated]
    for end in (tail, head):
        factualities = np.where(factualities, factualities, found.mention_factuality[end])
    statements = [
        Statement(
            one,
            other,
            knowledge.types[kind],
            FACTUALITIES[factuality],
            confidence=sure,
            inferred=inferred,
        )
        for one, other, kind, factuality, sure, inferred in zip(
            place[head].tolist(),
            place[tail].tolist(),
            found.type[stated].tolist(),
            factualities.tolist(),
            confidence[stated].tolist(),
            apart[stated].tolist(),
            strict=True,
        )
    ]
    return [
        Reading(
            document.text,
            tuple(mentions[mentions_from[index] : mentions_from[index + 1]]),
            tuple(statements[statements_from[index] : statements_from[index + 1]]),
            sentences=tuple(document.sentences),
        )
        for index, document in enumerate(batch.documents)
    ]
