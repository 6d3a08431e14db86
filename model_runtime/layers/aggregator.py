"""TransR vectors of matched terms, fused into the words that they cover (step 2)."""

import numpy as np
from torch import Tensor, nn
from torch.nn.functional import gelu

from model_runtime.batch import Batch, covering, ranges
from model_runtime.layers.segments import group_mean, group_softmax, group_sum, on, rows

HEADS = 4
REACH = 4


class Aggregator(nn.Module):
    """Eq. 9-12: g = x + W_t σ(W_x x + W_e n' + b), where n' = MH-ATT(n).

    The encoder's last layer is eq. 10. In eq. 11 a match attends to `REACH` matches on each
    side in its own document, which keeps the cost linear. A word that no term covers is left as
    it is.
    """

    def __init__(self, width: int, knowledge: int, hidden: int) -> None:
        super().__init__()
        self.term = nn.Linear(knowledge, hidden)
        self.attention = nn.Linear(hidden, 3 * hidden)
        self.place = nn.Embedding(4, hidden)  # inside, first, last or only word of the term
        self.word = nn.Linear(width, hidden)
        self.output = nn.Linear(hidden, width)
        nn.init.normal_(self.place.weight, std=0.3)
        nn.init.zeros_(self.term.weight)  # random weights would pass TransR on as noise

    def forward(self, words: Tensor, terms: Tensor, matches: np.ndarray, batch: Batch) -> Tensor:
        """`words` is [words, width], and `terms` is [matches, knowledge]."""
        if not len(matches):
            return words
        attended = self._attend(self.term(terms), batch.word_document[matches[:, 0]])
        match, word, place = covering(matches)
        covered, slot = np.unique(word, return_inverse=True)
        knowledge = group_mean(
            rows(attended, match) + rows(self.place.weight, place), slot, len(covered)
        )
        fused = self.output(gelu(self.word(rows(words, covered)) + knowledge))
        return words.index_add(0, on(words, covered), fused)

    def _attend(self, terms: Tensor, document: np.ndarray) -> Tensor:
        index = np.arange(len(terms))
        start = np.maximum(document.searchsorted(document), index - REACH)
        stop = np.minimum(document.searchsorted(document, "right"), index + REACH + 1)
        asker, seen = ranges(start, stop - start)
        query, key, value = self.attention(terms).view(len(terms), 3, HEADS, -1).unbind(1)
        scores = (rows(query, asker) * rows(key, seen)).sum(-1) / key.shape[-1] ** 0.5
        weights = group_softmax(scores, asker, len(terms))
        mixed = group_sum(weights[..., None] * rows(value, seen), asker, len(terms))
        return terms + mixed.flatten(1)
