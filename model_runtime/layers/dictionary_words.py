"""Character vectors, enriched by the dictionary words that cover them (KEGI 3.2)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from model_runtime.batch import Batch, covering
from model_runtime.features import Features
from model_runtime.layers.segments import group_mean, rows
from model_runtime.terms import Lexicon, folded_words, longest
from model_runtime.word_vectors import WIDTH, word2vec


class DictionaryWords(nn.Module):
    """x_i = [c_i; the mean of w_term + place over the terms that cover i], with Word2Vec's w."""

    vectors: Tensor  # [lexicon entries, WIDTH]

    def __init__(self, entries: int) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.zeros(entries, WIDTH))
        self.place = nn.Embedding(4, WIDTH)

    def learn(self, lexicon: Lexicon, documents: Sequence[Features]) -> None:
        """From the texts, with each term as one word, and from each term beside its classes."""
        sentences: list[list[int | str]] = [
            [entry, *(f"class {term.class_name}" for term in terms)]
            for entry, terms in enumerate(lexicon.entries)
        ]
        for document in documents:
            words = folded_words(document.text, document.spans.tolist())
            sentences.append([f"word {word}" for word in words])
            for first, last, entry in reversed(longest(document.matches.tolist())):
                sentences[-1][first : last + 1] = [entry]
        self.vectors.copy_(word2vec(sentences, len(self.vectors)))

    def forward(self, characters: Tensor, batch: Batch) -> Tensor:
        """[words, width] -> [words, width + WIDTH]."""
        match, word, place = covering(batch.matches)
        terms = rows(self.vectors, batch.matches[match, 2]) + rows(self.place.weight, place)
        return torch.cat([characters, group_mean(terms, word, len(characters))], -1)
