"""Concepts in groups and subgroups, by the words around them (3.1.2, eq. 1-4)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.decomposition import PCA
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.pairwise import cosine_distances
from sklearn.preprocessing import normalize

from model_runtime.induction.words import Word

GROUPS, SUBGROUPS = 8, 40
DIMENSIONS = 20
PER_SUBGROUP = 5  # concepts, which allow fewer subgroups in a small corpus


def hierarchy(concepts: Sequence[str], clauses: Sequence[list[Word]]) -> list[list[list[str]]]:
    """Average linkage on cosines, cut at two heights. Each list keeps the concepts' order."""
    contexts: dict[str, Counter[str]] = {concept: Counter() for concept in concepts}
    for clause in clauses:
        words = ["", *(word.text for word in clause), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            if word in contexts:
                contexts[word].update((f"<{before}", f">{after}"))
    counts = DictVectorizer(sparse=False).fit_transform(contexts.values())
    # On raw counts, the neighbours that all words have pull nearly all into one cluster.
    lift = normalize(np.log1p(counts * counts.sum() / counts.sum(0) / counts.sum(1)[:, None]))
    reduced = PCA(min(DIMENSIONS, *lift.shape), random_state=0)
    distances = cosine_distances(reduced.fit_transform(normalize(lift - lift.mean(0))))
    tree = linkage(distances[np.triu_indices(len(concepts), 1)], "average")
    fine = max(2, min(SUBGROUPS, len(concepts) // PER_SUBGROUP))
    cuts = (fcluster(tree, count, "maxclust") for count in (min(GROUPS, fine), fine))
    groups: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for concept, group, subgroup in zip(concepts, *cuts, strict=True):
        groups[group][subgroup].append(concept)
    return [list(group.values()) for group in groups.values()]
