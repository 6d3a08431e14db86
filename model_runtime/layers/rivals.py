"""What else the two entities of a pair are likely to be in (step 5)."""

import torch
from torch import Tensor, nn

from model_runtime.document_graph import DocumentGraph
from model_runtime.layers.segments import group_logsumexp, group_sum, rows


class Rivals(nn.Module):
    """W log(1 + expected statements of each type), for the pair itself and for the other pairs
    that start or end at either entity.

    A part seldom has two wholes, and no pair can see that alone.
    """

    def __init__(self, types: int, hidden: int) -> None:
        super().__init__()
        self.project = nn.Linear(5 * types, hidden)

    def forward(self, local: Tensor, graph: DocumentGraph) -> Tensor:
        """[pairs, types] logits -> [entity pairs, hidden]."""
        head, tail, entities = graph.entity_head, graph.entity_tail, len(graph.leader)
        own = group_logsumexp(local, graph.entity_pair, len(head)).sigmoid()
        out, into = group_sum(own, head, entities), group_sum(own, tail, entities)
        counts = [own, rows(out, head) - own, rows(into, tail) - own]
        counts += [rows(out, tail), rows(into, head)]
        rivals: Tensor = self.project(3 * torch.cat(counts, -1).log1p())
        return rivals
