"""How like each word is to each class's name, which needs no example of the class (step 3)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from model_runtime.batch import Batch, covering
from model_runtime.layers.segments import group_mean, rows


def word_spellings(vocabulary: Tensor, batch: Batch) -> Tensor:
    """[words, width]: the mean of each word's rows in the encoder's vocabulary."""
    word, token, _ = covering(batch.word_tokens)
    return group_mean(rows(vocabulary, batch.token_ids[token]).float(), word, len(batch.spans))


class NameLikeness(nn.Module):
    """The cosine of a word and a name in the vocabulary's vectors, which training leaves alone."""

    centre: Tensor  # [width]
    names: Tensor  # [classes, width]

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("names", torch.zeros(classes, width))

    def read_names(self, vocabulary: Tensor, names: Batch) -> None:
        self.centre.copy_(vocabulary.mean(0))
        words = normalize(word_spellings(vocabulary, names) - self.centre)
        # A word that many names have, such as "object", tells them apart less.
        shared = (words @ words.T > 0.999).sum(1, keepdim=True)
        weighed = words * (1 + len(self.names) / shared).log()
        self.names.copy_(normalize(group_mean(weighed, names.word_document, len(self.names))))

    def forward(self, vocabulary: Tensor, batch: Batch) -> Tensor:
        """[words, classes]."""
        return normalize(word_spellings(vocabulary, batch) - self.centre) @ self.names.T
