"""The graphs as DGL has them, and the graph convolution against DGL's."""

import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import gelu

from graph_schema.plain.reading import Mention, Reading, Statement
from kg_server.dgl_graphs import dgl, entity_graph, fact_graph, mention_graph
from model_runtime.layers.graph_convolution import GraphConvolution

HIDDEN = 3


def edges(export, kind):
    head, _, tail = export.graph.to_canonical_etype(kind)
    ends = zip(*export.graph.edges(etype=kind), strict=True)
    return {(export.names[head][a], export.names[tail][b]) for a, b in ends}


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=9))
@torch.no_grad()
def test_the_graph_convolution_equals_dgls_with_the_same_weights(places):
    torch.manual_seed(0)
    ours = GraphConvolution(HIDDEN)
    nodes = {"mention": torch.randn(len(places), HIDDEN), "document": torch.randn(1, HIDDEN)}
    own, entity, sentence, told = ours.mention.weight.T.split(HIDDEN)
    whole, heard = ours.document.weight.T.split(HIDDEN)
    weights = {
        "same_entity": entity,
        "same_sentence": sentence,
        "has_mention": told,
        "in_document": heard,
    }
    theirs = dgl.nn.HeteroGraphConv(
        {k: dgl.nn.GraphConv(HIDDEN, HIDDEN, "right", weight=False, bias=False) for k in weights}
    )
    mentions = tuple(Mention(0, 1, "A", str(e), sentence=s) for e, s in places)
    graph = mention_graph(Reading("a", mentions)).graph
    sums = theirs(graph, nodes, mod_kwargs={k: {"weight": w} for k, w in weights.items()})
    expected = (
        gelu(sums["mention"] + nodes["mention"] @ own + ours.mention.bias),
        gelu(sums["document"] + nodes["document"] @ whole + ours.document.bias),
    )
    got = ours(*nodes.values(), *np.array(places).T, np.zeros(len(places), dtype=np.int64))
    torch.testing.assert_close(got, expected)


def test_an_entity_graph_joins_entities_by_sentence_and_by_affirmed_statement():
    mentions = [
        Mention(0, 1, "A", key, sentence=s) for key, s in zip("abbc", (0, 0, 1, 2), strict=True)
    ]
    statements = Statement(0, 2, "has"), Statement(0, 3, "has", "negated")
    export = entity_graph(Reading("x", tuple(mentions), statements))
    assert edges(export, "same_sentence") == {("a", "b"), ("b", "a")}
    assert (edges(export, "has"), export.graph.num_nodes()) == ({("a", "b")}, 3)
    assert (
        mention_graph(Reading("")).graph.num_edges()
        == entity_graph(Reading("")).graph.num_edges()
        == 0
    )


def test_the_fact_graph_has_a_node_type_for_each_class(bare):
    ontology = "terms: {Pump: [P1, P2], Part: seal}\nfacts: [[seal, in, P1], [seal, in, P2]]"
    bare.cypher("CALL kg.ontology.load($text)", text=ontology)
    export = fact_graph(bare.workspace)
    assert export.graph.canonical_etypes == [("Part", "in", "Pump")]
    assert edges(export, "in") == {("Part:seal", "Pump:p1"), ("Part:seal", "Pump:p2")}
    assert export.graph.edata["confidence"].tolist() == [1, 1]
