"""What else the two entities of a pair are likely to be in (step 5)."""

import torch
from torch import Tensor, nn

from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Ints
from model_runtime.layers.segments import group_logsumexp, group_max, group_sum, rows


def lag(logits: Tensor, document: Ints) -> Tensor:
    """[rows, types]: each logit less its document's best for the type, down to -8."""
    best = group_max(logits, document, document.max(initial=0) + 1)
    return (logits - rows(best, document)).clamp_min(-8)


class Rivals(nn.Module):
    """W log(1 + expected statements of each type), for the pair itself and for the other pairs
    that start or end at either entity, and the pair's lag behind its document's best.

    A part seldom has two wholes, most documents state something, and no pair can see that alone.
    """

    def __init__(self, types: int, hidden: int) -> None:
        super().__init__()
        self.project = nn.Linear(6 * types, hidden)

    def forward(self, local: Tensor, graph: DocumentGraph) -> Tensor:
        """[pairs, types] logits -> [entity pairs, hidden]."""
        head, tail, entities = graph.entity_head, graph.entity_tail, len(graph.leader)
        logits = group_logsumexp(local, graph.entity_pair, len(head))
        own = logits.sigmoid()
        out, into = group_sum(own, head, entities), group_sum(own, tail, entities)
        counts = [own, rows(out, head) - own, rows(into, tail) - own]
        counts += [rows(out, tail), rows(into, head)]
        measures = [3 * torch.cat(counts, -1).log1p(), lag(logits, graph.pair_document) / 2]
        rivals: Tensor = self.project(torch.cat(measures, -1))
        return rivals
