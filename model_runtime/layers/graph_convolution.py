"""The relational GCN over the mention graph (step 5)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from model_runtime.layers.segments import group_mean, group_sum, on, rows


class GraphConvolution(nn.Module):
    """Eq. 13: ρ'_u = σ(W_0 ρ_u + Σ_k W_k mean(ρ_v for v in N_k(u)) + b).

    The kinds of edge k are same entity, same sentence, and document. The paper sums neighbours;
    the mean keeps a long report on the scale of a short one. The first two kinds form cliques, so
    a group's total gives every member's neighbours without listing the edges.
    """

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.mention = nn.Linear(4 * hidden, hidden)
        self.document = nn.Linear(2 * hidden, hidden)

    def forward(
        self,
        mentions: Tensor,
        documents: Tensor,
        entity: np.ndarray,
        sentence: np.ndarray,
        document: np.ndarray,
    ) -> tuple[Tensor, Tensor]:
        """[mentions, hidden] and [documents, hidden], with each mention's groups -> the same."""
        heard = [_others(mentions, entity), _others(mentions, sentence), rows(documents, document)]
        told = group_mean(mentions, document, len(documents))
        return (
            gelu(self.mention(torch.cat([mentions, *heard], -1))),
            gelu(self.document(torch.cat([documents, told], -1))),
        )


def _others(values: Tensor, group: np.ndarray) -> Tensor:
    sizes = np.bincount(group)
    others = rows(group_sum(values, group, len(sizes)), group) - values
    return others / on(values, (sizes[group] - 1).clip(1)[:, None])
