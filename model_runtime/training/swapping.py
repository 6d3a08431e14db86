"""Examples with some mentions swapped for other names, anew for each epoch.

This teaches the ontology's terms and its rare classes in context, and keeps the model from
learning names by heart.
"""

import random
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from graph_schema.plain.names import normalise
from graph_schema.plain.reading import Mention, Reading
from model_runtime.identity.spelling import is_chinese
from model_runtime.kinds import ITEM
from model_runtime.knowledge import Knowledge, as_words

# Any item fits another's place. A fault or an action brings its own grammar and causes.
ITEM_SHARE, OTHER_SHARE = 0.25, 0.1
RARE_SHARE = 0.12
RARE = 20  # a class with fewer mentions
FEWEST_TERMS = 20
FEWEST_VOTES, AGREEMENT = 5, 0.75
LONG = 3  # words, from which names count as being of one length

Named = tuple[str, str]  # a name and its class


class Swapper:
    def __init__(self, knowledge: Knowledge, examples: Sequence[Reading]) -> None:
        self._kinds = knowledge.kinds
        marked = [(e.name(m), m.class_name) for e in examples for m in e.mentions if not m.rejected]
        self._terms = _term_pools(knowledge, marked)
        above = knowledge.ontology.ancestors
        self._top = {c: min(above[c], key=lambda a: (len(above[a]), a)) for c in knowledge.classes}
        names = defaultdict(list)
        for name, label in marked:
            names[label].append(name)
        # Under each top class and in each language, the names of each rare class.
        self._rare: dict[tuple[str, bool], dict[str, list[str]]] = defaultdict(dict)
        for label, seen in sorted(names.items()):
            if len(seen) < RARE and self._top[label] != label:
                for name in sorted({*seen, as_words(label)}):
                    self._rare[self._top[label], is_chinese(name)].setdefault(label, []).append(
                        name
                    )

    def swap_some(self, examples: list[Reading], share: float, rng: random.Random) -> list[Reading]:
        """A short run needs the examples' own names more than others."""
        return [self.swap(e, rng) if rng.random() < share else e for e in examples]

    def swap(self, example: Reading, rng: random.Random) -> Reading:
        """A mention that holds another stays, and changes with the one inside it."""
        if not (self._terms or self._rare):
            return example
        text, done = "", 0
        ends, shifts = [0], [0]
        chosen: dict[Named, Named] = {}  # so that a repeated name stays one name
        labels: dict[Mention, str] = {}
        innermost = list(_innermost(example.mentions))
        nested = {example.name(mention) for mention, held in innermost if held}
        for mention, _ in innermost:
            old = example.name(mention), mention.class_name
            name, labels[mention] = chosen.setdefault(
                old, self._choose(*old, old[0] in nested, rng)
            )
            text, done = text + example.text[done : mention.start] + name, mention.end
            ends.append(done)
            shifts.append(len(text) - done)

        def moved(offset: int) -> int:
            return offset + shifts[bisect(ends, offset) - 1]

        mentions = tuple(
            replace(
                m, start=moved(m.start), end=moved(m.end), class_name=labels.get(m, m.class_name)
            )
            for m in example.mentions
        )
        return replace(example, text=text + example.text[done:], mentions=mentions)

    def _choose(self, name: str, label: str, nested: bool, rng: random.Random) -> Named:
        rare = self._rare.get((self._top[label], is_chinese(name)))
        # Another class would make that of the mention around it wrong.
        if rare and not nested and rng.random() < RARE_SHARE:
            label, names = rng.choice(list(rare.items()))
            return rng.choice(names), label
        terms = self._terms.get((label, is_chinese(name), _length(name)))
        share = ITEM_SHARE if self._kinds.get(label) == ITEM else OTHER_SHARE
        return rng.choice(terms) if terms and rng.random() < share else name, label


def _innermost(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, bool]]:
    """In order, the true mentions that hold and cross no other, and whether another holds each."""
    ordered = sorted(mentions, key=lambda m: (m.start, -m.end))
    around: list[Mention] = []
    for mention, following in zip_longest(ordered, ordered[1:]):
        around = [other for other in around if other.end > mention.start]
        held = all(
            other.end > mention.end or (other.end == mention.end and other.start < mention.start)
            for other in around
        )
        if held and not mention.rejected and not (following and following.start < mention.end):
            yield mention, bool(around)
        around.append(mention)


def _length(name: str) -> int:
    return min(LONG, len(name.split()))


def _term_pools(
    knowledge: Knowledge, marked: Sequence[Named]
) -> dict[tuple[str, bool, int], list[str]]:
    """The terms that can stand for a mention, by its class, its language and its length.

    The terms of a class that no example uses serve the class that the examples mostly give them.
    Those examples may cut names differently, so such a term stands only for one of its length.
    """
    classes = defaultdict(set)
    for term in knowledge.terms:
        classes[normalise(term.name)].add(term.class_name)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for name, label in {(normalise(name), label) for name, label in marked}:
        for class_name in classes.get(name, ()):
            votes[class_name][label] += 1
    serves = {
        class_name: label
        for class_name, labels in votes.items()
        for label, count in labels.items()
        if count >= max(FEWEST_VOTES, AGREEMENT * labels.total())
    }
    pools = defaultdict(list)
    used = set(knowledge.classes)
    for term in (term for term in knowledge.terms if term.preferred):
        if term.class_name in used:
            for length in range(1, LONG + 1):
                pools[term.class_name, is_chinese(term.name), length].append(term.name)
        elif term.class_name in serves:
            key = serves[term.class_name], is_chinese(term.name), _length(term.name)
            pools[key].append(term.name)
    return {key: names for key, names in pools.items() if len(names) >= FEWEST_TERMS}
