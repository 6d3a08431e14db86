"""Each layer against its equation, worked out in plain loops on small numbers."""

import math
from itertools import pairwise, product
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erf, expit, softmax
from torch import nn

from graph_schema.plain.ontology import Term
from graph_schema.plain.parts import Part
from model_runtime.batch import Batch
from model_runtime.dictionary import Dictionary, Entries
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Featuriser
from model_runtime.found import Found
from model_runtime.layers.aggregator import Aggregator
from model_runtime.layers.attentive_lstm import AttentiveLstm
from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.class_vectors import ClassVectors
from model_runtime.layers.convolution import Convolution, IteratedConvolution
from model_runtime.layers.dictionary_words import DictionaryWords
from model_runtime.layers.entity_graph import EntityGraph
from model_runtime.layers.feature_fusion import FeatureFusion, radical
from model_runtime.layers.graph_convolution import GraphConvolution
from model_runtime.layers.pair_encoder import PairEncoder
from model_runtime.layers.path_attention import PathAttention
from model_runtime.layers.pooled_pairs import PooledPairs
from model_runtime.layers.relation_convolution import RelationConvolution
from model_runtime.layers.rivals import Rivals
from model_runtime.layers.sentence_attention import SentenceAttention
from model_runtime.layers.sequences import PASSAGE, Sequences
from model_runtime.layers.span_scorer import SpanScorer
from model_runtime.layers.tagger import Tagger
from model_runtime.layers.tail_pointers import TailPointers
from model_runtime.layers.word_attention import WordAttention
from model_runtime.mentions import Mentions
from model_runtime.pointers import pointed
from model_runtime.recipes.mprea import Mprea
from model_runtime.terms import Lexicon
from model_runtime.word_vectors import own_tokenizer, word2vec

#        0   1    2    3  4   5   6    7    8
TEXT = "oil pump seal leaks. The seal hit shafts"
LEXICON = Lexicon([Term("oil pump", "A"), Term("seal", "A")])
FEATURISE = Featuriser(own_tokenizer([TEXT]), LEXICON)
BATCH = Batch(FEATURISE([TEXT]))
SPANS = [(0, 1), (2, 2), (6, 6), (8, 8)]
ZEROS = np.zeros(4, dtype=np.int64)
MENTIONS = Mentions(*np.array(SPANS).T, ZEROS, ["pump", "seal", "seal", "shaft"], *[ZEROS] * 3)
GRAPH = DocumentGraph(BATCH, MENTIONS, np.ones((1, 1, 1), dtype=bool))
PAIRS = list(zip(GRAPH.head.tolist(), GRAPH.tail.tolist(), strict=True))
ENTITY_PAIRS = list(zip(GRAPH.entity_head.tolist(), GRAPH.entity_tail.tolist(), strict=True))
TWO = Sequences(np.array([0, 3]), np.array([3, 5]))


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def drawn(layer):
    """The layer with no weight at zero, where a mistake could hide."""
    for weight in layer.parameters():
        weight.uniform_(-0.7, 0.7)
    return layer.eval()


def n(tensor):
    return tensor.detach().numpy()


def linear(layer, *parts):
    return n(layer.weight) @ np.concatenate(parts) + (0 if layer.bias is None else n(layer.bias))


def gelu(x):
    return x * (1 + erf(x / math.sqrt(2))) / 2


def same(tensor, expected):
    np.testing.assert_allclose(n(tensor), np.array(expected), atol=2e-5, rtol=1e-4)


def gru(cell, inputs):
    h, (w, u, b, c) = np.zeros(cell.hidden_size), map(n, cell.parameters())
    for x in inputs:
        (xr, xz, xn), (hr, hz, hn) = np.split(w @ x + b, 3), np.split(u @ h + c, 3)
        h = (1 - expit(xz + hz)) * np.tanh(xn + expit(xr + hr) * hn) + expit(xz + hz) * h
        yield h


def lstm(cell, inputs):
    h = memory = np.zeros(cell.hidden_size)
    w, u, b, c = map(n, cell.parameters())
    for x in inputs:
        enter, keep, new, leave = np.split(w @ x + b + u @ h + c, 4)
        memory = expit(keep) * memory + expit(enter) * np.tanh(new)
        h = expit(leave) * np.tanh(memory)
        yield h


