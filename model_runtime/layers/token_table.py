"""An encoder with no pretrained part: a vector for each word or character of the user's texts."""

from typing import Any

import numpy as np
from torch import Tensor, nn

from model_runtime.batch import Batch
from model_runtime.hardware import Hardware
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.segments import group_mean, rows

TABLE = "table"


class TokenTable(Encoder):
    def __init__(self, tokens: int, width: int, hardware: Hardware) -> None:
        super().__init__(width, hardware)
        self.table = nn.Embedding(tokens, width)

    @property
    def vocabulary(self) -> Tensor:
        return self.table.weight

    @property
    def config(self) -> dict[str, Any]:
        return {"model_type": TABLE, "tokens": len(self.vocabulary), "width": self.width}

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        tokens, counts = rows(self.vocabulary, batch.token_ids), [d.tokens for d in batch.documents]
        return tokens, group_mean(tokens, np.repeat(np.arange(len(counts)), counts), len(counts))
