"""BIO tags by a CRF (KEGI eq. 1-4)."""

from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn
from torchcrf import CRF

from model_runtime.found import Found
from model_runtime.layers.segments import on
from model_runtime.layers.sequences import Sequences
from model_runtime.terms import longest
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.training.unknown import likeliest


class Tagger(nn.Module):
    """s(X, y) = Σ A[y_i, y_(i+1)] + Σ P[i, y_i]. Tag 0 is O; label c has B 2c + 1 and I 2c + 2."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.emit = nn.Linear(width, 1 + 2 * classes)
        self.crf = CRF(1 + 2 * classes, batch_first=True)

    def forward(self, values: Tensor) -> Tensor:
        """[passages, longest, width] -> P, as [passages, longest, tags]."""
        emissions: Tensor = self.emit(values)
        return emissions

    @torch.no_grad()
    def find(self, emissions: Tensor, passages: Sequences) -> Found:
        """The best path's mentions. Each is as likely as the least likely of its own tags."""
        # Decoding reads one number at a time, and each would be a wait for the GPU.
        crf, emissions = deepcopy(self.crf).cpu(), emissions.cpu()
        paths = crf.decode(emissions, on(emissions, passages.mask))
        tags = np.array([tag for path in paths for tag in path], dtype=np.int64)
        own = passages.flat(emissions).double().softmax(-1).numpy()[np.arange(len(tags)), tags]
        label = (tags - 1) // 2
        opens = (tags % 2 == 1) | (np.diff(label, prepend=-1) != 0)
        opens[passages.start] = True
        first = np.flatnonzero(opens)
        sure = np.minimum.reduceat(own, first).clip(1e-6, 1 - 1e-6)
        rows = [first, np.append(first[1:], len(tags)) - 1, label[first], np.log(sure / (1 - sure))]
        return Found.of(np.column_stack(rows)[label[first] >= 0].tolist())

    def loss(self, emissions: Tensor, passages: Sequences, batch: LabelledBatch) -> Tensor:
        """-log p(y | X). Of nested mentions, tags can hold only the longest."""
        tags = np.zeros(len(batch.spans), dtype=np.int64)
        for first, last, label in longest(batch.true):
            tags[first : last + 1] = 2 * label + 2
            tags[first] -= 1
        padded, mask = (
            passages.pad(on(emissions, tags[:, None]))[..., 0],
            on(emissions, passages.mask),
        )
        loss: Tensor = -self.crf(emissions, padded, mask)
        if batch.complete.all():
            return loss
        # Any tag is right for an unknown word. That leaves log Z less the log Z of the right paths.
        unknown = ~batch.complete[batch.word_document]
        marked = unknown & (tags > 0)
        for (first, last, _), _ in batch.labels():
            unknown[first : last + 1] = False
        likelihood = -passages.flat(emissions.detach()).log_softmax(-1)[:, 0]
        wrong = np.arange(emissions.shape[-1]) != tags[:, None]
        wrong[likeliest(likelihood, unknown, marked)] = False
        right = emissions.masked_fill(passages.pad(on(emissions, wrong)), -1e4)
        within: Tensor = self.crf(right, padded, mask)
        return loss + within
