"""Windows, words, sentences and term matches."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph_schema.plain.ontology import Term
from model_runtime.features import WINDOW, windows
from model_runtime.segmentation import sentence_starts, words
from model_runtime.terms import Lexicon


@given(st.integers(0, 2000))
def test_windows_answer_for_each_token_once(length):
    ids = list(range(length))
    cut = windows(ids, -1, -2)
    assert [i for w in cut for i in w.ids[w.keep_from : w.keep_to]] == ids
    assert all(len(w.ids) <= WINDOW + 2 for w in cut)
    assert len(cut[0].ids) - len(cut[-1].ids) < len(cut)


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
