"""The network's raw view of a batch: possible mentions and statements, before any threshold."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from graph_schema.plain.reading import FACTUALITIES
from model_runtime.batch import Batch
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Ints
from model_runtime.knowledge import Knowledge
from model_runtime.mentions import Mentions
from model_runtime.network import Network

Floats = NDArray[np.floating]

# Spans and pairs below these logits are too unlikely for calibration to save them.
SPAN_FLOOR = -1.5
PAIR_FLOOR = -4.0
_NEGATED = FACTUALITIES.index("negated")


@dataclass(frozen=True)
class Candidates:
    batch: Batch
    graph: DocumentGraph
    mention_scores: Floats  # [mentions, 1] logits
    mention_factuality: Ints
    head: Ints
    tail: Ints
    type: Ints
    # [statements, 5] the pair's logit, its mentions' log-probabilities, how many of them the
    # ontology knows, and -1 if they share no sentence
    statement_scores: Floats
    statement_factuality: Ints


def likely_spans(spans: Tensor, batch: Batch) -> tuple[Ints, Floats]:
    """Sorted rows of (first word, last word, label), and their logits.

    Mentions may nest, but of two that cross only the likelier is kept.
    """
    best, label = spans.detach().log_softmax(-1)[..., 1:].max(-1)
    logits = best.exp().logit(1e-6).cpu().numpy()
    first, extra = np.nonzero((logits > SPAN_FLOOR) & batch.candidates(spans.shape[1]))
    last, scores = first + extra, logits[first, extra]
    keep = np.ones(len(first), dtype=bool)
    for shift in range(1, len(first)):
        overlap = first[shift:] <= last[:-shift]
        if not overlap.any():
            break
        cross = overlap & (first[:-shift] < first[shift:]) & (last[:-shift] < last[shift:])
        earlier_wins = scores[:-shift] >= scores[shift:]
        keep[shift:] &= ~(cross & earlier_wins)
        keep[:-shift] &= ~(cross & ~earlier_wins)
    return np.column_stack([first, last, label.cpu().numpy()[first, extra]])[keep], scores[keep]


@torch.inference_mode()
def find_candidates(network: Network, knowledge: Knowledge, batch: Batch) -> Candidates:
    encoded = network.encode(batch)
    found, scores = likely_spans(encoded.spans, batch)
    mentions = Mentions.of(found, batch, knowledge)
    graph = DocumentGraph(batch, mentions, knowledge.allowed)
    related = network.relate(encoded, graph)
    logits = related.types.cpu().numpy()
    pair, kind = np.nonzero(logits > PAIR_FLOOR)
    head, tail = graph.head[pair], graph.tail[pair]
    sure = -np.logaddexp(0, -scores)

    # The cue rules decide each factuality that the examples did not teach.
    taught = np.isin(FACTUALITIES, network.shape.factualities)

    def factuality(logits: Tensor, cue: Ints) -> Ints:
        learnt = np.where(taught, logits.cpu().numpy(), -np.inf).argmax(-1)
        return np.where(taught[cue], learnt, cue)

    fixes = np.array(
        [knowledge.ontology.roles.get(t) in ("fixedBy", "fixes") for t in knowledge.types], bool
    )
    failed = (mentions.failed[head] | mentions.failed[tail]) * fixes[kind] * _NEGATED
    stated = factuality(related.pair_factuality[pair], np.zeros_like(pair))

    known = mentions.known[head] + mentions.known[tail]
    apart = 1.0 * (graph.sentence[head] != graph.sentence[tail])
    return Candidates(
        batch,
        graph,
        scores[:, None],
        factuality(related.mention_factuality, mentions.cue),
        head,
        tail,
        kind,
        np.column_stack([logits[pair, kind], sure[head], sure[tail], known, -apart]),
        np.where(failed, failed, stated),
    )
