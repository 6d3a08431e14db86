"""What the whole document says about each entity pair (steps 5 and 6)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from graph_schema.plain.parts import Part
from model_runtime.document_graph import STANDINGS, DocumentGraph
from model_runtime.knowledge import Knowledge
from model_runtime.layers.entity_graph import EntityGraph
from model_runtime.layers.rivals import Rivals
from model_runtime.layers.segments import group_softmax, on, weighted_sum


class EntityScorer(nn.Module):
    """Eq. 21: U(r | h, t) = W_β σ(W_α [e_h; e_t; e_doc; p_ht] + s_ht + b_α), as logits.

    s_ht is what the text says of the two: their mention pairs' vectors, the likeliest foremost.
    The graph part is the convolutions, each entity's standing, and the pair's rivals.
    """

    def __init__(self, width: int, mention: int, hidden: int, knowledge: Knowledge) -> None:
        super().__init__()
        types, graph = len(knowledge.types), knowledge.uses(Part.GRAPH)
        self.graph = EntityGraph(mention, width, hidden, knowledge)
        self.said = nn.Linear(mention, hidden)
        self.standing = nn.Linear(STANDINGS, hidden) if graph else None
        self.rivals = Rivals(types, hidden) if graph else None
        self.beta = nn.Parameter(torch.zeros(hidden, types))

    def forward(
        self,
        mentions: Tensor,
        documents: Tensor,
        pairs: Tensor,
        local: Tensor,
        graph: DocumentGraph,
    ) -> Tensor:
        """`pairs` is [pairs, mention], and `local` their logits. Gives [entity pairs, types]."""
        groups = graph.entity_pair, len(graph.entity_head)
        weights = group_softmax(local.logsumexp(-1), *groups)
        said = self.said(weighted_sum(pairs, weights, *groups))
        standing = self.standing(on(said, graph.standing())) if self.standing else 0
        total = self.graph(mentions, documents, graph, standing, said) + said
        return gelu(total + self.rivals(local, graph) if self.rivals else total) @ self.beta
