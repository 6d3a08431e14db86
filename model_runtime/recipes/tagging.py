"""What the recipes that find mentions with a CRF have in common."""

from dataclasses import dataclass
from typing import TypeVar

from torch import Tensor

from model_runtime.batch import Batch
from model_runtime.found import Found
from model_runtime.knowledge import Knowledge
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.sequences import Sequences
from model_runtime.layers.tagger import Tagger
from model_runtime.network import Network, Shape
from model_runtime.training.labelled_batch import LabelledBatch


@dataclass(frozen=True)
class Tagged:
    passages: Sequences
    emissions: Tensor  # [passages, longest, tags]


State = TypeVar("State", bound=Tagged)


class Tagging(Network[State]):
    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape, width: int) -> None:
        """`width` is that of the vectors that the tagger reads."""
        super().__init__(encoder, knowledge, shape)
        self.tagger = Tagger(width, len(knowledge.classes))

    def find(self, state: State, batch: Batch) -> Found:
        return self.tagger.find(state.emissions, state.passages)

    def loss(self, state: State, batch: LabelledBatch) -> Tensor:
        return self.tagger.loss(state.emissions, state.passages, batch)
