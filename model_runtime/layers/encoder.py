"""What turns a batch's tokens into vectors (step 1)."""

from abc import ABC, abstractmethod
from typing import Any

from torch import Tensor, nn

from model_runtime.batch import Batch
from model_runtime.hardware import Hardware
from model_runtime.layers.segments import rows


class Encoder(nn.Module, ABC):
    def __init__(self, width: int, hardware: Hardware) -> None:
        super().__init__()
        self.width = width
        self.hardware = hardware

    @property
    @abstractmethod
    def vocabulary(self) -> Tensor:
        """[tokens, width]."""

    @property
    @abstractmethod
    def config(self) -> dict[str, Any]:
        """What `build_encoder` makes it from."""

    @property
    def pretrained(self) -> list[nn.Parameter]:
        """The pretrained weights that training changes."""
        return []

    @property
    def precision(self) -> str:
        return self.hardware.precision

    @property
    def size(self) -> int:
        return sum(weight.numel() for weight in self.pretrained)

    def start_training(self, masking: float) -> None:
        """`masking` is from 0 to 1."""

    def end_training(self) -> None:
        """From here on it runs as it will after saving and loading."""

    @abstractmethod
    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Token vectors [tokens, width] and document vectors [documents, width], in fp32."""

    def words(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The same for words, from their first and last token."""
        tokens, documents = self(batch)
        first, last = batch.word_tokens.T
        return (rows(tokens, first) + rows(tokens, last)) / 2, documents
