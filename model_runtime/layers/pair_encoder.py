"""The local view of a mention pair: its two mentions and what lies between them (step 6)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from model_runtime.document_graph import DocumentGraph
from model_runtime.layers.segments import range_mean, range_pool, rows, rows_added
from model_runtime.mentions import Mentions

_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 40, 80])
_BUCKETS = len(_STEPS) + 1
_NESTINGS = 4


def span_vectors(words: Tensor, mentions: Mentions) -> Tensor:
    """[mentions, 3 * width]: the first word, the last word and the mean."""
    inside = range_pool(words, mentions.first, mentions.last + 1, "mean")
    return torch.cat([rows(words, mentions.first), rows(words, mentions.last), inside], -1)


class PairEncoder(nn.Module):
    """σ(W_h head + W_t tail + W_p (U head ⊙ V tail) + W_b between + distances).

    The distances are in words, mentions and sentences, each with its direction.
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        half = hidden // 2
        self.head = nn.Linear(hidden, hidden + half)
        self.tail = nn.Linear(hidden, hidden + half)
        self.product = nn.Linear(half, hidden, bias=False)
        self.context = nn.Linear(width, half)
        self.between = nn.Linear(half, hidden, bias=False)
        self.layout = nn.Embedding(6 * _BUCKETS + _NESTINGS, hidden)
        nn.init.normal_(self.layout.weight, std=0.3)

    def forward(self, mentions: Tensor, words: Tensor, graph: DocumentGraph) -> Tensor:
        """[mentions, hidden] and [words, width] -> [pairs, hidden]."""
        head, tail, hidden = graph.head, graph.tail, mentions.shape[1]
        first, last = graph.mentions.first, graph.mentions.last
        start, stop = graph.between()
        gaps = [
            stop - start,
            abs(head - tail) - 1,
            abs(graph.sentence[head] - graph.sentence[tail]),
        ]
        layout = [
            (2 * kind + (head < tail)) * _BUCKETS + _STEPS.searchsorted(gap, "right")
            for kind, gap in enumerate(gaps)
        ]
        holds = (first[head] <= first[tail]) & (last[tail] <= last[head])
        held = (first[tail] <= first[head]) & (last[head] <= last[tail])
        layout.append(6 * _BUCKETS + holds + 2 * held)

        heads, tails = self.head(mentions), self.tail(mentions)
        ends = (heads[:, :hidden], head), (tails[:, :hidden], tail)
        total = rows_added(*ends, *((self.layout.weight, index) for index in layout))
        product = rows(heads[:, hidden:], head) * rows(tails[:, hidden:], tail)
        # A pair and its reverse have the same words between them.
        size = len(words) + 1
        stretches, own = np.unique(start * size + stop, return_inverse=True)
        between = range_mean(gelu(self.context(words)), *np.divmod(stretches, size))
        total = total.add_(rows(self.between(between), own))
        return gelu(total.addmm_(product, self.product.weight.T))
