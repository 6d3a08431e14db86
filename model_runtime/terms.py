"""The ontology's terms in a text (step 2)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeVar

from ahocorasick_rs import AhoCorasick

from graph_schema.plain.names import normalise
from graph_schema.plain.ontology import Term
from model_runtime.identity.spelling import singular
from model_runtime.segmentation import words

Row = TypeVar("Row", bound=Sequence[Any])


class Lexicon:
    """Terms by their spelling, which ignores case, width, plurals and spaces between words."""

    def __init__(self, terms: Iterable[Term]) -> None:
        by_spelling: dict[str, list[Term]] = defaultdict(list)
        for term in sorted(terms):
            if (spelling := _spelling(term.name)).strip():
                by_spelling[spelling].append(term)
        self.entries = list(by_spelling.values())
        self._automaton = AhoCorasick(list(by_spelling))

    def match(self, text: str, spans: Sequence[Sequence[int]]) -> list[tuple[int, int, int]]:
        """Each match as (first word, last word, index into `entries`), in the text's order."""
        if not self.entries:
            return []
        folded = folded_words(text, spans)
        word_at = {
            offset: index
            for index, offset in enumerate(accumulate((len(w) + 1 for w in folded), initial=0))
        }
        found = self._automaton.find_matches_as_indexes(_joined(folded), overlapping=True)
        return sorted((word_at[start], word_at[end - 1] - 1, entry) for entry, start, end in found)


def longest(spans: Iterable[Row]) -> list[Row]:
    """In order, the (first, last, ...) rows that no longer one overlaps. The first wins a tie."""
    taken: set[int] = set()
    kept = []
    for span in sorted(spans, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(covered := range(span[0], span[1] + 1)):
            taken.update(covered)
            kept.append(span)
    return sorted(kept, key=lambda span: span[0])


def folded_words(text: str, spans: Sequence[Sequence[int]]) -> list[str]:
    return [_folded(text[start:end]) for start, end in spans]


@lru_cache(2**16)
def _folded(word: str) -> str:
    return singular(normalise(word).replace(" ", ""))


def _joined(folded: Iterable[str]) -> str:
    # With a space on both sides of every word, a term can only match whole words.
    return f" {' '.join(folded)} "


def _spelling(name: str) -> str:
    return _joined(folded_words(name, words(name)))
