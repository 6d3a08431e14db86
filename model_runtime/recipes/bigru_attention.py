"""Dictionary matching, and a BiGRU with attention over words and over bags of sentences."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from graph_schema.plain.parts import Part
from model_runtime.batch import Batch
from model_runtime.dictionary import Dictionary
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Featuriser, Ints
from model_runtime.found import Found
from model_runtime.knowledge import Knowledge
from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.segments import on
from model_runtime.layers.sentence_attention import SentenceAttention
from model_runtime.layers.sequences import Sequences
from model_runtime.layers.word_attention import WordAttention
from model_runtime.network import Network, Related, Shape
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.word_vectors import learn_tokens

GAP = 32  # words between a pair's mentions, at most
CONTEXT = 6  # words of their sentence on each side
POSITION = 16  # the width of a position embedding
HIDDEN = 192
TOGETHER = 256  # pairs that are read at once

Encoded = tuple[Tensor, Batch]  # the words' vectors, and their batch


class BigruAttention(Network[Encoded]):
    recipe = "bigru-attention"
    learns_from_bags = True
    parts = frozenset((Part.TERMS, Part.DOMAINS, Part.GRU))
    pretrained = False
    reads_dictionary = True

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__(encoder, knowledge, shape)
        self._dictionary = Dictionary(shape.dictionary)
        self.dropout = nn.Dropout(0.3)
        self.positions = nn.Embedding(2 * GAP + 1, POSITION)
        cell = nn.GRU if knowledge.uses(Part.GRU) else nn.LSTM
        self.recurrent = BothWays(cell, encoder.width + 2 * POSITION, HIDDEN)
        self.words = WordAttention(HIDDEN)
        self.sentences = SentenceAttention(HIDDEN, len(knowledge.types))

    def prepare(self, featurise: Featuriser, texts: Sequence[str]) -> None:
        learn_tokens(self.encoder.vocabulary, featurise(texts))

    def encode(self, batch: Batch) -> Encoded:
        return self.dropout(self.encoder.words(batch)[0]), batch

    def find(self, state: Encoded, batch: Batch) -> Found:
        return self._dictionary.find(batch)

    def loss(self, state: Encoded, batch: LabelledBatch) -> Tensor:
        """Matching has no weights."""
        return state[0].new_zeros(())

    def relate(self, state: Encoded, graph: DocumentGraph) -> Related:
        """A bag is the sentences of a document that hold two entities."""
        pairs, (start, stop) = graph.close(GAP), graph.between()
        pairs = pairs[np.argsort((stop - start)[pairs], kind="stable")]
        groups = np.split(pairs, range(TOGETHER, len(pairs), TOGETHER))
        sentences = self.dropout(torch.cat([self._read(state, graph, group) for group in groups]))
        logits = self.sentences(sentences, graph.entity_pair[pairs], len(graph.entity_head))
        return self.among(logits, pairs, graph)

    def _read(self, state: Encoded, graph: DocumentGraph, pairs: Ints) -> Tensor:
        """[pairs, HIDDEN]: each pair's sentence, with every word's distance from the two."""
        (words, batch), ends = state, np.stack([graph.head[pairs], graph.tail[pairs]], -1)
        first, last = graph.mentions.first[ends], graph.mentions.last[ends]
        sentence = graph.sentence[ends[:, 0]]
        spans = Sequences(
            np.maximum(first.min(1) - CONTEXT, batch.word_sentence.searchsorted(sentence)),
            np.minimum(
                last.max(1) + 1 + CONTEXT, batch.word_sentence.searchsorted(sentence, "right")
            ),
        )
        word = spans.words[..., None]
        away = (word - word.clip(first[:, None], last[:, None])).clip(-GAP, GAP)
        positions = self.positions(on(words, away + GAP)).flatten(2)
        states = self.recurrent(torch.cat([spans.pad(words), positions], -1), spans)
        vectors: Tensor = self.words(states, spans)
        return vectors
