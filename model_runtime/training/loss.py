"""The joint loss over spans, mention pairs, entity pairs and factuality (eq. 22, step 6)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from graph_schema.plain.reading import FACTUALITIES, Mention
from model_runtime.batch import Batch
from model_runtime.candidates import Floats, likely_spans
from model_runtime.document_graph import DocumentGraph
from model_runtime.knowledge import Knowledge
from model_runtime.layers.segments import group_logsumexp, on
from model_runtime.mentions import Mentions
from model_runtime.network import FORBIDDEN, Network, Related
from model_runtime.training.lesson import Lesson

IGNORE = -100

Flags = NDArray[np.bool_]
Span = tuple[int, int, int]  # first word in the batch, last word, label


def likeliest(scores: Floats, unknown: Flags, marked: Flags) -> Flags:
    """The unknown cells that may well be true: the best scored, as many as there are marked ones.

    Nearly all spans and pairs are nothing, so the others can be taught as that. Leaving them all
    out would teach a model to mark everything.
    """
    cells = np.flatnonzero(unknown)
    spared = np.zeros(unknown.shape, dtype=bool)
    spared.flat[cells[np.argsort(-scores.flat[cells])[: marked.sum() + 1]]] = True
    return spared


class BatchLoss:
    """The labels of some lessons, laid over one batch."""

    def __init__(self, lessons: Sequence[Lesson], knowledge: Knowledge) -> None:
        self._lessons = lessons
        self._knowledge = knowledge
        self._batch = Batch([lesson.features for lesson in lessons])
        self._complete = np.array([lesson.example.complete for lesson in lessons])
        labels = {name: index for index, name in enumerate(knowledge.classes)}
        self._spans: list[list[Span | None]] = [
            [
                (offset + span[0], offset + span[1], labels[m.class_name]) if span else None
                for span, m in zip(lesson.spans, lesson.example.mentions, strict=True)
            ]
            for lesson, offset in zip(lessons, self._batch.first_word.tolist(), strict=False)
        ]

    def __call__(self, network: Network) -> Tensor:
        """The loss, summed over the batch."""
        encoded = network.encode(self._batch)
        graph, numbers = self._graph(encoded.spans)
        related = network.relate(encoded, graph)
        factual = len(network.shape.factualities) > 1
        return (
            self._span_loss(encoded.spans)
            + self._statement_loss(related, graph, numbers, factual)
            + factual * self._mention_factuality_loss(related, numbers)
        )

    def _mentions(self) -> Iterator[tuple[Span, Mention]]:
        for lesson, spans in zip(self._lessons, self._spans, strict=True):
            for span, mention in zip(spans, lesson.example.mentions, strict=True):
                if span:
                    yield span, mention

    def _span_loss(self, logits: Tensor) -> Tensor:
        widest = logits.shape[1]
        possible = self._batch.candidates(widest)
        targets = np.where(possible, 0, IGNORE)
        marked = np.zeros(len(logits) + widest, dtype=bool)
        rejected = np.zeros(logits.shape, dtype=bool)
        for (first, last, label), mention in self._mentions():
            if last - first >= widest:
                continue
            if mention.rejected:
                rejected[first, last - first, label + 1] = True
            else:
                targets[first, last - first] = label + 1
                marked[first : last + 1] = True
        if not self._complete.all():
            partial = possible & ~self._complete[self._batch.word_document, None]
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
        labelled = {span: mention for span, mention in self._mentions() if not mention.rejected}
        taken = {span[:2] for span in labelled}
        found, scores = likely_spans(logits, self._batch)
        guessed = found[np.argsort(-scores)[: len(labelled) + len(self._lessons)]].tolist()
        spans = sorted([*labelled, *((a, b, c) for a, b, c in guessed if (a, b) not in taken)])
        array = np.array(spans, dtype=np.int64).reshape(-1, 3)
        mentions = Mentions.of(array, self._batch, self._knowledge)
        entities = [
            f"\0{given.entity}" if (given := labelled.get(span)) and given.entity else entity
            for span, entity in zip(spans, mentions.entities, strict=True)
        ]
        graph = DocumentGraph(
            self._batch, replace(mentions, entities=entities), self._knowledge.allowed
        )
        return graph, {span: number for number, span in enumerate(spans)}

    def _statement_loss(
        self, related: Related, graph: DocumentGraph, numbers: dict[Span, int], factuality: bool
    ) -> Tensor:
        logits = related.types
        targets = np.zeros(logits.shape, dtype=np.float32)
        marked = np.zeros(logits.shape, dtype=bool)
        factualities = np.full(len(logits), IGNORE)
        bags = []
        for lesson, spans in zip(self._lessons, self._spans, strict=True):
            for statement in lesson.example.statements:
                one, other = spans[statement.head], spans[statement.tail]
                if one not in numbers or other not in numbers:
                    continue
                group = graph.entity if statement.entity_level else np.arange(len(numbers))
                pairs = np.flatnonzero(
                    (group[graph.head] == group[numbers[one]])
                    & (group[graph.tail] == group[numbers[other]])
                )
                kind = self._knowledge.types.index(statement.type)
                marked[pairs, kind] = True
                if statement.rejected or not len(pairs):
                    continue
                factualities[pairs] = FACTUALITIES.index(statement.factuality)
                if statement.entity_level:
                    bags.append(pairs * logits.shape[1] + kind)
                else:
                    targets[pairs, kind] = 1
        partial = ~self._complete[graph.document[graph.head], None]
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
        for span, mention in self._mentions():
            if not mention.rejected:
                targets[numbers[span]] = FACTUALITIES.index(mention.factuality)
        logits = related.mention_factuality
        return cross_entropy(logits, on(logits, targets), reduction="sum")
