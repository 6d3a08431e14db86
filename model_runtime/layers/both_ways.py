"""A BiLSTM or a BiGRU."""

import torch
from torch import Tensor, nn

from model_runtime.layers.sequences import Sequences


class BothWays(nn.Module):
    """h_i = [forward state at i; backward state at i].

    Two one-way layers over padded rows run several times faster on a processor than one two-way
    layer over packed rows, and padding comes last in both.
    """

    def __init__(self, cell: type[nn.LSTM] | type[nn.GRU], width: int, hidden: int) -> None:
        super().__init__()
        self.ahead = cell(width, hidden // 2, batch_first=True)
        self.back = cell(width, hidden // 2, batch_first=True)

    def forward(self, values: Tensor, sequences: Sequences) -> Tensor:
        """[sequences, longest, width] -> [sequences, longest, hidden]."""
        back = sequences.turned(self.back(sequences.turned(values))[0])
        return sequences.cleared(torch.cat([self.ahead(values)[0], back], -1))