def both(run, layer, x):
    return np.hstack([list(run(layer.ahead, x)), list(run(layer.back, x[::-1]))[::-1]])


def convolve(layer, x, step=1):
    w, b = map(n, layer.parameters())
    return np.array(
        [
            b + sum(w[:, :, k + 1] @ x[j] for k in (-1, 0, 1) if 0 <= (j := i + k * step) < len(x))
            for i in range(len(x))
        ]
    ).clip(0)


def each(run, values):
    """The two sequences of `TWO`, read apart."""
    return np.vstack([run(n(values[:3])), run(n(values[3:]))])


@pytest.mark.parametrize(("cell", "run"), [(nn.GRU, gru), (nn.LSTM, lstm)])
def test_both_ways_reads_each_sequence_without_its_padding(cell, run):
    layer, x = drawn(BothWays(cell, 2, 4)), torch.randn(5, 2)
    same(TWO.flat(layer(TWO.pad(x), TWO)), each(lambda part: both(run, layer, part), x))


def test_a_dilated_convolution_skips_words():
    layer = Convolution(1, 1, dilation=2)
    layer.filters.weight.copy_(torch.tensor([[[100.0, 10, 1]]]))
    layer.filters.bias.fill_(-15)
    x = torch.arange(1.0, 6)[:, None]
    same(TWO.flat(layer(TWO.pad(x), TWO)), [[0], [5], [115], [25], [35]])


def test_idcnn_applies_one_block_again():
    layer, x = drawn(IteratedConvolution(3, 2)), torch.randn(5, 3)

    def once(v):
        one, two, three = layer.block
        return v + convolve(three, convolve(two, convolve(one, v)), 2)

    same(TWO.flat(layer(TWO.pad(x), TWO)), each(lambda part: once(once(part)), x))


def test_word_attention_weighs_by_tanh():
    layer = WordAttention(1)
    layer.query.fill_(math.log(3) / math.tanh(2))
    x = torch.tensor([[2.0], [0], [0], [0], [2]])
    same(layer(TWO.pad(x), TWO), [[2 * 3 / 5], [2 * 3 / 4]])


def test_sentence_attention_shares_a_bags_logit_among_its_sentences():
    layer = SentenceAttention(1, 1)
    layer.diagonal.fill_(math.log(3) / 2)
    layer.relations.fill_(2)
    layer.bias.fill_(-1)
    logits = layer(torch.tensor([[1.0], [5], [0]]), np.array([0, 1, 0]), 2)
    same(logits, [[0.5 + math.log(3 / 4)], [9], [0.5 + math.log(1 / 4)]])


def test_the_crf_scores_and_finds_what_trying_every_path_does():
    layer, passages = drawn(Tagger(1, 2)), Sequences(np.array([0]), np.array([4]))
    wanted = (2, 3, 4, 3)  # an I that opens, and two mentions of one class side by side
    emissions = torch.randn(1, 4, 5) + 6 * torch.eye(5)[list(wanted)]
    start, end, moves = map(n, layer.crf.parameters())
    scores = {
        y: start[y[0]] + end[y[-1]] + sum(moves[step] for step in pairwise(y))
        + sum(n(emissions)[0, i, tag] for i, tag in enumerate(y))
        for y in product(range(5), repeat=4)
    }  # fmt: skip
    assert max(scores, key=scores.get) == wanted
    assert layer.find(emissions, passages).spans.tolist() == [[0, 0, 0], [1, 2, 1], [3, 3, 1]]
    nested = SimpleNamespace(true=[(1, 2, 0), (2, 2, 1)], complete=np.ones(1), spans=range(4))
    total = math.log(sum(map(math.exp, scores.values())))
    same(layer.loss(emissions, passages, nested), total - scores[0, 1, 2, 0])


def test_dictionary_words_enrich_only_what_they_cover():
    layer, x = drawn(DictionaryWords(2)), torch.randn(9, 3)
    layer.vectors.normal_()
    (pump, seal), place, added = n(layer.vectors), n(layer.place.weight), np.zeros((9, 100))
    added[0], added[1], added[[2, 6]] = pump + place[1], pump + place[2], seal + place[3]
    same(layer(x, BATCH), np.hstack([n(x), added]))


