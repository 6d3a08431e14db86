"""KEGI's inference over the mention graph and the entity graph (step 5)."""

import torch
from torch import Tensor, nn

from graph_schema.plain.parts import Part
from model_runtime.document_graph import DocumentGraph
from model_runtime.knowledge import DIMENSIONS, Knowledge
from model_runtime.layers.graph_convolution import GraphConvolution
from model_runtime.layers.path_attention import PathAttention
from model_runtime.layers.segments import group_mean, joined_linear, rows

LAYERS = 2


class EntityGraph(nn.Module):
    """m_u = [ρ_u^0; ...; ρ_u^N], and e_i is the mean of its mentions' (eq. 14, 15).

    Gives W_α [e_h; e_t; e_doc; p_ht] + b_α, the inside of eq. 21.
    """

    classes: Tensor  # [classes, knowledge]

    def __init__(self, mention: int, document: int, hidden: int, knowledge: Knowledge) -> None:
        super().__init__()
        layers = LAYERS * knowledge.uses(Part.GRAPH)
        self.register_buffer("classes", knowledge.projected_classes(), persistent=False)
        self.mention = nn.Linear(mention, hidden)
        self.document = nn.Linear(document, hidden)
        self.convolutions = nn.ModuleList(GraphConvolution(hidden) for _ in range(layers))
        self.entity = nn.Linear((layers + 1) * hidden, hidden)
        self.whole = nn.Linear((layers + 1) * hidden, hidden)
        self.paths = PathAttention(hidden, DIMENSIONS) if knowledge.uses(Part.PATHS) else None
        self.alpha = nn.Linear((4 if self.paths else 3) * hidden, hidden)

    def forward(
        self,
        mentions: Tensor,
        documents: Tensor,
        graph: DocumentGraph,
        standing: Tensor | float = 0,
        said: Tensor | None = None,
    ) -> Tensor:
        """[mentions, mention] and [documents, document] -> [entity pairs, hidden].

        `standing` is added to the entities, and `said` [entity pairs, hidden] to the edges.
        """
        layers = [(self.mention(mentions), self.document(documents))]
        for convolution in self.convolutions:
            layers.append(convolution(*layers[-1], graph.entity, graph.sentence, graph.document))
        nodes, wholes = (torch.cat(states, -1) for states in zip(*layers, strict=True))
        entities = self.entity(group_mean(nodes, graph.entity, len(graph.leader))) + standing
        ends = (entities, graph.entity_head), (entities, graph.entity_tail)
        paths = []
        if self.paths:
            classes = rows(self.classes, graph.mentions.label[graph.leader])
            if said is None:
                said = entities.new_zeros(len(graph.entity_head), entities.shape[1])
            paths.append(self.paths(entities, classes, said, graph))
        return joined_linear(self.alpha, *ends, (self.whole(wholes), graph.pair_document), *paths)
