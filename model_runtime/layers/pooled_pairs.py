"""A pair's relation from its two mentions and the text between (KEWE-BERT eq. 12-14)."""

import torch
from torch import Tensor, nn

from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Ints
from model_runtime.layers.segments import range_mean, range_pool, rows


class PooledPairs(nn.Module):
    """x_r = W_s [x_head; c_r; x_tail] + b, where x = [the mention's mean; CLS].

    c_r is the maximum over the words between. Each direction is a pair of its own.
    """

    def __init__(self, width: int, types: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(5 * width, types) * 0.01)
        self.bias = nn.Parameter(torch.full((types,), -3.0))

    def forward(
        self, words: Tensor, documents: Tensor, graph: DocumentGraph, pairs: Ints
    ) -> Tensor:
        """[words, width] and [documents, width] -> logits [len(pairs), types]."""
        found, width = graph.mentions, words.shape[1]
        inside = range_mean(words, found.first, found.last + 1)
        mentions = torch.cat([inside, rows(documents, graph.document)], -1)
        head, between, tail = torch.split(self.weights, [2 * width, width, 2 * width])
        start, stop = graph.between()
        return (
            rows(mentions @ head, graph.head[pairs])
            + range_pool(words, start[pairs], stop[pairs], "max") @ between
            + rows(mentions @ tail, graph.tail[pairs])
            + self.bias
        )
