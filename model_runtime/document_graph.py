"""The structure that the graph layers run over: mentions, entities, pairs and paths.

Everything here is linear in the number of mentions, through three caps.
"""

import numpy as np

from model_runtime.batch import Batch, ranges
from model_runtime.features import Ints
from model_runtime.mentions import Mentions

NEAR = 16  # a mention pairs with this many before it and after it,
FAR = 6  # and with the first mention of each of its document's most mentioned entities
PATHS = 6  # two-hop paths tried for each entity pair
STANDINGS = 4


class DocumentGraph:
    """The mention graphs and entity graphs of a batch.

    `allowed` is [classes, classes, types]. A pair that no type allows is left out (step 7), and so
    is one that is more than `farthest` words apart.
    """

    def __init__(
        self,
        batch: Batch,
        mentions: Mentions,
        allowed: np.typing.NDArray[np.bool_],
        farthest: int | None = None,
    ) -> None:
        self.mentions = mentions
        self.document: Ints = batch.word_document[mentions.first]
        self.sentence: Ints = batch.word_sentence[mentions.first]
        self._local_sentence: Ints = batch.local_sentence[mentions.first]
        numbers: dict[tuple[int, str], int] = {}
        self.entity: Ints = np.array(
            [
                numbers.setdefault((document, entity), len(numbers))
                for document, entity in zip(self.document.tolist(), mentions.entities, strict=True)
            ],
            dtype=np.int64,
        )
        # The first mention of each entity.
        self.leader: Ints = np.unique(self.entity, return_index=True)[1]

        head, tail = self._pairs(farthest)
        together = self.sentence[head] == self.sentence[tail]
        keep = allowed[mentions.label[head], mentions.label[tail]].any(-1)
        self.head: Ints = head[keep]
        self.tail: Ints = tail[keep]

        size = max(1, len(self.leader))
        codes = self.entity[head] * size + self.entity[tail]
        entity_pairs, self.entity_pair = np.unique(codes[keep], return_inverse=True)
        self.entity_head, self.entity_tail = np.divmod(entity_pairs, size)
        self.pair_document: Ints = self.document[self.leader[self.entity_head]]
        # Entities that share a sentence are joined, in both directions.
        edges = np.unique(codes[together & (self.entity[head] != self.entity[tail])])
        self.edge_from, self.edge_to = np.divmod(edges, size)
        self.edge_back: Ints = edges.searchsorted(self.edge_to * size + self.edge_from)
        # Each edge's entity pair, or one past the last if no type allows it.
        place = entity_pairs.searchsorted(edges)
        self.edge_pair: Ints = np.where(np.isin(edges, entity_pairs), place, len(entity_pairs))
        self.path_pair, self.path_first, self.path_second = self._paths(edges, size)

    def between(self) -> tuple[Ints, Ints]:
        """The start and stop of the words between each pair's mentions."""
        first, last, head, tail = self.mentions.first, self.mentions.last, self.head, self.tail
        return np.minimum(last[head], last[tail]) + 1, np.maximum(first[head], first[tail])

    def close(self, gap: int) -> Ints:
        """The pairs in one sentence, with at most that many words between."""
        start, stop = self.between()
        together = self.sentence[self.head] == self.sentence[self.tail]
        return np.flatnonzero(together & (stop - start <= gap))

    def standing(self) -> np.typing.NDArray[np.float32]:
        """[entities, STANDINGS]: how often and how early each is named, which a mean would lose."""
        counts, first = np.bincount(self.entity), self._local_sentence[self.leader]
        document = self.document[self.leader]
        most = np.zeros(document.max(initial=0) + 1)
        np.maximum.at(most, document, counts)
        measures = [np.log(counts), counts / most[document], first == 0, np.log1p(first)]
        return np.column_stack(measures).astype(np.float32)

    def _pairs(self, farthest: int | None) -> tuple[Ints, Ints]:
        index = np.arange(len(self.document))
        later = self.document.searchsorted(self.document, "right") - index - 1
        one, other = ranges(index + 1, np.minimum(later, NEAR))

        owner = self.document[self.leader]
        ranked = np.lexsort((-np.bincount(self.entity), owner))
        start = owner.searchsorted(self.document)
        stop = owner.searchsorted(self.document, "right")
        mention, rank = ranges(start, np.minimum(stop - start, FAR))
        hub = self.leader[ranked[rank]]
        far = np.abs(hub - mention) > NEAR

        one, other = np.concatenate([one, mention[far]]), np.concatenate([other, hub[far]])
        if farthest:
            within = np.abs(self.mentions.first[one] - self.mentions.first[other]) <= farthest
            one, other = one[within], other[within]
        size = max(1, len(index))
        head, tail = np.divmod(np.unique([one * size + other, other * size + one]), size)
        return head, tail

    def _paths(self, edges: Ints, size: int) -> tuple[Ints, Ints, Ints]:
        """Each path head -> middle -> tail, as (entity pair, first edge, second edge)."""
        degree = np.bincount(self.edge_from, minlength=size)
        head, tail = self.entity_head, self.entity_tail
        # The end with fewer neighbours loses the fewest paths to the cap.
        end = np.where(degree[head] <= degree[tail], head, tail)
        pair, edge = ranges(self.edge_from.searchsorted(end), np.minimum(degree[end], PATHS))
        middle = self.edge_to[edge]
        wanted = np.stack([head[pair] * size + middle, middle * size + tail[pair]])
        hops = np.minimum(edges.searchsorted(wanted), len(edges) - 1)
        exists = (edges[hops] == wanted).all(0)
        return pair[exists], hops[0, exists], hops[1, exists]