def test_word2vec_puts_words_of_one_context_together():
    vectors = word2vec([[w, f"a{w // 2}", f"b{w // 2}"] for w in range(40) for _ in range(20)], 41)
    nearest = (vectors @ vectors.T).fill_diagonal_(0)[:40].argmax(1)
    assert nearest.tolist() == [w ^ 1 for w in range(40)] and not vectors[40].any()


def test_the_aggregator_fuses_attended_terms_into_their_words():
    layer, x, terms = drawn(Aggregator(2, 3, 4)), torch.randn(9, 2), torch.randn(3, 3)
    mapped = np.array([linear(layer.term, term) for term in n(terms)])
    q, k, v = np.split(np.array([linear(layer.attention, t) for t in mapped]), 3, 1)
    # Each of the four heads has one dimension.
    attended = [mapped[i] + (softmax(q[i] * k, axis=0) * v).sum(0) for i in range(3)]
    expected = n(x).copy()
    for word, match, place in (0, 0, 1), (1, 0, 2), (2, 1, 3), (6, 2, 3):
        inner = linear(layer.word, n(x[word])) + attended[match] + n(layer.place.weight[place])
        expected[word] += linear(layer.output, gelu(inner))
    same(layer(x, terms, BATCH.matches, BATCH), expected)


def test_a_class_adds_up_its_ancestors():
    layer = drawn(ClassVectors(1, torch.tensor([[5.0], [10]]), torch.tensor([[1.0, 0], [1, 1]]), 1))
    layer.project.weight.fill_(1)
    layer.free.copy_(torch.tensor([[10.0], [100]]))
    same(layer(), [[11], [112]])


def test_a_span_is_scored_from_its_ends_its_mean_and_its_term():
    layer, x, classes = drawn(SpanScorer(2, 1, 3, 2, 2)), torch.randn(9, 2), torch.randn(2, 3)
    scores = layer(x, classes, torch.zeros(9, 2), torch.ones(1, 1), BATCH.matches[:1])
    first, last, inner = np.split(np.array([linear(layer.project, w) for w in n(x)]), 3, 1)
    for at in (0, 4):
        span = gelu(first[at] + last[at + 1] + inner[at : at + 2].mean(0) + n(layer.widths[1]))
        term = n(classes) @ linear(layer.term, [1]) + n(layer.is_term) if at == 0 else 0
        same(scores[at, 1], [0, *(n(classes) @ span + term + n(layer.bias))])


def test_a_pair_is_its_mentions_the_words_between_and_their_distances():
    layer, mentions, x = drawn(PairEncoder(2, 4)), torch.randn(4, 4), torch.randn(9, 2)
    head, tail = linear(layer.head, n(mentions[0])), linear(layer.tail, n(mentions[2]))
    between = np.mean([gelu(linear(layer.context, word)) for word in n(x[2:6])], axis=0)
    # Forwards by four words, one mention and one sentence, in rows of 11 buckets; not nested.
    layout = n(layer.layout.weight)[[11 + 4, 33 + 1, 55 + 1, 66]].sum(0)
    total = head[:4] + tail[:4] + linear(layer.product, head[4:] * tail[4:]) + layout
    same(
        layer(mentions, x, GRAPH)[PAIRS.index((0, 2))], gelu(total + linear(layer.between, between))
    )


def test_the_gcn_hears_three_kinds_of_edge():
    layer, mentions, document = drawn(GraphConvolution(2)), torch.randn(4, 2), torch.randn(1, 2)
    (a, b, c, d), whole, none = n(mentions), n(document[0]), np.zeros(2)
    heard = (a, none, b), (b, c, a), (c, b, d), (d, none, c)
    nodes, documents = layer(mentions, document, GRAPH.entity, GRAPH.sentence, GRAPH.document)
    same(nodes, [gelu(linear(layer.mention, *row, whole)) for row in heard])
    same(documents, [gelu(linear(layer.document, whole, (a + b + c + d) / 4))])


