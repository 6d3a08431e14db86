"""MF-GCN: fused features and a CRF, then a second CRF that knows the first one's relations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from graph_schema.plain.parts import Part
from model_runtime.batch import Batch
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Featuriser
from model_runtime.knowledge import Knowledge
from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.feature_fusion import FeatureFusion, radical
from model_runtime.layers.pair_encoder import PairEncoder, span_vectors
from model_runtime.layers.relation_convolution import RelationConvolution
from model_runtime.layers.segments import rows
from model_runtime.layers.sequences import Sequences
from model_runtime.layers.tagger import Tagger
from model_runtime.mentions import Mentions
from model_runtime.network import Related, Shape
from model_runtime.recipes.tagging import Tagged, Tagging
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.word_vectors import learn_tokens

FEATURE = 128  # the width of each of the three
DROPOUT = 0.3


@dataclass(frozen=True)
class Encoded(Tagged):
    words: Tensor  # [words, hidden]
    first_stage: Tensor | None = None  # its emissions, if there is a second


class MfGcn(Tagging[Encoded]):
    recipe = "mf-gcn"
    parts = frozenset((Part.DOMAINS, Part.GRAPH))
    pretrained = False
    radicals: Tensor  # [tokens]

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__(encoder, knowledge, shape, shape.hidden)
        hidden, classes, types = shape.hidden, len(knowledge.classes), len(knowledge.types)
        self.register_buffer("radicals", torch.zeros(len(encoder.vocabulary), dtype=torch.int64))
        self.dropout = nn.Dropout(DROPOUT)
        self.fusion = FeatureFusion(encoder.width, FEATURE, DROPOUT)
        self.stack = nn.ModuleList(BothWays(nn.LSTM, n, hidden) for n in (3 * FEATURE, hidden))
        self.mention = nn.Linear(3 * hidden, hidden)
        self.classes = nn.Embedding(classes, hidden)
        self.pairs = PairEncoder(hidden, hidden)
        self.local = nn.Parameter(torch.randn(hidden, types) * 0.05)
        self.bias = nn.Parameter(torch.full((types,), -3.0))
        two_stages = types and knowledge.uses(Part.GRAPH)
        self.first_tagger = Tagger(hidden, classes) if two_stages else None
        self.convolution = RelationConvolution(hidden, types * bool(two_stages))

    def prepare(self, featurise: Featuriser, texts: Sequence[str]) -> None:
        learn_tokens(self.encoder.vocabulary, featurise(texts))
        for token, index in featurise.tokenizer.get_vocab().items():
            self.radicals[index] = radical(token)

    def encode(self, batch: Batch) -> Encoded:
        passages = Sequences.passages(batch)
        radicals = rows(self.radicals, batch.token_ids[batch.word_tokens[:, 0]])
        states = self.fusion(self.encoder.words(batch)[0], radicals, passages)
        for lstm in self.stack:
            states = self.dropout(lstm(states, passages))
        tagger = self.first_tagger or self.tagger
        state = Encoded(passages, tagger(states), passages.flat(states))
        if not self.first_tagger:
            return state
        mentions = Mentions.of(tagger.find(state.emissions, passages).spans, batch, self.knowledge)
        graph = DocumentGraph(batch, mentions, self.knowledge.allowed)
        with torch.no_grad():
            probabilities = self.relate(state, graph).types.sigmoid()
        informed = passages.pad(self.convolution(state.words, probabilities, graph))
        return replace(state, emissions=self.tagger(informed), first_stage=state.emissions)

    def loss(self, state: Encoded, batch: LabelledBatch) -> Tensor:
        """Eq. 4."""
        loss = super().loss(state, batch)
        if self.first_tagger and state.first_stage is not None:
            return loss + self.first_tagger.loss(state.first_stage, state.passages, batch)
        return loss

    def relate(self, state: Encoded, graph: DocumentGraph) -> Related:
        mentions = self.mention(span_vectors(state.words, graph.mentions))
        mentions = gelu(mentions + rows(self.classes.weight, graph.mentions.label))
        logits = self.pairs(mentions, state.words, graph) @ self.local + self.bias
        return self.among(logits, np.arange(len(logits)), graph)
