"""The possible mentions of a batch, before any threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from model_runtime.batch import Batch
from model_runtime.features import Ints
from model_runtime.layers.segments import fetch

Floats = NDArray[np.floating]

# Spans below this logit are too unlikely for calibration to save them. A lower floor lets stray
# spans hide cue words, such as "possible".
SPAN_FLOOR = -1.5
CERTAIN = 14.0


@dataclass(frozen=True)
class Found:
    spans: Ints  # [mentions, 3] first word, last word and label, sorted
    scores: Floats  # [mentions, 2] the logit of being a mention, and the label's log-probability

    @classmethod
    def of(cls, rows: Sequence[Sequence[float]]) -> "Found":
        """From rows of (first word, last word, label, logit). A span's first row counts."""
        table = np.array(rows, dtype=np.float64).reshape(-1, 4)
        table = table[np.unique(table[:, :2], axis=0, return_index=True)[1]]
        scores = np.column_stack([table[:, 3].clip(max=CERTAIN), np.zeros(len(table))])
        return cls(table[:, :3].astype(np.int64), scores)

    @property
    def rows(self) -> list[tuple[int, int, int, float]]:
        return list(zip(*self.spans.T.tolist(), self.scores[:, 0].tolist(), strict=True))


def likely_spans(spans: Tensor, batch: Batch) -> Found:
    """From [words, widest, 1 + classes] logits.

    Mentions may nest, but of two that cross only the likelier is kept.
    """
    classes = spans.detach()[..., 1:]
    some, (best, label) = classes.logsumexp(-1), classes.max(-1)
    logits, which, labels = fetch(some.clamp_max(CERTAIN), best - some, label)
    first, extra = np.nonzero((logits > SPAN_FLOOR) & batch.candidates(spans.shape[1]))
    last, scores = first + extra, logits[first, extra]
    keep = np.ones(len(first), dtype=bool)
    for shift in range(1, len(first)):
        overlap = first[shift:] <= last[:-shift]
        if not overlap.any():
            break
        cross = overlap & (first[:-shift] < first[shift:]) & (last[:-shift] < last[shift:])
        earlier_wins = scores[:-shift] >= scores[shift:]
        keep[shift:] &= ~(cross & earlier_wins)
        keep[:-shift] &= ~(cross & ~earlier_wins)
    found = np.column_stack([first, last, labels[first, extra]])
    return Found(found[keep], np.column_stack([scores, which[first, extra]])[keep])
