"""One score for a bag of sentences about two entities (BiGRU-attention eq. 2 and 5)."""

import torch
from torch import Tensor, nn

from model_runtime.features import Ints
from model_runtime.layers.segments import group_logsumexp, group_sum, rows


class SentenceAttention(nn.Module):
    """α = softmax(s_i A r) in the bag, and its logit for r is r · Σ_i α_i s_i + b_r.

    Each sentence gets that logit plus log α_i. Their log-sum-exp is the bag's logit, and the best
    of them is its evidence.
    """

    def __init__(self, hidden: int, types: int) -> None:
        super().__init__()
        self.diagonal = nn.Parameter(torch.ones(hidden))
        self.relations = nn.Parameter(torch.randn(hidden, types) * 0.05)
        self.bias = nn.Parameter(torch.full((types,), -3.0))

    def forward(self, sentences: Tensor, bag: Ints, bags: int) -> Tensor:
        """[sentences, hidden] -> logits [sentences, types]."""
        scores = (sentences * self.diagonal) @ self.relations
        shares = scores - rows(group_logsumexp(scores, bag, bags), bag)
        whole = group_sum(shares.exp() * (sentences @ self.relations), bag, bags) + self.bias
        return rows(whole, bag) + shares
