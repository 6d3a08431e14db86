"""MF-GCN's three features of each character (3.2)."""

import unicodedata
from bisect import bisect

import torch
from torch import Tensor, nn

from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.convolution import Convolution
from model_runtime.layers.sequences import Sequences

RADICALS = 214
# Unicode maps each Kangxi radical to its character, and orders its main Han block by radical.
_FIRSTS = [unicodedata.normalize("NFKC", chr(0x2F00 + index)) for index in range(RADICALS)]
_LAST = "\u9fa5"


def radical(token: str) -> int:
    """The Kangxi number of a Han character's radical, or else 0."""
    return bisect(_FIRSTS, token) if len(token) == 1 and token <= _LAST else 0


class FeatureFusion(nn.Module):
    """[X; Y; Z]: context X = BiLSTM(C), its salience Y = Conv(X), and Z = Conv(D ⊕ C) (eq. 1).

    C holds the characters' vectors, and D their radicals'.
    """

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.radicals = nn.Embedding(1 + RADICALS, width // 2)
        self.context = BothWays(nn.LSTM, width, hidden)
        self.salience = Convolution(hidden, hidden)
        self.local = Convolution(width // 2 + width, hidden)

    def forward(self, characters: Tensor, radicals: Tensor, passages: Sequences) -> Tensor:
        """[words, width] and [words] -> [passages, longest, 3 * hidden]."""
        context = self.context(passages.pad(self.dropout(characters)), passages)
        both = self.dropout(torch.cat([self.radicals(radicals), characters], -1))
        local = self.local(passages.pad(both), passages)
        return torch.cat([context, self.salience(context, passages), local], -1)
