"""Windows, words, sentences and term matches."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph_schema.plain.ontology import Term
from model_runtime.features import WINDOW, Featuriser, passage_length, windows
from model_runtime.segmentation import sentence_starts, words
from model_runtime.terms import Lexicon
from model_runtime.word_vectors import own_tokenizer


@given(st.integers(0, 2000))
def test_windows_answer_for_each_token_once(length):
    ids = list(range(length))
    cut = windows(ids, -1, -2)
    assert [i for w in cut for i in w.ids[w.keep_from : w.keep_to]] == ids
    assert all(len(w.ids) <= WINDOW + 2 for w in cut)
    assert len(cut[0].ids) - len(cut[-1].ids) < len(cut)


TOKENIZER = own_tokenizer(["pump leak."] * 2)


def test_a_long_text_is_read_in_whole_sentences_as_long_as_the_examples():
    passage = passage_length(TOKENIZER, ["pump leak. " * 2] * 100 + ["pump leak. " * 9])
    text = "Pump leak. " * 3 + "Pump pump pump pump pump leak leak. Leak."
    [features] = Featuriser(TOKENIZER, Lexicon(()), passage=passage)([text])
    assert passage == 6 and [len(w.ids) - 2 for w in features.windows] == [6, 3, 8, 2]


@given(
    st.lists(st.sampled_from(["Pump ", "leak. ", "。", "\n", "轴", "\u200b"])), st.integers(1, 9)
)
def test_passages_answer_for_each_token_once(pieces, passage):
    text = "".join(pieces)
    [features] = Featuriser(TOKENIZER, Lexicon(()), passage=passage)([text])
    kept = [i for w in features.windows for i in w.ids[w.keep_from : w.keep_to]]
    assert kept == TOKENIZER.encode(text, add_special_tokens=False).ids


@given(st.text())
def test_words_are_in_order_and_hold_no_space(text):
    spans = words(text)
    assert all(a[1] <= b[0] for a, b in zip(spans, spans[1:], strict=False))  # noqa: RUF007
    assert all(text[start:end].strip() == text[start:end] != "" for start, end in spans)


@pytest.mark.parametrize(
    "sentences",
    [
        ["PUMP TRIPPED. ", "RESET BREAKER."],
        ["REPL. HYD. PUMP NO. 2 AT 3.5 BAR"],
        ["轴承过热。", "已更换！", "正常"],
        ["The seal had\nfailed.\n", "Replaced"],
    ],
)
def test_sentences(sentences):
    starts = [len("".join(sentences[:i])) for i in range(len(sentences))]
    assert sentence_starts("".join(sentences)) == starts


def test_terms_match_whole_words_in_any_case_and_width():
    terms = tuple(Term(name, "Part") for name in ("oil", "P-101", "轴承"))
    text = "boiler OIL Ｐ－１０１电机轴承"
    spans = words(text)
    found = Lexicon(terms).match(text, spans)
    assert [text[spans[a][0] : spans[b][1]] for a, b, _ in found] == ["OIL", "Ｐ－１０１", "轴承"]
