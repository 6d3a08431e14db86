"""A fault's failure mode: that of its term in the ontology, or else of the nearest terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.grouping import fill, shuffled
from graph_schema.plain.names import entity_key
from graph_schema.plain.ontology import Ontology
from model_runtime.identity.spelling import squashed, tokens
from model_runtime.meaning import Meaning

MODE_CLASS, HAS_MODE = "FailureMode", "hasMode"
_SHARE_OF_MEANING = 0.7  # in a likeness; spelling has the rest
_RIDGE = 1.0
_MOST_VOTERS = 4000  # memory grows with their square


@dataclass(frozen=True)
class Mode:
    mode: str
    term: str
    similarity: float


def mode_terms(whole: Ontology, part: Ontology) -> dict[str, str]:
    """The mode of each phrase that `part` of the `whole` ontology gives one.

    A mode is a thing of the class FailureMode, or a class below it. Its phrases are its terms, and
    those of the faults that `hasMode` ties to it.
    """
    modes = {
        term.name: term.preferred if term.class_name == MODE_CLASS else term.class_name
        for term in part.terms
        if MODE_CLASS in whole.ancestors.get(term.class_name, ())
    }
    names = {thing.key: thing.name for thing in whole.things}
    tied = {fact.head: names[fact.tail] for fact in part.facts if fact.type == HAS_MODE}
    for term in whole.terms:
        if mode := tied.get(term.thing or entity_key(term.class_name, term.preferred)):
            modes[term.name] = mode
    return {phrase: mode for phrase, mode in modes.items() if mode}


class FailureModes:
    """Near terms vote, by kernel ridge regression: a crowd of like terms counts for little more
    than one of them."""

    def __init__(self, terms: Mapping[str, str], meaning: Meaning) -> None:
        if not terms:
            raise NotReadyError(
                "The ontology has no failure modes; run `kg starter`, or load a term sheet with "
                f'the class "{MODE_CLASS}" and each phrase\'s mode as its preferred name.'
            )
        # scikit-learn takes a second to import.
        from sklearn.feature_extraction.text import TfidfVectorizer

        self._meaning = meaning
        self._phrases = shuffled(terms, 0)[:_MOST_VOTERS]
        self._modes, self._labels = np.unique(
            [terms[p] for p in self._phrases], return_inverse=True
        )
        self._known = {squashed(tokens(p)): Mode(terms[p], p, 1.0) for p in sorted(terms)}
        self._spelling = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True)
        self._spelt = self._spelling.fit_transform(self._phrases)
        self._meant = None if meaning.problem else meaning(self._phrases)
        self._votes = np.linalg.solve(
            self._likeness(self._phrases) + _RIDGE * np.eye(len(self._phrases)),
            np.eye(len(self._modes))[self._labels],
        )

    def of(self, faults: Sequence[str]) -> list[Mode]:
        keys = [squashed(tokens(fault)) for fault in faults]
        new = {key: f for key, f in zip(keys, faults, strict=True) if key not in self._known}
        for group in fill(new, lambda _: 1, 1000):
            likeness = self._likeness([new[key] for key in group])
            chosen = (likeness @ self._votes).argmax(1)
            nearest = np.where(self._labels == chosen[:, None], likeness, -1).argmax(1)
            for key, row, mode, term in zip(group, likeness, chosen, nearest, strict=True):
                similarity = min(0.99, round(float(row[term]), 2))
                self._known[key] = Mode(str(self._modes[mode]), self._phrases[term], similarity)
        return [self._known[key] for key in keys]

    def _likeness(self, phrases: Sequence[str]) -> np.ndarray:
        spelt: np.ndarray = (self._spelling.transform(phrases) @ self._spelt.T).toarray()
        if self._meant is None:
            return spelt
        # Unrelated phrases still have a cosine of about 0.3.
        meant = (self._meaning(phrases) @ self._meant.T) ** 3
        return np.asarray(_SHARE_OF_MEANING * meant + (1 - _SHARE_OF_MEANING) * spelt)
