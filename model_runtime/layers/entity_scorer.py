"""What the whole document says about each entity pair (steps 5 and 6)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from graph_schema.plain.parts import Part
from model_runtime.document_graph import STANDINGS, DocumentGraph
from model_runtime.knowledge import DIMENSIONS, Knowledge
from model_runtime.layers.graph_convolution import GraphConvolution
from model_runtime.layers.path_attention import PathAttention
from model_runtime.layers.rivals import Rivals
from model_runtime.layers.segments import group_mean, group_softmax, group_sum, on, rows

LAYERS = 2


class EntityScorer(nn.Module):
    """Eq. 14, 15 and 21: U(r | h, t) = W_β σ(W_α [e_h; e_t; e_doc; p_ht] + s_ht + b_α), as logits.

    s_ht is what the text says of the two: their mention pairs' vectors, the likeliest foremost.
    The graph part is the convolutions, each entity's standing, and the pair's rivals.
    """

    classes: Tensor  # [classes, knowledge]

    def __init__(self, width: int, mention: int, hidden: int, knowledge: Knowledge) -> None:
        super().__init__()
        types, graph = len(knowledge.types), knowledge.uses(Part.GRAPH)
        layers = LAYERS * graph
        self.register_buffer("classes", knowledge.projected_classes(), persistent=False)
        self.mention = nn.Linear(mention, hidden)
        self.document = nn.Linear(width, hidden)
        self.convolutions = nn.ModuleList(GraphConvolution(hidden) for _ in range(layers))
        self.entity = nn.Linear((layers + 1) * hidden, hidden)
        self.whole = nn.Linear((layers + 1) * hidden, hidden)
        self.said = nn.Linear(mention, hidden)
        self.standing = nn.Linear(STANDINGS, hidden) if graph else None
        self.rivals = Rivals(types, hidden) if graph else None
        self.paths = PathAttention(hidden, DIMENSIONS) if knowledge.uses(Part.PATHS) else None
        self.alpha = nn.Linear((4 if self.paths else 3) * hidden, hidden)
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
        layers = [(self.mention(mentions), self.document(documents))]
        for convolution in self.convolutions:
            layers.append(convolution(*layers[-1], graph.entity, graph.sentence, graph.document))
        nodes, wholes = (torch.cat(states, -1) for states in zip(*layers, strict=True))
        entities = self.entity(group_mean(nodes, graph.entity, len(graph.leader)))
        if self.standing:
            entities = entities + self.standing(on(entities, graph.standing()))

        groups = graph.entity_pair, len(graph.entity_head)
        weights = group_softmax(local.logsumexp(-1), *groups)
        said = self.said(group_sum(weights[:, None] * pairs, *groups))
        pair = [
            rows(entities, graph.entity_head),
            rows(entities, graph.entity_tail),
            rows(self.whole(wholes), graph.document[graph.leader[graph.entity_head]]),
        ]
        if self.paths:
            classes = rows(self.classes, graph.mentions.label[graph.leader])
            pair.append(self.paths(entities, classes, said, graph))
        total = self.alpha(torch.cat(pair, -1)) + said
        return gelu(total + self.rivals(local, graph) if self.rivals else total) @ self.beta