def test_path_attention_weighs_each_middle_entity():
    mentions = Mentions(np.arange(4), np.arange(4), ZEROS, list("abcd"), *[ZEROS] * 3)
    graph = DocumentGraph(BATCH, mentions, np.ones((1, 1, 1), dtype=bool))
    layer, entities, classes = drawn(PathAttention(2, 1)), torch.randn(4, 2), torch.randn(4, 1)
    e, r = n(entities), n(classes)

    def hop(i, j):
        return gelu(linear(layer.edge, e[i], e[j])), gelu(linear(layer.edge, e[j], e[i])), r[j]

    paths = np.array(
        [linear(layer.first_hop, *hop(0, o), r[0]) + linear(layer.second_hop, *hop(o, 1))
         for o in (2, 3)]
    )  # fmt: skip
    weights = softmax(gelu(paths @ linear(layer.query, e[0], e[1]) / math.sqrt(2)))
    same(layer(entities, classes, torch.zeros(12, 2), graph)[0], weights @ paths)


def test_an_entity_pair_is_classified_from_its_mentions_means_and_the_document():
    knowledge = SimpleNamespace(uses={Part.GRAPH}.__contains__, projected_classes=lambda: None)
    layer, x, d = drawn(EntityGraph(2, 3, 2, knowledge)), torch.randn(4, 2), torch.randn(1, 3)
    states = [(layer.mention(x), layer.document(d))]
    for convolution in layer.convolutions:
        states.append(convolution(*states[-1], GRAPH.entity, GRAPH.sentence, GRAPH.document))
    m, (whole,) = (np.hstack([n(state[side]) for state in states]) for side in (0, 1))
    e = [linear(layer.entity, mean) for mean in (m[0], (m[1] + m[2]) / 2, m[3])]
    expected = [
        linear(layer.alpha, e[h], e[t], linear(layer.whole, whole)) for h, t in ENTITY_PAIRS
    ]
    same(layer(x, d, GRAPH), expected)


def test_rivals_count_the_other_statements_of_both_entities():
    layer, logits = drawn(Rivals(1, 2)), torch.full((len(PAIRS), 1), -30.0)
    logits[[PAIRS.index((0, 1)), PAIRS.index((0, 3))]] = 0
    logits[PAIRS.index((3, 0))] = math.log(3)
    counts = [
        0.5,
        0.5,
        0,
        0,
        0.75,
    ]  # itself, from the pump, to the seal, from the seal, to the pump
    same(
        layer(logits, GRAPH)[ENTITY_PAIRS.index((0, 1))],
        linear(layer.project, 3 * np.log1p(counts), [-math.log(3) / 2]),
    )


def test_pooled_pairs_read_both_directions_and_the_maximum_between():
    layer = PooledPairs(1, 1)
    layer.weights.copy_(torch.tensor([[1.0], [2], [10], [100], [4]]))
    x = torch.tensor([1.0, 3, 5, 9, 2, 4, 7, 0, 0])[:, None]
    pairs = np.array([PAIRS.index(pair) for pair in ((0, 2), (2, 0), (0, 1))])
    rest = 2 * 0.5 + 4 * 0.5 - 3
    expected = [[2 + 90 + 700 + rest], [7 + 90 + 200 + rest], [2 + 500 + rest]]
    same(layer(x, torch.tensor([[0.5]]), GRAPH, pairs), expected)


def test_radicals_are_kangxis():
    assert [radical(token) for token in ("油", "钢", "轴", "机", "一", "龠")] == [
        85,
        167,
        159,
        75,
        1,
        214,
    ]
    assert [radical(token) for token in ("a", "oil", "，", "[UNK]")] == [0] * 4


def test_three_features_are_fused():
    layer, x, radicals = drawn(FeatureFusion(2, 4, 0.5)), torch.randn(5, 2), torch.arange(5)

    def fused(part):
        context = both(lstm, layer.context, part[:, 1:])
        return np.hstack([context, convolve(layer.salience, context), convolve(layer.local, part)])

    same(
        TWO.flat(layer(x, radicals, TWO)), each(fused, torch.cat([layer.radicals.weight[:5], x], 1))
    )


