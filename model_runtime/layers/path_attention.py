"""Attention over the two-hop paths between two entities (step 5)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from model_runtime.document_graph import DocumentGraph
from model_runtime.layers.segments import (
    group_softmax,
    joined_linear,
    rows,
    rows_added,
    weighted_sum,
)


class PathAttention(nn.Module):
    """Eq. 16-20.

    e_ij = σ(W_q [e_i; e_j] + b_q + s_ij)                s: what the text says of the two
    p_i  = W_p [e_ho; e_oh; r_h; r_o; e_ot; e_to; r_t]   r: TransR vectors of the classes
    p_ht = Σ_i softmax_i(σ([e_h; e_t] W_l p_i)) p_i

    W_p is linear, so each hop's share of it is worked out once for each edge, not for each path.
    """

    def __init__(self, hidden: int, knowledge: int) -> None:
        super().__init__()
        self.edge = nn.Linear(2 * hidden, hidden)
        self.first_hop = nn.Linear(2 * hidden + 2 * knowledge, hidden)
        self.second_hop = nn.Linear(2 * hidden + knowledge, hidden, bias=False)
        self.query = nn.Linear(2 * hidden, hidden, bias=False)
        for hop in (self.first_hop, self.second_hop):
            nn.init.zeros_(hop.weight[:, 2 * hidden :])

    def forward(
        self, entities: Tensor, classes: Tensor, said: Tensor, graph: DocumentGraph
    ) -> Tensor:
        """[entities, hidden], [entities, knowledge], [entity pairs, hidden] -> the last shape.

        A pair with no path gets zeros.
        """
        ends = (entities, graph.edge_from), (entities, graph.edge_to)
        between = rows(pad(said, (0, 0, 0, 1)), graph.edge_pair)
        edges = gelu(joined_linear(self.edge, *ends).add_(between))
        hop = edges, (edges, graph.edge_back), (classes, graph.edge_to)
        first = joined_linear(self.first_hop, *hop, (classes, graph.edge_from))
        second = joined_linear(self.second_hop, *hop)
        paths = rows_added((first, graph.path_first), (second, graph.path_second))

        pair, pairs = graph.path_pair, len(graph.entity_head)
        ends = (entities, graph.entity_head[pair]), (entities, graph.entity_tail[pair])
        fit = torch.linalg.vecdot(joined_linear(self.query, *ends), paths)
        weights = group_softmax(gelu(fit / paths.shape[-1] ** 0.5), pair, pairs)
        return weighted_sum(paths, weights, pair, pairs)
