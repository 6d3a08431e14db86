"""Ranges of words as padded rows, for the layers that read in order."""

from itertools import pairwise

import numpy as np
from torch import Tensor
from torch.nn.functional import pad

from graph_schema.plain.grouping import fill
from model_runtime.batch import Batch
from model_runtime.features import Ints
from model_runtime.layers.segments import on, rows

PASSAGE = 96  # words


class Sequences:
    def __init__(self, start: Ints, stop: Ints) -> None:
        self.start, self.lengths = start, stop - start
        self.steps: Ints = np.arange(self.lengths.max(initial=1))
        self.mask: np.typing.NDArray[np.bool_] = self.steps < self.lengths[:, None]
        self.words: Ints = start[:, None] + self.steps

    @classmethod
    def passages(cls, batch: Batch) -> "Sequences":
        """Each word once, with as many whole sentences of a document together as fit."""
        sentences = np.flatnonzero(np.diff(batch.word_sentence, prepend=-1, append=-1))
        bounds = [0]
        for since, until in pairwise(sentences.searchsorted(batch.first_word).tolist()):
            pieces = (
                range(start, min(start + PASSAGE, stop))
                for first, stop in pairwise(sentences[since : until + 1].tolist())
                for start in range(first, stop, PASSAGE)
            )
            bounds += (group[-1].stop for group in fill(pieces, len, PASSAGE))
        return cls(np.array(bounds[:-1], dtype=np.int64), np.array(bounds[1:], dtype=np.int64))

    def pad(self, values: Tensor) -> Tensor:
        """[words, d] -> [sequences, longest, d], with zeros after each one's end."""
        index = np.where(self.mask, self.words, len(values)).ravel()
        return rows(pad(values, (0, 0, 0, 1)), index).view(*self.mask.shape, values.shape[1])

    def flat(self, padded: Tensor) -> Tensor:
        """[sequences, longest, d] -> the rows without the padding."""
        return rows(padded.flatten(0, 1), np.flatnonzero(self.mask))

    def cleared(self, padded: Tensor) -> Tensor:
        return padded * on(padded, self.mask[..., None])

    def turned(self, padded: Tensor) -> Tensor:
        """Each sequence backwards, with its padding still last."""
        step = np.where(self.mask, self.lengths[:, None] - 1 - self.steps, self.steps)
        index = np.arange(len(step))[:, None] * len(self.steps) + step
        return rows(padded.flatten(0, 1), index.ravel()).view_as(padded)
