"""Pairs of concepts that go together, each named by a verb (3.1.2)."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from model_runtime.induction.words import Word

SUPPORT = 3  # clauses
CONFIDENCE = 0.1
REACH = 6  # words from one concept to the other


def named_pairs(
    concepts: Collection[str], clauses: Sequence[list[Word]]
) -> dict[str, list[tuple[str, str]]]:
    """The association rules by their verb, with the best supported verbs and pairs first.

    A rule holds in enough clauses, and in enough of those that hold one of its concepts. Its verb
    is the one near it that is most above its usual rate: the highest n log(lift).
    """
    single: Counter[str] = Counter()
    both: Counter[tuple[str, str]] = Counter()
    verbs: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for clause in clauses:
        single.update({word.text for word in clause})
        near: dict[tuple[str, str], set[str]] = defaultdict(set)
        things = [w.text if w.text in concepts and not w.verb else "" for w in clause]
        for at, head in enumerate(things):
            for to in range(at + 1, min(at + REACH + 1, len(clause))):
                if head and things[to] not in ("", head):
                    around = clause[max(0, at - 2) : to + 3]
                    near[head, things[to]].update(word.text for word in around if word.verb)
        for pair, seen in near.items():
            both[pair] += 1
            verbs[pair].update(sorted(seen - set(pair)))

    named = defaultdict(list)
    strength: Counter[str] = Counter()
    for pair, count in both.most_common():
        worth = {
            verb: times * math.log(times / count / (single[verb] / len(clauses)))
            for verb, times in verbs[pair].items()
            if times >= SUPPORT
        }
        verb = max(worth, key=worth.__getitem__, default="")
        if verb and worth[verb] > 0 and count >= CONFIDENCE * min(single[c] for c in pair):
            named[verb].append(pair)
            strength[verb] += verbs[pair][verb]
    return {verb: named[verb] for verb, _ in strength.most_common()}
