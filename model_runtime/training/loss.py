"""The joint loss over mentions, mention pairs, entity pairs and factuality (eq. 22, step 6)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from graph_schema.plain.reading import FACTUALITIES, Reading
from model_runtime.document_graph import DocumentGraph
from model_runtime.found import Found
from model_runtime.layers.segments import group_logsumexp, on, rows
from model_runtime.network import FORBIDDEN, Network, Related
from model_runtime.training.labelled_batch import LabelledBatch, Span
from model_runtime.training.unknown import IGNORE, likeliest


def statement_weight(examples: Sequence[Reading]) -> float:
    """Where statements are few among the mentions, the mentions' loss would drown theirs."""
    mentions = sum(len(example.mentions) for example in examples)
    statements = sum(len(example.statements) for example in examples)
    return min(max(mentions / (2 * statements + 1), 1), 6)


def batch_loss(network: Network[Any], batch: LabelledBatch, weight: float) -> Tensor:
    """The loss, summed over the batch. `weight` is that of statements against mentions."""
    state = network.encode(batch)
    loss = network.loss(state, batch)
    if not network.learns_pairs:
        return loss
    graph, numbers = _graph(network.find(state, batch), batch)
    related = network.relate(state, graph)
    if len(network.shape.factualities) == 1:
        related = Related(related.types)
    if related.mention_factuality is not None:
        loss = loss + _factuality_loss(related.mention_factuality, batch, numbers)
    return loss + weight * _statement_loss(related, batch, graph, numbers, network.entity_level)


def _graph(found: Found, batch: LabelledBatch) -> tuple[DocumentGraph, dict[Span, int]]:
    """The labelled mentions with the model's own false ones, which it will meet in use."""
    taken = {span[:2] for span in batch.true}
    best = np.argsort(-found.scores[:, 0])[: len(taken) + len(batch.examples)]
    guessed = found.spans[best].tolist()
    mentions, spans = batch.mentions((a, b, c) for a, b, c in guessed if (a, b) not in taken)
    graph = DocumentGraph(batch, mentions, batch.knowledge.allowed)
    return graph, {span: number for number, span in enumerate(spans)}


def _statement_loss(
    related: Related,
    batch: LabelledBatch,
    graph: DocumentGraph,
    numbers: dict[Span, int],
    entity_level: bool,
) -> Tensor:
    logits = related.types
    targets = np.zeros(logits.shape, dtype=np.float32)
    marked = np.zeros(logits.shape, dtype=bool)
    factualities = np.full(len(logits), IGNORE)
    bags: dict[tuple[int, int], np.ndarray] = {}
    for one, other, kind, statement in batch.statements():
        if one not in numbers or other not in numbers:
            continue
        whole = entity_level or statement.entity_level
        group = graph.entity if whole else np.arange(len(numbers))
        pairs = np.flatnonzero(
            (group[graph.head] == group[numbers[one]])
            & (group[graph.tail] == group[numbers[other]])
        )
        marked[pairs, kind] = True
        if statement.rejected or not len(pairs):
            continue
        factualities[pairs] = FACTUALITIES.index(statement.factuality)
        if whole:
            bags[pairs[0], kind] = pairs * logits.shape[1] + kind
        else:
            targets[pairs, kind] = 1
    partial = ~batch.complete[graph.document[graph.head], None]
    known = ~likeliest(logits, partial & ~marked, partial & marked)
    loss = logits.new_zeros(())
    if bags:
        # Some pair of the two entities expresses the label, and it does not say which.
        cells = np.concatenate(list(bags.values()))
        known.flat[cells] = targets.flat[cells] > 0
        bag = np.repeat(np.arange(len(bags)), [len(members) for members in bags.values()])
        pooled = group_logsumexp(rows(logits.flatten(), cells), bag, len(bags))
        loss = softplus(-pooled).sum()
    weight = on(logits, known) & (logits > FORBIDDEN)
    loss = loss + binary_cross_entropy_with_logits(
        logits, on(logits, targets), weight.float(), reduction="sum"
    )
    if related.pair_factuality is None:
        return loss
    return loss + cross_entropy(related.pair_factuality, on(logits, factualities), reduction="sum")


def _factuality_loss(logits: Tensor, batch: LabelledBatch, numbers: dict[Span, int]) -> Tensor:
    targets = np.full(len(numbers), IGNORE)
    for span, mention in batch.true.items():
        targets[numbers[span]] = FACTUALITIES.index(mention.factuality)
    return cross_entropy(logits, on(logits, targets), reduction="sum")
