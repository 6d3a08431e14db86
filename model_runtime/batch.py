"""Several documents side by side, with their words numbered through."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from graph_schema.plain.names import LONGEST_NAME
from model_runtime.features import Features, Ints, Window


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each `range(start, start + count)` in a row, as (index of the range, value)."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner] + starts[owner]


def covering(spans: Ints) -> tuple[Ints, Ints, Ints]:
    """Each word of each (first, last, ...) row, as (row, word, place).

    The place is 0 inside, 1 for the first word, 2 for the last and 3 for the only one.
    """
    first, last = spans[:, 0], spans[:, 1]
    row, word = ranges(first, last - first + 1)
    return row, word, (word == first[row]) + 2 * (word == last[row])


class Batch:
    def __init__(self, documents: Sequence[Features]) -> None:
        self.documents = documents
        word_counts = [len(d.spans) for d in documents]
        self.first_word: Ints = np.cumsum([0, *word_counts])
        self.word_document: Ints = np.repeat(np.arange(len(documents)), word_counts)
        first_token = np.cumsum([0, *(d.tokens for d in documents)])
        first_sentence = np.cumsum([0, *(len(d.sentences) for d in documents)])
        self.spans: Ints = np.concatenate([d.spans for d in documents])
        self.word_tokens: Ints = (
            np.concatenate([d.word_tokens for d in documents])
            + first_token[self.word_document, None]
        )
        self.local_sentence: Ints = np.concatenate([d.word_sentence for d in documents])
        self.word_sentence: Ints = self.local_sentence + first_sentence[self.word_document]
        self.matches: Ints = np.concatenate([d.matches for d in documents])
        self.matches[:, :2] += np.repeat(self.first_word[:-1], [len(d.matches) for d in documents])[
            :, None
        ]
        self.windows: list[Window] = [window for d in documents for window in d.windows]
        self.window_document: Ints = np.repeat(
            np.arange(len(documents)), [len(d.windows) for d in documents]
        )

    @cached_property
    def token_ids(self) -> Ints:
        """[tokens]."""
        kept = chain.from_iterable(w.ids[w.keep_from : w.keep_to] for w in self.windows)
        return np.fromiter(kept, np.int64)

    def candidates(self, widest: int) -> np.typing.NDArray[np.bool_]:
        """[words, widest]: whether the span from a word, with that many more, can be a mention."""
        first = np.arange(len(self.spans))[:, None]
        last = first + np.arange(widest)
        inside = last < self.first_word[self.word_document + 1, None]
        length = self.spans[np.where(inside, last, first), 1] - self.spans[:, :1]
        fits: np.typing.NDArray[np.bool_] = inside & (length <= LONGEST_NAME)
        return fits

    def window_groups(
        self, budget: int, padded: Callable[[int], int]
    ) -> Iterator[tuple[list[int], int]]:
        """Windows to encode together, as (their indexes, the length to pad them to)."""
        by_length = defaultdict(list)
        for index, window in enumerate(self.windows):
            by_length[padded(len(window.ids))].append(index)
        for length, indexes in by_length.items():
            rows = max(1, budget // length)
            for start in range(0, len(indexes), rows):
                yield indexes[start : start + rows], length
