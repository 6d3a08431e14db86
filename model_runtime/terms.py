"""The ontology's terms in a text, and the entity that a mention refers to (steps 2 and 4)."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from graph_schema.plain.names import entity_key, normalise
from graph_schema.plain.ontology import Ontology, Term
from model_runtime.segmentation import words


class Entity(NamedTuple):
    key: str
    name: str
    class_name: str


class Lexicon:
    """Terms by their spelling, which ignores case, width, and spaces between words."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        by_spelling: dict[str, list[Term]] = defaultdict(list)
        for term in sorted(ontology.terms):
            if (spelling := _spelling(term.name)).strip():
                by_spelling[spelling].append(term)
        self._by_spelling = dict(by_spelling)
        self.entries = list(by_spelling.values())
        self._automaton = AhoCorasick(list(by_spelling))

    def match(self, text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
        """Each match as (first word, last word, index into `entries`), in the text's order."""
        if not self.entries:
            return []
        folded = _folded(text, spans)
        word_at = {
            offset: index
            for index, offset in enumerate(accumulate((len(w) + 1 for w in folded), initial=0))
        }
        found = self._automaton.find_matches_as_indexes(_joined(folded), overlapping=True)
        return sorted((word_at[start], word_at[end - 1] - 1, entry) for entry, start, end in found)

    def entity(self, name: str, class_name: str) -> Entity:
        """The entity for a mention: that of a fitting term, or else its class and name."""
        terms = self._by_spelling.get(_spelling(name), ()) if self.entries else ()
        fitting = {
            Entity(entity_key(term.class_name, term.preferred), term.preferred, term.class_name)
            for term in terms
            if term.preferred and class_name in self._ontology.ancestors[term.class_name]
        }
        # A synonym of two things does not say which one is meant, unless it is the name of one.
        if len(fitting) > 1:
            fitting = {entity for entity in fitting if normalise(entity.name) == normalise(name)}
        if len(fitting) == 1:
            return fitting.pop()
        return Entity(entity_key(class_name, name), normalise(name), class_name)


def _folded(text: str, spans: list[tuple[int, int]]) -> list[str]:
    return [normalise(text[start:end]).replace(" ", "") for start, end in spans]


def _joined(folded: Iterable[str]) -> str:
    # With a space on both sides of every word, a term can only match whole words.
    return f" {' '.join(folded)} "


def _spelling(name: str) -> str:
    return _joined(_folded(name, words(name)))
