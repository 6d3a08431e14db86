"""KEWE-BERT: one knowledge-enhanced encoding for a CRF and a relation classifier."""

from dataclasses import dataclass

from torch import Tensor, nn

from graph_schema.plain.parts import Part
from model_runtime.batch import Batch
from model_runtime.document_graph import DocumentGraph
from model_runtime.knowledge import DIMENSIONS, Knowledge
from model_runtime.layers.aggregator import Aggregator
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.pooled_pairs import PooledPairs
from model_runtime.layers.segments import rows
from model_runtime.layers.sequences import PASSAGE, Sequences
from model_runtime.network import Related, Shape
from model_runtime.recipes.tagging import Tagged, Tagging


@dataclass(frozen=True)
class Encoded(Tagged):
    words: Tensor  # [words, width]
    documents: Tensor  # [documents, width]


class KeweBert(Tagging[Encoded]):
    recipe = "kewe-bert"
    parts = frozenset((Part.TERMS, Part.NODE_TRANSR, Part.DOMAINS))

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__(encoder, knowledge, shape, encoder.width)
        self.dropout = nn.Dropout(0.1)
        self.aggregator = Aggregator(encoder.width, 2 * DIMENSIONS, shape.graph)
        self.pairs = PooledPairs(encoder.width, len(knowledge.types))

    def encode(self, batch: Batch) -> Encoded:
        words, documents = self.encoder.words(batch)
        terms = rows(self.terms, batch.matches[:, 2])
        words = self.dropout(self.aggregator(words, terms, batch.matches, batch))
        passages = Sequences.passages(batch)
        return Encoded(passages, self.tagger(passages.pad(words)), words, documents)

    def relate(self, state: Encoded, graph: DocumentGraph) -> Related:
        pairs = graph.close(PASSAGE)
        return self.among(self.pairs(state.words, state.documents, graph, pairs), pairs, graph)
