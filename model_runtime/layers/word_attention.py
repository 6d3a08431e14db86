"""One vector for a sentence (BiGRU-attention eq. 4)."""

import torch
from torch import Tensor, nn

from model_runtime.layers.segments import on
from model_runtime.layers.sequences import Sequences


class WordAttention(nn.Module):
    """S = Σ_i softmax_i(w · tanh(h_i)) h_i."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.query = nn.Parameter(torch.zeros(hidden))

    def forward(self, states: Tensor, sequences: Sequences) -> Tensor:
        """[sequences, longest, hidden] -> [sequences, hidden]."""
        scores = (states.tanh() @ self.query).masked_fill(on(states, ~sequences.mask), -torch.inf)
        return (scores.softmax(-1)[..., None] * states).sum(1)
