"""MF-GCN's BiGCN, over a weighted graph of words for each relation type (3.2)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from model_runtime.batch import covering
from model_runtime.document_graph import DocumentGraph
from model_runtime.layers.segments import group_sum, range_mean, rows


class RelationConvolution(nn.Module):
    """h'_u = h_u + relu(Σ_r Σ_v (A_r[u, v] W_r→ + A_r[v, u] W_r←) h_v + b).

    A_r[u, v] is the probability of r between the mentions of u and v, shared among the words of
    the mention that speaks.
    """

    def __init__(self, hidden: int, types: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(2, types, hidden, hidden) / hidden**0.5)
        self.bias = nn.Parameter(torch.zeros(hidden))

    def forward(self, words: Tensor, probabilities: Tensor, graph: DocumentGraph) -> Tensor:
        """[words, hidden] and [pairs, types] -> [words, hidden]."""
        first, last = graph.mentions.first, graph.mentions.last
        mentions = range_mean(words, first, last + 1)
        heard = torch.zeros_like(mentions)
        directions = (graph.head, graph.tail), (graph.tail, graph.head)
        for (hearer, speaker), matrices in zip(directions, self.weights, strict=True):
            spoken = rows(mentions, speaker)
            for share, matrix in zip(probabilities.T, matrices, strict=True):
                heard = heard + group_sum(share[:, None] * spoken, hearer, len(first)) @ matrix
        mention, word, _ = covering(np.column_stack([first, last]))
        return words + relu(group_sum(rows(heard, mention), word, len(words)) + self.bias)
