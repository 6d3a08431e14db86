"""What the whole document says about each entity pair (steps 5 and 6)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from model_runtime.document_graph import DocumentGraph
from model_runtime.layers.graph_convolution import GraphConvolution
from model_runtime.layers.path_attention import PathAttention
from model_runtime.layers.segments import group_mean, rows

LAYERS = 2


class EntityScorer(nn.Module):
    """Eq. 14, 15 and 21: U(r | h, t) = W_β σ(W_α [e_h; e_t; e_doc; p_ht] + b_α), as logits."""

    def __init__(self, width: int, mention: int, hidden: int, knowledge: int, types: int) -> None:
        super().__init__()
        self.mention = nn.Linear(mention, hidden)
        self.document = nn.Linear(width, hidden)
        self.convolutions = nn.ModuleList(GraphConvolution(hidden) for _ in range(LAYERS))
        self.entity = nn.Linear((LAYERS + 1) * hidden, hidden)
        self.whole = nn.Linear((LAYERS + 1) * hidden, hidden)
        self.paths = PathAttention(hidden, knowledge)
        self.alpha = nn.Linear(4 * hidden, hidden)
        self.beta = nn.Parameter(torch.zeros(hidden, types))

    def forward(
        self, mentions: Tensor, documents: Tensor, classes: Tensor, graph: DocumentGraph
    ) -> Tensor:
        """`classes` is [classes, knowledge]. Gives [entity pairs, types]."""
        layers = [(self.mention(mentions), self.document(documents))]
        for convolution in self.convolutions:
            layers.append(convolution(*layers[-1], graph.entity, graph.sentence, graph.document))
        nodes, wholes = (torch.cat(states, -1) for states in zip(*layers, strict=True))
        entities = self.entity(group_mean(nodes, graph.entity, len(graph.leader)))
        pair = [
            rows(entities, graph.entity_head),
            rows(entities, graph.entity_tail),
            rows(self.whole(wholes), graph.document[graph.leader[graph.entity_head]]),
            self.paths(entities, rows(classes, graph.mentions.label[graph.leader]), graph),
        ]
        return gelu(self.alpha(torch.cat(pair, -1))) @ self.beta
