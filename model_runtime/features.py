"""Texts as arrays: overlapping windows of tokens, words, sentences and term matches (step 1)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from graph_schema.plain.grouping import fill
from model_runtime.segmentation import sentence_starts, words
from model_runtime.terms import Lexicon

Ints = NDArray[np.int64]

WINDOW = 382
MARGIN = 32


@dataclass(frozen=True, slots=True)
class Window:
    """Token ids between their two special tokens. It answers for `ids[keep_from:keep_to]`."""

    ids: list[int]
    keep_from: int
    keep_to: int


@dataclass(frozen=True, slots=True)
class Features:
    text: str
    windows: list[Window]
    tokens: int
    spans: Ints  # [words, 2] start and end in the text
    word_tokens: Ints  # [words, 2] first and last token
    sentences: list[int]
    word_sentence: Ints  # [words]
    matches: Ints  # [matches, 3] first word, last word, lexicon entry

    @property
    def cost(self) -> int:
        """The tokens that the encoder reads."""
        return sum(len(window.ids) for window in self.windows)


def windows(ids: list[int], opening: int, closing: int) -> list[Window]:
    """Windows that answer for each token once, with `MARGIN` tokens of context on both sides.

    They are of one length, so that none needs padding to another's.
    """
    body = max(1, len(ids) - 2 * MARGIN)
    length = math.ceil(body / math.ceil(body / (WINDOW - 2 * MARGIN))) + 2 * MARGIN
    cut: list[Window] = []
    done = 0
    while not cut or done < len(ids):
        start = max(0, done - MARGIN)
        end = min(start + length, len(ids))
        until = end if end == len(ids) else end - MARGIN
        cut.append(Window([opening, *ids[start:end], closing], done - start + 1, until - start + 1))
        done = until
    return cut


def passage_length(tokenizer: Tokenizer, texts: Sequence[str]) -> int:
    """The tokens to read together: nearly all that a model learnt stood in texts no longer.

    A model that learnt from short texts grows unsure of the same words in a longer context.
    """
    lengths = [len(e) for e in tokenizer.encode_batch(texts, add_special_tokens=False)]
    return int(np.quantile([1, *np.repeat(lengths, lengths)], 0.95))


class Featuriser:
    def __init__(
        self,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        rewrite: Callable[[str], str] = str,
        passage: int = WINDOW,
    ) -> None:
        """The tokenizer reads what `rewrite` makes of a text, which keeps its offsets.

        A `passage` under a window's length cuts texts between sentences, to that many tokens.
        """
        self.passage = passage
        self._rewrite = rewrite
        self.tokenizer = tokenizer
        self.lexicon = lexicon
        self._opening, self._closing = tokenizer.encode("").ids
        # A user who writes "[SEP]" means those five characters.
        tokenizer.encode_special_tokens = True

    def __call__(self, texts: Sequence[str]) -> list[Features]:
        rewritten = list(map(self._rewrite, texts))
        encodings = self.tokenizer.encode_batch(rewritten, add_special_tokens=False)
        return [self._one(t, e.ids, e.offsets) for t, e in zip(texts, encodings, strict=True)]

    def _one(self, text: str, ids: list[int], offsets: list[tuple[int, int]]) -> Features:
        found = words(text) if ids else []
        spans = np.array(found, dtype=np.int64).reshape(-1, 2)
        token_spans = np.array(offsets, dtype=np.int64).reshape(-1, 2)
        first = np.minimum(token_spans[:, 1].searchsorted(spans[:, 0], "right"), len(ids) - 1)
        last = np.maximum(token_spans[:, 0].searchsorted(spans[:, 1]) - 1, first)
        sentences = sentence_starts(text)
        return Features(
            text,
            self._windows(ids, token_spans, sentences),
            len(ids),
            spans,
            np.column_stack([first, last]),
            sentences,
            np.searchsorted(sentences, spans[:, 0], "right") - 1,
            np.array(self.lexicon.match(text, found), dtype=np.int64).reshape(-1, 3),
        )

    def _windows(self, ids: list[int], token_spans: Ints, sentences: list[int]) -> list[Window]:
        starts = [0]
        if self.passage < min(len(ids), WINDOW):
            cuts = sorted({0, *token_spans[:, 1].searchsorted(sentences, "right"), len(ids)})
            passages = fill(pairwise(cuts), lambda cut: cut[1] - cut[0], self.passage)
            starts = [passage[0][0] for passage in passages]
        return [
            window
            for start, end in pairwise([*starts, len(ids)])
            for window in windows(ids[start:end], self._opening, self._closing)
        ]
