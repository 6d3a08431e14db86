"""What every recipe's network does. The trainer and the reader know nothing else of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from torch import Tensor, nn

from graph_schema.plain.parts import Part
from model_runtime.batch import Batch
from model_runtime.dictionary import Entries
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Featuriser, Ints
from model_runtime.found import Found
from model_runtime.knowledge import Knowledge
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.segments import on
from model_runtime.training.labelled_batch import LabelledBatch

FORBIDDEN = -30.0

State = TypeVar("State")


@dataclass(frozen=True)
class Shape:
    """What the examples decide before training."""

    widest: int  # words in the longest mention
    factualities: list[str]  # those that the examples taught
    pooled: list[str]  # the types whose labels mostly join entities, not mentions
    dictionary: Entries = field(default_factory=Entries)
    farthest: int | None = None  # words in the longest example; no pair lies further apart
    hidden: int = 256
    graph: int = 96


@dataclass(frozen=True)
class Related:
    """Logits. Without those of factuality, the cue rules alone decide it."""

    types: Tensor  # [pairs, types]
    pair_factuality: Tensor | None = None  # [pairs, factualities]
    mention_factuality: Tensor | None = None  # [mentions, factualities]


class Network(nn.Module, ABC, Generic[State]):
    recipe: ClassVar[str]
    parts: ClassVar[frozenset[Part]]  # those that it has a switch for
    optional: ClassVar[frozenset[Part]] = frozenset()  # more, which are off unless asked for
    pretrained: ClassVar[bool] = True  # or its encoder is a table of the texts' own words
    reads_dictionary: ClassVar[bool] = False
    entity_level: ClassVar[bool] = False  # it cannot tell which mentions express a statement
    learns_pairs: ClassVar[bool] = True  # or its own `loss` covers the statements
    learns_from_bags: ClassVar[bool] = False  # of sentences, when it has facts and no examples
    rate: ClassVar[float] = 2e-3  # of learning, for the weights that are not pretrained
    terms: Tensor  # [lexicon entries, knowledge]

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__()
        self.encoder = encoder
        self.knowledge = knowledge
        self.shape = shape
        self.register_buffer("terms", knowledge.term_vectors(), persistent=False)

    @staticmethod
    def rewrite(text: str) -> str:
        """What the encoder reads in place of the text, with the same offsets."""
        return text

    def prepare(self, featurise: Featuriser, texts: Sequence[str]) -> None:
        """Learn what needs no labels."""

    def start_training(self, masking: float) -> None:
        """`masking` is from 0 to 1."""
        self.encoder.start_training(masking)

    @abstractmethod
    def encode(self, batch: Batch) -> State: ...

    @abstractmethod
    def find(self, state: State, batch: Batch) -> Found: ...

    @abstractmethod
    def loss(self, state: State, batch: LabelledBatch) -> Tensor:
        """The loss of what `find` reads, summed over the batch."""

    @abstractmethod
    def relate(self, state: State, graph: DocumentGraph) -> Related: ...

    def allowed(self, like: Tensor, graph: DocumentGraph) -> Tensor:
        """[pairs, types]: what the declared domains and ranges allow."""
        label = graph.mentions.label
        return on(like, self.knowledge.allowed[label[graph.head], label[graph.tail]])

    def among(self, logits: Tensor, pairs: Ints, graph: DocumentGraph) -> Related:
        """These pairs have these logits, and the others no relation."""
        every = logits.new_full((len(graph.head), logits.shape[1]), FORBIDDEN)
        every = every.index_copy(0, on(logits, pairs), logits)
        return Related(every.masked_fill(~self.allowed(logits, graph), FORBIDDEN))
