"""MPreA: mentions by a tagger that rules correct, and relations by head and tail pointers."""

from dataclasses import dataclass

import numpy as np
import regex
import torch
from torch import Tensor, nn

from graph_schema.plain.parts import Part
from model_runtime.batch import Batch, covering
from model_runtime.dictionary import Dictionary
from model_runtime.document_graph import DocumentGraph
from model_runtime.features import Ints
from model_runtime.found import Found
from model_runtime.knowledge import Knowledge
from model_runtime.layers.attentive_lstm import AttentiveLstm
from model_runtime.layers.both_ways import BothWays
from model_runtime.layers.convolution import IteratedConvolution
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.segments import rows
from model_runtime.layers.sequences import Sequences
from model_runtime.layers.tail_pointers import TailPointers
from model_runtime.network import Related, Shape
from model_runtime.pointers import REACH, pointed, pointer_loss, within_reach
from model_runtime.recipes.tagging import Tagged, Tagging
from model_runtime.segmentation import is_chinese_text
from model_runtime.training.labelled_batch import LabelledBatch

TAGGING = 128  # the width of the tagger's layers
_ENGLISH = regex.compile(r"(?<![\p{Latin}\p{N}])[A-Za-z]{4,64}(?![\p{Latin}\p{N}])")


@dataclass(frozen=True)
class Encoded(Tagged):
    words: Tensor  # [words, hidden]
    heads: Tensor  # [words, start or end] logits


class Mprea(Tagging[Encoded]):
    recipe = "mprea"
    parts = frozenset((Part.TERMS, Part.DOMAINS, Part.RULES, Part.ATTENTION, Part.FUSION))
    reads_dictionary = True
    learns_pairs = False

    def __init__(self, encoder: Encoder, knowledge: Knowledge, shape: Shape) -> None:
        super().__init__(encoder, knowledge, shape, TAGGING)
        attention = knowledge.uses(Part.ATTENTION)
        hidden = shape.hidden if attention else encoder.width
        self._dictionary = Dictionary(shape.dictionary)
        self.dropout = nn.Dropout(0.1)
        self.narrow = nn.Linear(encoder.width, TAGGING)
        self.convolution = IteratedConvolution(TAGGING)
        self.gru = BothWays(nn.GRU, TAGGING, TAGGING)
        self.enhance = AttentiveLstm(encoder.width, hidden) if attention else None
        self.heads = nn.Linear(hidden, 2)
        self.tails = TailPointers(hidden, len(knowledge.types), knowledge.uses(Part.FUSION))

    @staticmethod
    def rewrite(text: str) -> str:
        """In a Chinese text, "Android" becomes "A7d", with spaces to keep the offsets."""

        def short(word: regex.Match[str]) -> str:
            return f"{word[0][0]}{len(word[0])}{word[0][-1]}".ljust(len(word[0]))

        return _ENGLISH.sub(short, text) if is_chinese_text(text) else text

    def encode(self, batch: Batch) -> Encoded:
        words, passages = self.dropout(self.encoder.words(batch)[0]), Sequences.passages(batch)
        states = self.gru(self.convolution(passages.pad(self.narrow(words)), passages), passages)
        words = self.enhance(words, passages) if self.enhance else words
        return Encoded(passages, self.tagger(states), words, self.heads(words))

    def find(self, state: Encoded, batch: Batch) -> Found:
        """A pointed span takes the class of a tagged mention that it overlaps, or is dropped."""
        tagged = super().find(state, batch)
        if self.knowledge.uses(Part.RULES):
            tagged = self._dictionary.correct(tagged, batch)
        labels = np.full(len(batch.spans), -1)
        mention, word, _ = covering(tagged.spans)
        labels[word] = tagged.spans[mention, 2]
        found = tagged.rows
        for first, last, logit in self._pointed(state, batch):
            if len(under := labels[first : last + 1][labels[first : last + 1] >= 0]):
                found.append((first, last, int(np.bincount(under).argmax()), logit))
        return Found.of(found)

    def loss(self, state: Encoded, batch: LabelledBatch) -> Tensor:
        """An entity-level label points from its own two mentions."""
        stated = [(a[:2], b[:2], kind) for a, b, kind, s in batch.statements() if not s.rejected]
        numbers = {span: index for index, span in enumerate(dict.fromkeys(a for a, _, _ in stated))}
        first, last = np.array(list(numbers), dtype=np.int64).reshape(-1, 2).T
        heads = np.zeros(state.heads.shape, dtype=bool)
        heads[first, 0] = heads[last, 1] = True
        head, word, logits = self._tails(state, first, last, batch)
        tails = np.zeros(logits.shape, dtype=bool)
        for one, other, kind in stated:
            for end, place in enumerate(other):
                tails[(head == numbers[one]) & (word == place), end, kind] = True
        complete = batch.complete[batch.word_document]
        return (
            super().loss(state, batch)
            + pointer_loss(state.heads, heads, complete)
            + pointer_loss(logits, tails, complete[word])
        )

    def relate(self, state: Encoded, graph: DocumentGraph) -> Related:
        """A statement is as likely as the least likely of its four pointers."""
        first, last, head, tail = graph.mentions.first, graph.mentions.last, graph.head, graph.tail
        near = (first[tail] >= first[head] - REACH) & (last[tail] <= last[head] + REACH)
        head, tail, vectors = head[near], tail[near], self.tails.heads(state.words, first, last)
        ends = [
            torch.minimum(
                self.tails(state.words, vectors, words[tail], head)[:, end],
                rows(state.heads, words[head])[:, end, None],
            )
            for end, words in enumerate((first, last))
        ]
        return self.among(torch.minimum(*ends), np.flatnonzero(near), graph)

    def _tails(
        self, state: Encoded, first: Ints, last: Ints, batch: Batch
    ) -> tuple[Ints, Ints, Tensor]:
        """The cells of these heads, as (head, word), and their logits."""
        head, word = within_reach(first, last, batch)
        vectors = self.tails.heads(state.words, first, last)
        return head, word, self.tails(state.words, vectors, word, head)

    def _pointed(self, state: Encoded, batch: Batch) -> list[tuple[int, int, float]]:
        """The heads and their tails, as (first word, last word, logit), the likeliest first."""
        widest = self.shape.widest
        spans = pointed(state.heads.cpu().numpy(), batch.word_document, widest)
        first, last = np.array([s[:2] for s in spans], dtype=np.int64).reshape(-1, 2).T
        head, word, logits = self._tails(state, first, last, batch)
        for of_type in logits.permute(2, 0, 1).cpu().numpy():
            spans += ((word[a], word[b], sure) for a, b, sure in pointed(of_type, head, widest))
        return sorted(spans, key=lambda span: -span[2])
