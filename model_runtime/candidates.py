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
from model_runtime.layers.segments import group_logsumexp, group_max, on, rows
from model_runtime.mentions import Mentions
from model_runtime.network import FORBIDDEN, Network

Floats = NDArray[np.floating]

# Spans and pairs below these logits are too unlikely for calibration to save them. A lower floor
# lets stray spans hide cue words, such as "possible".
SPAN_FLOOR = -1.5
PAIR_FLOOR = -4.0
CERTAIN = 14.0
_NEGATED = FACTUALITIES.index("negated")


@dataclass(frozen=True)
class Candidates:
    batch: Batch
    graph: DocumentGraph
    mention_scores: Floats  # [mentions, 2]; see `likely_spans`
    mention_factuality: Ints
    head: Ints
    tail: Ints
    type: Ints
    # [statements, 5] the pair's logit, its mentions' log-probabilities, how many of them the
    # ontology knows, and -1 if they share no sentence
    statement_scores: Floats
    statement_factuality: Ints


def likely_spans(spans: Tensor, batch: Batch) -> tuple[Ints, Floats]:
    """Sorted rows of (first word, last word, label), and [rows, 2] scores.

    Those are the logit of being a mention at all, and the log-probability of the label if so.
    Mentions may nest, but of two that cross only the likelier is kept.
    """
    classes = spans.detach()[..., 1:]
    some, (best, label) = classes.logsumexp(-1), classes.max(-1)
    logits, which = some.clamp_max(CERTAIN).cpu().numpy(), (best - some).cpu().numpy()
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
    found = np.column_stack([first, last, label.cpu().numpy()[first, extra]])
    return found[keep], np.column_stack([scores, which[first, extra]])[keep]


def _pooled(logits: Tensor, graph: DocumentGraph, pooled: NDArray[np.bool_]) -> Floats:
    """For the `pooled` types, the best pair of two entities speaks for all of their pairs.

    An entity-level label trains the log-sum-exp of those pairs, and says nothing of each alone.
    """
    if pooled.any():
        group, groups = graph.entity_pair, len(graph.entity_head)
        total = rows(group_logsumexp(logits, group, groups), group)
        best = logits == rows(group_max(logits, group, groups), group)
        logits = torch.where(on(logits, pooled), total.masked_fill(~best, FORBIDDEN), logits)
    return logits.cpu().numpy()


@torch.inference_mode()
def find_candidates(
    network: Network, knowledge: Knowledge, batch: Batch, mentions: Mentions | None = None
) -> Candidates:
    """With `mentions`, only the statements between them are looked for."""
    encoded = network.encode(batch)
    if mentions is None:
        found, scores = likely_spans(encoded.spans, batch)
        mentions = Mentions.of(found, batch, knowledge)
    else:
        scores = np.tile([CERTAIN, 0], (len(mentions.first), 1))
    graph = DocumentGraph(batch, mentions, knowledge.allowed)
    related = network.relate(encoded, graph)
    logits = _pooled(related.types, graph, np.isin(knowledge.types, network.shape.pooled))
    pair, kind = np.nonzero(logits > PAIR_FLOOR)
    head, tail = graph.head[pair], graph.tail[pair]
    sure = scores[:, 1] - np.logaddexp(0, -scores[:, 0])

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
        scores,
        factuality(related.mention_factuality, mentions.cue),
        head,
        tail,
        kind,
        np.column_stack([logits[pair, kind], sure[head], sure[tail], known, -apart]),
        np.where(failed, failed, stated),
    )
