"""The default model's layers, wired together. `predict` and the loss both drive it."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from graph_schema.plain.parts import Part
from graph_schema.plain.reading import FACTUALITIES
from model_runtime.batch import Batch
from model_runtime.document_graph import DocumentGraph
from model_runtime.knowledge import DIMENSIONS, Knowledge
from model_runtime.layers.aggregator import Aggregator
from model_runtime.layers.class_vectors import ClassVectors
from model_runtime.layers.encoder import WindowEncoder
from model_runtime.layers.entity_scorer import EntityScorer
from model_runtime.layers.name_likeness import NameLikeness
from model_runtime.layers.pair_encoder import PairEncoder
from model_runtime.layers.segments import on, range_mean, rows
from model_runtime.layers.span_scorer import SpanScorer

FORBIDDEN = -30.0
# The shares that training hides, at most.
HIDDEN_TOKENS, HIDDEN_MENTIONS, HIDDEN_TERMS = 0.15, 0.3, 0.3


@dataclass(frozen=True)
class Shape:
    widest: int  # words in the longest mention
    factualities: list[str]  # those that the examples taught
    pooled: list[str]  # the types whose labels mostly join entities, not mentions
    hidden: int = 256
    graph: int = 96


@dataclass(frozen=True)
class Encoded:
    words: Tensor  # [words, width]
    documents: Tensor  # [documents, width]
    classes: Tensor  # [classes, hidden]
    spans: Tensor  # [words, widest, 1 + classes] logits


@dataclass(frozen=True)
class Related:
    types: Tensor  # [pairs, types] logits
    pair_factuality: Tensor  # [pairs, factualities] logits
    mention_factuality: Tensor  # [mentions, factualities] logits


class Network(nn.Module):
    terms: Tensor
    allowed: Tensor

    def __init__(self, encoder: WindowEncoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__()
        width, hidden, types = encoder.width, shape.hidden, len(knowledge.types)
        self.shape = shape
        self._masking = 0.0
        self.encoder = encoder
        self.register_buffer("terms", knowledge.term_vectors(), persistent=False)
        self.register_buffer("allowed", torch.from_numpy(knowledge.allowed), persistent=False)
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

    def start_training(self, masking: float) -> None:
        """`masking` is from 0 to 1."""
        self._masking = masking
        self.encoder.start_training(HIDDEN_TOKENS * masking)

    def encode(self, batch: Batch) -> Encoded:
        """Steps 1 to 3."""
        tokens, documents = self.encoder(batch)
        first, last = batch.word_tokens.T
        words = self.dropout((rows(tokens, first) + rows(tokens, last)) / 2)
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

    def relate(self, encoded: Encoded, graph: DocumentGraph) -> Related:
        """Steps 5 to 7: a pair's score is its local term plus its entity pair's term."""
        words, found = encoded.words, graph.mentions
        inside = range_mean(words, found.first, found.last + 1)
        span = torch.cat([rows(words, found.first), rows(words, found.last), inside], -1)
        kind = rows(self.mention_class(encoded.classes), found.label)
        if self.training:
            # Pairs must then be told from their classes and places, as new names will have to be.
            span = span * (torch.rand_like(span[:, :1]) >= HIDDEN_MENTIONS * self._masking)
        mentions = self.dropout(gelu(self.mention(span) + 4 * kind))
        pairs = self.dropout(self.pairs(mentions, words, graph))
        allowed = self.allowed[
            on(words, found.label[graph.head]), on(words, found.label[graph.tail])
        ]
        types = (pairs @ self.local + self.local_bias).masked_fill(~allowed, FORBIDDEN)
        if self.entities:
            whole = self.entities(mentions, encoded.documents, pairs, types.detach(), graph)
            types = types + rows(whole, graph.entity_pair) * allowed
        return Related(
            types,
            self.pair_factuality(pairs),
            self.mention_factuality(mentions) + rows(self.cues, found.cue),
        )
