"""The default: KEGI, reworked to score spans and pairs from one encoder pass."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from graph_schema.plain.parts import Part
from graph_schema.plain.reading import FACTUALITIES
from model_runtime.batch import Batch
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Featuriser
from model_runtime.found import Found, likely_spans
from model_runtime.knowledge import DIMENSIONS, Knowledge, as_words
from model_runtime.layers.aggregator import Aggregator
from model_runtime.layers.class_vectors import ClassVectors
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.entity_scorer import EntityScorer
from model_runtime.layers.name_likeness import NameLikeness
from model_runtime.layers.pair_encoder import PairEncoder, span_vectors
from model_runtime.layers.segments import group_mean, rows
from model_runtime.layers.span_scorer import SpanScorer
from model_runtime.network import FORBIDDEN, Network, Related, Shape
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.training.span_loss import span_loss

# The shares that training hides, at most.
HIDDEN_MENTIONS, HIDDEN_TERMS = 0.3, 0.3


@dataclass(frozen=True)
class Encoded:
    words: Tensor  # [words, width]
    documents: Tensor  # [documents, width]
    classes: Tensor  # [classes, hidden]
    spans: Tensor  # [words, widest, 1 + classes] logits


class Default(Network[Encoded]):
    recipe = "default"
    optional = frozenset([Part.NODE_TRANSR])  # it has not been worth it on any public data
    parts = frozenset(Part) - optional - {Part.GRU, Part.RULES, Part.ATTENTION, Part.FUSION}
    rate = 1e-3

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__(encoder, knowledge, shape)
        width, hidden, types = encoder.width, shape.hidden, len(knowledge.types)
        self._masking = 0.0
        self.dropout = nn.Dropout(0.15)
        self.aggregator = Aggregator(width, 2 * DIMENSIONS, shape.graph)
        self.classes = ClassVectors(width, knowledge.class_vectors(), knowledge.ancestry(), hidden)
        self.likeness = NameLikeness(encoder.vocabulary.shape[1], len(knowledge.classes))
        self.spans = SpanScorer(width, 2 * DIMENSIONS, hidden, shape.widest, len(knowledge.classes))
        self.mention = nn.Linear(3 * width, hidden)
        self.mention_class = nn.Linear(hidden, hidden, bias=False)
        self.pairs = PairEncoder(width, hidden)
        whole = types and (knowledge.uses(Part.GRAPH) or knowledge.uses(Part.PATHS))
        self.entities = EntityScorer(width, hidden, shape.graph, knowledge) if whole else None
        self.local = nn.Parameter(torch.randn(hidden, types) * 0.05)
        self.local_bias = nn.Parameter(torch.full((types,), -3.0))
        self.pair_factuality = nn.Linear(hidden, len(FACTUALITIES))
        self.mention_factuality = nn.Linear(hidden, len(FACTUALITIES))
        # What each verdict of the cue rules adds to each factuality's logit.
        self.cues = nn.Parameter(3 * torch.eye(len(FACTUALITIES)))

    @torch.no_grad()
    def prepare(self, featurise: Featuriser, texts: Sequence[str]) -> None:
        """Read the classes' names."""
        if not self.knowledge.uses(Part.CLASS_NAMES):
            return
        names = [as_words(name) for name in self.knowledge.classes]
        batch = Batch(featurise(names))
        tokens, _ = self.encoder.eval()(batch)
        vectors = group_mean(rows(tokens, batch.word_tokens[:, 0]), batch.word_document, len(names))
        self.classes.names.copy_(vectors - vectors.mean(0))
        self.likeness.read_names(self.encoder.vocabulary, batch)

    def start_training(self, masking: float) -> None:
        super().start_training(masking)
        self._masking = masking

    def encode(self, batch: Batch) -> Encoded:
        """Steps 1 to 3."""
        words, documents = self.encoder.words(batch)
        words = self.dropout(words)
        matches = batch.matches
        if self.training:
            # A model that always saw its terms would miss the names that the ontology lacks.
            matches = matches[(torch.rand(len(matches)) > HIDDEN_TERMS).numpy()]
        terms = rows(self.terms, matches[:, 2])
        words = self.aggregator(words, terms, matches, batch)
        classes = self.classes()
        likeness = self.likeness(self.encoder.vocabulary, batch)
        spans = self.spans(words, classes, likeness, terms, matches)
        return Encoded(words, documents, classes, spans)

    def find(self, state: Encoded, batch: Batch) -> Found:
        return likely_spans(state.spans, batch)

    def loss(self, state: Encoded, batch: LabelledBatch) -> Tensor:
        return span_loss(state.spans, batch)

    def relate(self, state: Encoded, graph: DocumentGraph) -> Related:
        """Steps 5 to 7: a pair's score is its local term plus its entity pair's term."""
        words, found = state.words, graph.mentions
        span = span_vectors(words, found)
        kind = rows(self.mention_class(state.classes), found.label)
        if self.training:
            # Pairs must then be told from their classes and places, as new names will have to be.
            span = span * (torch.rand_like(span[:, :1]) >= HIDDEN_MENTIONS * self._masking**2)
        mentions = self.dropout(gelu(self.mention(span) + 4 * kind))
        pairs = self.dropout(self.pairs(mentions, words, graph))
        allowed = self.allowed(words, graph)
        types = (pairs @ self.local + self.local_bias).masked_fill(~allowed, FORBIDDEN)
        if self.entities:
            whole = self.entities(mentions, state.documents, pairs, types.detach(), graph)
            types = types + rows(whole, graph.entity_pair) * allowed
        return Related(
            types,
            self.pair_factuality(pairs),
            self.mention_factuality(mentions) + rows(self.cues, found.cue),
        )
