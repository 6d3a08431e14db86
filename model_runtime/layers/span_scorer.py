"""A class, or none, for every span of up to `widest` words, so that mentions may nest (step 3)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from model_runtime.layers.segments import on, rows

LIKENESS = 12


class SpanScorer(nn.Module):
    """score(span, c) = c · σ(W_s first + W_e last + W_m mean + width) + b_c; none scores 0.

    A span that is exactly a term adds c · W_t term + t. Its words' likeness to each class's name
    shifts the choice of class, and not the odds of being a mention. That weight is fixed: training
    would lower it, as the examples' own words need no such help.
    """

    def __init__(self, width: int, knowledge: int, hidden: int, widest: int, classes: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * hidden)
        self.term = nn.Linear(knowledge, hidden)
        nn.init.zeros_(self.term.weight)
        self.is_term = nn.Parameter(torch.ones(()))
        self.widths = nn.Parameter(torch.zeros(widest, hidden))
        self.bias = nn.Parameter(torch.full((classes,), -4.0))

    def forward(
        self, words: Tensor, classes: Tensor, likeness: Tensor, terms: Tensor, matches: np.ndarray
    ) -> Tensor:
        """[words, width], [classes, hidden] and [words, classes] -> [words, widest, 1 + classes].

        Spans that run past their document get scores too: `Batch.candidates` masks them.
        """
        count, widest = len(words), len(self.widths)
        first, last, inner = self.project(words).chunk(3, -1)
        likeness = likeness * LIKENESS
        last, inner, likeness = (pad(part, (0, 0, 0, widest)) for part in (last, inner, likeness))
        total, alike = torch.zeros_like(first), torch.zeros_like(likeness[:count])
        scores, hints = [], []
        for extra, width in enumerate(self.widths):
            total += inner[extra : extra + count]
            span = (first + last[extra : extra + count]).add_(total, alpha=1 / (extra + 1))
            alike = alike + likeness[extra : extra + count]
            scores.append(gelu(span.add_(width)) @ classes.T)
            hints.append(alike / (extra + 1) ** 0.5)
        fits = np.flatnonzero(matches[:, 1] - matches[:, 0] < widest)
        cells = matches[fits, 0] * (widest - 1) + matches[fits, 1]
        bonus = self.term(rows(terms, fits)) @ classes.T + self.is_term
        flat = torch.stack(scores, 1).flatten(0, 1).index_add(0, on(words, cells), bonus)
        plain = flat.view(count, widest, len(classes)) + self.bias
        hinted = (plain + torch.stack(hints, 1)).log_softmax(-1)
        return pad(hinted + plain.logsumexp(-1, keepdim=True), (1, 0))
