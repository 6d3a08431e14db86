"""The joint loss over spans, mention pairs, entity pairs and factuality (eq. 22, step 6)."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from graph_schema.plain.reading import FACTUALITIES, Reading
from model_runtime.candidates import Floats, likely_spans
from model_runtime.document_graph import DocumentGraph
from model_runtime.layers.segments import group_logsumexp, on
from model_runtime.network import FORBIDDEN, Network, Related
from model_runtime.training.labelled_batch import LabelledBatch, Span

IGNORE = -100

Flags = NDArray[np.bool_]


def likeliest(scores: Floats, unknown: Flags, marked: Flags) -> Flags:
    """The unknown cells that may well be true: the best scored, as many as there are marked ones.

    Nearly all spans and pairs are nothing, so the others can be taught as that. Leaving them all
    out would teach a model to mark everything.
    """
    cells = np.flatnonzero(unknown)
    spared = np.zeros(unknown.shape, dtype=bool)
    spared.flat[cells[np.argsort(-scores.flat[cells])[: marked.sum() + 1]]] = True
    return spared


def statement_weight(examples: Sequence[Reading]) -> float:
    """Where statements are few among the mentions, the mentions' loss would drown theirs."""
    mentions = sum(len(example.mentions) for example in examples)
    statements = sum(len(example.statements) for example in examples)
    return min(max(mentions / (2 * statements + 1), 1), 6)


class BatchLoss:
    def __init__(self, batch: LabelledBatch, weight: float) -> None:
        """`weight` is that of statements against mentions."""
        self._batch = batch
        self._weight = weight

    def __call__(self, network: Network) -> Tensor:
        """The loss, summed over the batch."""
        encoded = network.encode(self._batch)
        graph, numbers = self._graph(encoded.spans)
        related = network.relate(encoded, graph)
        factual = len(network.shape.factualities) > 1
        return (
            self._span_loss(encoded.spans)
            + self._weight * self._statement_loss(related, graph, numbers, factual)
            + factual * self._mention_factuality_loss(related, numbers)
        )

    def _span_loss(self, logits: Tensor) -> Tensor:
        widest = logits.shape[1]
        possible = self._batch.candidates(widest)
        targets = np.where(possible, 0, IGNORE)
        marked = np.zeros(len(logits) + widest, dtype=bool)
        rejected = np.zeros(logits.shape, dtype=bool)
        for (first, last, label), mention in self._batch.labels():
            if last - first >= widest:
                continue
            if mention.rejected:
                rejected[first, last - first, label + 1] = True
            else:
                targets[first, last - first] = label + 1
                marked[first : last + 1] = True
        if not self._batch.complete.all():
            partial = possible & ~self._batch.complete[self._batch.word_document, None]
            touched = sliding_window_view(marked, widest)[: len(logits)].cumsum(1) > 0
            likelihood = -logits.detach().log_softmax(-1)[..., 0].cpu().numpy()
            targets[likeliest(likelihood, partial & ~touched, partial & (targets > 0))] = IGNORE
        loss = cross_entropy(logits.flatten(0, 1), on(logits, targets.ravel()), reduction="sum")
        if rejected.any():
            # A rejection rules out one class, and leaves the others open.
            wrong = logits.softmax(-1)[on(logits, rejected)]
            loss = loss - (1 - wrong).clamp_min(1e-6).log().sum()
        return loss

    def _graph(self, logits: Tensor) -> tuple[DocumentGraph, dict[Span, int]]:
        """The labelled mentions with the model's own false ones, which it will meet in use."""
        batch = self._batch
        taken = {span[:2] for span in batch.true}
        found, scores = likely_spans(logits, batch)
        guessed = found[np.argsort(-scores[:, 0])[: len(taken) + len(batch.examples)]].tolist()
        mentions, spans = batch.mentions((a, b, c) for a, b, c in guessed if (a, b) not in taken)
        graph = DocumentGraph(batch, mentions, batch.knowledge.allowed)
        return graph, {span: number for number, span in enumerate(spans)}

    def _statement_loss(
        self, related: Related, graph: DocumentGraph, numbers: dict[Span, int], factuality: bool
    ) -> Tensor:
        logits = related.types
        targets = np.zeros(logits.shape, dtype=np.float32)
        marked = np.zeros(logits.shape, dtype=bool)
        factualities = np.full(len(logits), IGNORE)
        bags = []
        for example, spans in zip(self._batch.examples, self._batch.places, strict=True):
            for statement in example.statements:
                one, other = spans[statement.head], spans[statement.tail]
                if one not in numbers or other not in numbers:
                    continue
                group = graph.entity if statement.entity_level else np.arange(len(numbers))
                pairs = np.flatnonzero(
                    (group[graph.head] == group[numbers[one]])
                    & (group[graph.tail] == group[numbers[other]])
                )
                kind = self._batch.knowledge.types.index(statement.type)
                marked[pairs, kind] = True
                if statement.rejected or not len(pairs):
                    continue
                factualities[pairs] = FACTUALITIES.index(statement.factuality)
                if statement.entity_level:
                    bags.append(pairs * logits.shape[1] + kind)
                else:
                    targets[pairs, kind] = 1
        partial = ~self._batch.complete[graph.document[graph.head], None]
        known = ~likeliest(logits.detach().cpu().numpy(), partial & ~marked, partial & marked)
        loss = logits.new_zeros(())
        if bags:
            # Some pair of the two entities expresses the label, and it does not say which.
            cells = np.concatenate(bags)
            known.flat[cells] = targets.flat[cells] > 0
            bag = np.repeat(np.arange(len(bags)), [len(members) for members in bags])
            pooled = group_logsumexp(logits.flatten()[on(logits, cells)], bag, len(bags))
            loss = softplus(-pooled).sum()
        weight = on(logits, known) & (logits > FORBIDDEN)
        loss = loss + binary_cross_entropy_with_logits(
            logits, on(logits, targets), weight.float(), reduction="sum"
        )
        return loss + factuality * cross_entropy(
            related.pair_factuality, on(logits, factualities), reduction="sum"
        )

    def _mention_factuality_loss(self, related: Related, numbers: dict[Span, int]) -> Tensor:
        targets = np.full(len(numbers), IGNORE)
        for span, mention in self._batch.labels():
            if not mention.rejected:
                targets[numbers[span]] = FACTUALITIES.index(mention.factuality)
        logits = related.mention_factuality
        return cross_entropy(logits, on(logits, targets), reduction="sum")
