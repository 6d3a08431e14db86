"""Where the tails of a head start and end, for each relation type (MPreA eq. 19-22)."""

import torch
from torch import Tensor, nn

from model_runtime.features import Ints
from model_runtime.layers.convolution import Convolution
from model_runtime.layers.segments import range_mean, rows
from model_runtime.layers.sequences import Sequences


class TailPointers(nn.Module):
    """x = max(CNN(the head's words)), T_i = [X_i; (X_i · x / √d) x], and logits = W T_i + b.

    Without `fusion`, x is the mean of the head's words, and T_i = [X_i; x].
    """

    def __init__(self, hidden: int, types: int, fusion: bool) -> None:
        super().__init__()
        layers = 2 * fusion
        self.convolutions = nn.ModuleList(Convolution(hidden, hidden) for _ in range(layers))
        self.weights = nn.Parameter(torch.randn(2, hidden, 2 * types) * 0.02)
        self.bias = nn.Parameter(torch.full((2 * types,), -5.0))

    def heads(self, words: Tensor, first: Ints, last: Ints) -> Tensor:
        """[words, hidden] -> x, as [heads, hidden]."""
        if not self.convolutions:
            return range_mean(words, first, last + 1)
        spans = Sequences(first, last + 1)
        values = spans.pad(words)
        for convolution in self.convolutions:
            values = convolution(values, spans)
        return values.amax(1)

    def forward(self, words: Tensor, heads: Tensor, word: Ints, head: Ints) -> Tensor:
        """Logits [cells, start or end, types], where each cell is a word seen from a head."""
        told = rows(heads @ self.weights[1], head)
        if self.convolutions:
            likeness = (rows(words, word) * rows(heads, head)).sum(-1, keepdim=True)
            told = told * likeness / words.shape[1] ** 0.5
        logits = rows(words @ self.weights[0], word) + told + self.bias
        return logits.view(len(word), 2, len(self.bias) // 2)
