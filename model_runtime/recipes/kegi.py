"""KEGI as its paper has it: a tagger with a dictionary, then inference over the document graph."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn.functional import gelu

from graph_schema.plain.parts import Part
from model_runtime.batch import Batch, covering
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Featuriser
from model_runtime.knowledge import DIMENSIONS, Knowledge
from model_runtime.layers.aggregator import Aggregator
from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.dictionary_words import DictionaryWords
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.entity_graph import EntityGraph
from model_runtime.layers.name_likeness import word_spellings
from model_runtime.layers.segments import group_mean, range_mean, rows
from model_runtime.layers.sequences import Sequences
from model_runtime.network import Related, Shape
from model_runtime.recipes.tagging import Tagged, Tagging
from model_runtime.word_vectors import WIDTH

MARK = 20  # the width of a type or coreference embedding
ENTITIES = 64  # coreference embeddings, which a longer document uses in turn


@dataclass(frozen=True)
class Encoded(Tagged):
    batch: Batch


class Kegi(Tagging[Encoded]):
    recipe = "kegi"
    parts = frozenset(
        (Part.TERMS, Part.NODE_TRANSR, Part.DOMAINS, Part.GRAPH, Part.PATHS, Part.PATH_TRANSR)
    )
    entity_level = True

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__(encoder, knowledge, shape, shape.hidden)
        width, types = encoder.width + 2 * MARK, len(knowledge.types)
        self.dropout = nn.Dropout(0.2)
        self.characters = nn.Parameter(torch.randn(len(encoder.vocabulary), WIDTH) * 0.3)
        self.dictionary = DictionaryWords(len(knowledge.lexicon.entries))
        self.lstm = BothWays(nn.LSTM, 2 * WIDTH, shape.hidden)
        self.types = nn.Embedding(len(knowledge.classes), MARK)
        self.coreference = nn.Embedding(ENTITIES, MARK)
        self.aggregator = Aggregator(width, 2 * DIMENSIONS, shape.graph)
        self.graph = EntityGraph(width, encoder.width, shape.hidden, knowledge)
        self.beta = nn.Parameter(torch.randn(shape.hidden, types) * 0.05)
        self.bias = nn.Parameter(torch.full((types,), -3.0))

    def prepare(self, featurise: Featuriser, texts: Sequence[str]) -> None:
        if self.knowledge.terms:
            self.dictionary.learn(self.knowledge.lexicon, featurise(texts))

    def encode(self, batch: Batch) -> Encoded:
        passages = Sequences.passages(batch)
        words = self.dictionary(word_spellings(self.characters, batch), batch)
        states = self.lstm(passages.pad(self.dropout(words)), passages)
        return Encoded(passages, self.tagger(self.dropout(states)), batch)

    def relate(self, state: Encoded, graph: DocumentGraph) -> Related:
        """Eq. 8-21. The two entities' nearest mentions carry their statement."""
        batch, found = state.batch, graph.mentions
        words, documents = self.encoder.words(batch)
        earlier = graph.document[graph.leader].searchsorted(graph.document)
        marks = [
            rows(self.types.weight, found.label),
            rows(self.coreference.weight, (graph.entity - earlier) % ENTITIES),
        ]
        mention, word, _ = covering(np.column_stack([found.first, found.last]))
        marked = group_mean(rows(torch.cat(marks, -1), mention), word, len(words))
        words = self.dropout(torch.cat([words, marked], -1))
        terms = rows(self.terms, batch.matches[:, 2])
        words = self.aggregator(words, terms, batch.matches, batch)
        mentions = range_mean(words, found.first, found.last + 1)
        logits = gelu(self.graph(mentions, documents, graph)) @ self.beta + self.bias
        start, stop = graph.between()
        order = np.argsort(stop - start, kind="stable")
        nearest = order[np.unique(graph.entity_pair[order], return_index=True)[1]]
        return self.among(logits, nearest, graph)
