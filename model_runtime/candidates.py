"""The network's raw view of a batch: possible mentions and statements, before any threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from graph_schema.plain.parts import Part
from graph_schema.plain.reading import FACTUALITIES
from model_runtime.batch import Batch
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Ints
from model_runtime.found import CERTAIN, Floats, Found
from model_runtime.layers.rivals import lag
from model_runtime.layers.segments import fetch, group_logsumexp, group_max, on, rows
from model_runtime.mentions import Mentions
from model_runtime.network import FORBIDDEN, Network, Related

# Pairs below this logit are too unlikely for calibration to save them.
PAIR_FLOOR = -4.0
_NEGATED = FACTUALITIES.index("negated")


@dataclass(frozen=True)
class Candidates:
    batch: Batch
    graph: DocumentGraph
    mention_scores: Floats  # [mentions, 2]; see `Found`
    mention_factuality: Ints
    head: Ints
    tail: Ints
    type: Ints
    # [statements, 6] the pair's logit, its mentions' log-probabilities, how many of them are
    # known, -1 if they share no sentence, and its lag behind its document's best
    statement_scores: Floats
    statement_factuality: Ints


def _pooled(logits: Tensor, graph: DocumentGraph, pooled: NDArray[np.bool_]) -> Tensor:
    """For the `pooled` types, the best pair of two entities speaks for all of their pairs.

    An entity-level label trains the log-sum-exp of those pairs, and says nothing of each alone.
    """
    if pooled.any():
        group, groups = graph.entity_pair, len(graph.entity_head)
        total = rows(group_logsumexp(logits, group, groups), group)
        best = logits == rows(group_max(logits, group, groups), group)
        logits = torch.where(on(logits, pooled), total.masked_fill(~best, FORBIDDEN), logits)
    return logits


@torch.inference_mode()
def find_candidates(
    network: Network[Any], batch: Batch, mentions: Mentions | None = None
) -> Candidates:
    """With `mentions`, only the statements between them are looked for."""
    knowledge = network.knowledge
    # Recurrent layers cannot read a batch that has no words.
    state = network.encode(batch) if len(batch.spans) else None
    if mentions is None:
        found = Found.of([]) if state is None else network.find(state, batch)
        mentions, scores = Mentions.of(found.spans, batch, knowledge), found.scores
    else:
        scores = np.tile([CERTAIN, 0], (len(mentions.first), 1))
    graph = DocumentGraph(batch, mentions, knowledge.allowed, network.shape.farthest)
    nothing = Related(torch.zeros(0, len(knowledge.types)))
    related = nothing if state is None else network.relate(state, graph)
    by_entity = np.isin(knowledge.types, network.shape.pooled)
    pooled = _pooled(related.types, graph, by_entity)
    lagging = lag(pooled, graph.document[graph.head]) if by_entity.any() else pooled
    said = related.mention_factuality, related.pair_factuality
    logits, lags, of_mentions, of_pairs = fetch(
        pooled, lagging, *(torch.zeros(0) if part is None else part for part in said)
    )
    pair, kind = np.nonzero(logits > PAIR_FLOOR)
    head, tail = graph.head[pair], graph.tail[pair]
    sure = scores[:, 1] - np.logaddexp(0, -scores[:, 0])

    # The cue rules decide each factuality that the examples did not teach.
    taught = np.isin(FACTUALITIES, network.shape.factualities)

    def factuality(logits: Floats, cue: Ints) -> Ints:
        if not logits.size:
            return cue
        learnt = np.where(taught, logits, -np.inf).argmax(-1)
        return np.where(taught[cue], learnt, cue)

    fixes = np.array(
        [knowledge.ontology.roles.get(t) in ("fixedBy", "fixes") for t in knowledge.types], bool
    )
    failed = (mentions.failed[head] | mentions.failed[tail]) * fixes[kind] * _NEGATED
    stated = factuality(of_pairs, np.zeros_like(graph.head))[pair]

    known = mentions.known[head] + mentions.known[tail]
    apart = 1.0 * (graph.sentence[head] != graph.sentence[tail])
    # Where each mention pair counts, a weight from short texts would cost long ones their recall.
    behind = lags[pair, kind] * by_entity[kind] * knowledge.uses(Part.GRAPH)
    return Candidates(
        batch,
        graph,
        scores,
        factuality(of_mentions, mentions.cue),
        head,
        tail,
        kind,
        np.column_stack([logits[pair, kind], sure[head], sure[tail], known, -apart, behind]),
        np.where(failed, failed, stated),
    )
