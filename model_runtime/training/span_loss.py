"""The loss of a class, or none, for every span."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor
from torch.nn.functional import cross_entropy

from model_runtime.layers.segments import on, rows
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.training.unknown import IGNORE, likeliest


def span_loss(logits: Tensor, batch: LabelledBatch) -> Tensor:
    """`logits` is [words, widest, 1 + classes]."""
    widest = logits.shape[1]
    possible = batch.candidates(widest)
    targets = np.where(possible, 0, IGNORE)
    marked = np.zeros(len(logits) + widest, dtype=bool)
    rejected = np.zeros(logits.shape, dtype=bool)
    for (first, last, label), mention in batch.labels():
        if last - first >= widest:
            continue
        if mention.rejected:
            rejected[first, last - first, label + 1] = True
        else:
            targets[first, last - first] = label + 1
            marked[first : last + 1] = True
    if not batch.complete.all():
        partial = possible & ~batch.complete[batch.word_document, None]
        touched = sliding_window_view(marked, widest)[: len(logits)].cumsum(1) > 0
        likelihood = -logits.detach().log_softmax(-1)[..., 0]
        targets[likeliest(likelihood, partial & ~touched, partial & (targets > 0))] = IGNORE
    loss = cross_entropy(logits.flatten(0, 1), on(logits, targets.ravel()), reduction="sum")
    if rejected.any():
        # A rejection rules out one class, and leaves the others open.
        wrong = rows(logits.softmax(-1).flatten(), np.flatnonzero(rejected))
        loss = loss - (1 - wrong).clamp_min(1e-6).log().sum()
    return loss
