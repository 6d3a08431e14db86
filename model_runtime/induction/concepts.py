"""The words that the texts' topics are about (3.1.1)."""

from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer

from model_runtime.induction.words import Word

TOPICS = 20
CONCEPTS = 400
FEWEST_DOCUMENTS = 3


def concepts(documents: Sequence[Sequence[list[Word]]]) -> list[str]:
    """The words that weigh most in some topic of LDA, the heaviest first."""
    bags = [[w.text for clause in clauses for w in clause if w.content] for clauses in documents]
    if not any(bags):
        return []
    counter = CountVectorizer(analyzer=list, binary=True)
    counts = counter.fit_transform(bags)
    common = np.flatnonzero(counts.sum(0).A1 >= FEWEST_DOCUMENTS)
    if not len(common):
        return []
    topics = LatentDirichletAllocation(TOPICS, max_iter=8, random_state=0).fit(counts[:, common])
    heaviest = common[np.argsort(-topics.components_.max(0), kind="stable")[:CONCEPTS]]
    return list(counter.get_feature_names_out()[heaviest])