def test_the_bigcn_sums_over_a_weighted_graph_of_words_for_each_type():
    layer, x, shares = (
        drawn(RelationConvolution(2, 3)),
        torch.randn(9, 2),
        torch.rand(len(PAIRS), 3),
    )
    words, total = [list(range(a, b + 1)) for a, b in SPANS], np.zeros((9, 2))
    for (pair, (h, t)), kind in product(enumerate(PAIRS), range(3)):
        for u, v in product(words[h], words[t]):
            total[u] += n(shares[pair, kind] * x[v] @ layer.weights[0, kind]) / len(words[t])
            total[v] += n(shares[pair, kind] * x[u] @ layer.weights[1, kind]) / len(words[h])
    same(layer(x, shares, GRAPH), n(x) + (total + n(layer.bias)).clip(0))


def test_self_attention_follows_the_lstm():
    layer, x = drawn(AttentiveLstm(3, 4)), torch.randn(5, 3)

    def attended(part):
        h, inner = both(lstm, layer.lstm, part), layer.attention
        q, k, v = np.split(h @ n(inner.in_proj_weight).T + n(inner.in_proj_bias), 3, 1)
        return h + [linear(inner.out_proj, row) for row in softmax(q @ k.T / 2, axis=1) @ v]

    same(layer(x, TWO), each(attended, x))


@pytest.mark.parametrize("fusion", [True, False])
def test_tail_pointers_see_each_word_from_the_head(fusion):
    layer, x = drawn(TailPointers(4, 3, fusion)), torch.randn(5, 4)
    words, head = n(x), n(x[3:]).mean(0)
    told = [head] * 5
    if fusion:
        head = convolve(layer.convolutions[1], convolve(layer.convolutions[0], words[3:])).max(0)
        told = [word @ head / 2 * head for word in words]
    expected = np.hstack([words, told]) @ n(layer.weights).reshape(8, 6) + n(layer.bias)
    heads = layer.heads(x, np.array([0, 3]), np.array([2, 4]))
    same(layer(x, heads, np.arange(5), np.ones(5, dtype=np.int64)), expected.reshape(5, 2, 3))


def test_a_start_points_to_the_nearest_end_in_its_own_group():
    logits = np.array([[3, -1], [-1, 2], [-1, 5], [4, -1], [-1, 1], [1, 6], [2, -1]], dtype=float)
    assert pointed(logits, np.array([0, 0, 0, 0, 1, 1, 1]), 3) == [(0, 1, 2), (5, 5, 1)]
    assert pointed(logits, np.zeros(7), 1) == [(5, 5, 1)]


def test_english_words_in_chinese_are_shortened_in_place():
    assert Mprea.rewrite("基于Android的PLC系统死机") == "基于A7d    的PLC系统死机"
    assert Mprea.rewrite("Android tablet broken") == "Android tablet broken"
    text = "基于Android的系统"
    [features] = Featuriser(own_tokenizer([Mprea.rewrite(text)] * 2), LEXICON, Mprea.rewrite)(
        [text]
    )
    assert (features.spans[2].tolist(), features.word_tokens[2].tolist()) == ([2, 9], [2, 2])


def test_rules_lengthen_a_tagged_mention_and_overrule_it_with_a_sure_name():
    dictionary = Dictionary(Entries({"oil pump": (1, 3.0), "leaks": (1, 0.5)}, ["shaft"]))
    tagged = Found.of([(1, 1, 0, 9.0), (6, 7, 0, 2.0)])
    assert dictionary.find(BATCH).spans.tolist() == [[0, 1, 1], [3, 3, 1]]
    assert dictionary.correct(tagged, BATCH).rows == [(0, 1, 1, 3.0), (6, 8, 0, 2.0)]


@given(st.lists(st.lists(st.integers(0, 250), max_size=4), min_size=1, max_size=4))
def test_passages_hold_each_word_once_and_stay_in_their_document(documents):
    batch = Batch(FEATURISE([" ".join("w " * size + "!" for size in sizes) for sizes in documents]))
    passages = Sequences.passages(batch)
    assert passages.words[passages.mask].tolist() == list(range(len(batch.spans)))
    assert all(0 < length <= PASSAGE for length in passages.lengths)
    ends = batch.word_document[passages.start + passages.lengths - 1]
    assert (batch.word_document[passages.start] == ends).all()
