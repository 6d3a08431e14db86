"""Spans as a start and an end for each word: MPreA's labels, and its reading of logits."""

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from model_runtime.batch import Batch, ranges
from model_runtime.features import Ints
from model_runtime.found import Floats
from model_runtime.layers.segments import on
from model_runtime.training.unknown import Flags, likeliest

REACH = 48  # words on each side of a head, in which its tails lie


def within_reach(first: Ints, last: Ints, batch: Batch) -> tuple[Ints, Ints]:
    """The cells of these heads, as (head, word)."""
    document = batch.word_document[first]
    start = np.maximum(first - REACH, batch.first_word[document])
    return ranges(start, np.minimum(last + REACH + 1, batch.first_word[document + 1]) - start)


def pointed(logits: Floats, group: Ints, widest: int) -> list[tuple[int, int, float]]:
    """From [cells, start or end]: each start with the nearest end in its group, and their logit."""
    starts, ends = (np.flatnonzero(column > 0) for column in logits.T)
    starts = starts[starts <= ends.max(initial=-1)]
    ends = ends[ends.searchsorted(starts)]
    whole = (ends - starts < widest) & (group[starts] == group[ends])
    sure = np.minimum(logits[starts, 0], logits[ends, 1])
    return list(zip(*(column[whole].tolist() for column in (starts, ends, sure)), strict=True))


def pointer_loss(logits: Tensor, marked: Flags, complete: Flags) -> Tensor:
    """`logits` and `marked` are [cells, ...], and `complete` is [cells]."""
    partial = ~complete.reshape(-1, *[1] * (marked.ndim - 1))
    unknown = likeliest(logits, partial & ~marked, partial & marked)
    return binary_cross_entropy_with_logits(
        logits, on(logits, marked).float(), on(logits, ~unknown).float(), reduction="sum"
    )
