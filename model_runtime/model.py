"""A trained model: texts in, readings out."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import torch

from graph_schema.plain.entity import Ruling
from graph_schema.plain.grouping import fill
from graph_schema.plain.reading import Reading
from graph_schema.plain.verdict import Verdict
from model_runtime.batch import Batch
from model_runtime.candidates import Candidates, find_candidates
from model_runtime.decoding import Calibration, decode
from model_runtime.features import Features, Featuriser
from model_runtime.hardware import CORES, READERS, Hardware, use_cores
from model_runtime.identity.naming import Namer
from model_runtime.identity.resolving import resolve
from model_runtime.knowledge import Knowledge
from model_runtime.network import Network
from model_runtime.review.amending import amend
from model_runtime.scoring import Scores, score
from model_runtime.sections import joined, sections

_readers = ThreadPoolExecutor(READERS, "reader", use_cores, (CORES // READERS,))


@dataclass(frozen=True)
class Model:
    featurise: Featuriser
    network: Network[Any]
    calibration: Calibration
    namer: Namer | None = None  # one that knows users' rulings

    @property
    def knowledge(self) -> Knowledge:
        return self.network.knowledge

    @property
    def names(self) -> Namer:
        return self.namer or self.knowledge.namer

    def with_rulings(self, rulings: Sequence[Ruling]) -> "Model":
        knowledge = self.knowledge
        namer = Namer(knowledge.ontology, knowledge.kinds, rulings) if rulings else None
        return replace(self, namer=namer)

    @property
    def hardware(self) -> Hardware:
        return self.network.encoder.hardware

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """The reading of each text, in the same order."""
        distinct = sorted(dict.fromkeys(texts), key=len)
        shares = self._shares(distinct)
        each = _readers.map if len(shares) > 1 else map
        readings = {r.text: r for share in each(self._read, shares) for r in share}
        return [readings[text] for text in texts]

    def _shares(self, texts: list[str]) -> list[list[str]]:
        """As many for each reader and of one size, so that none is left to work alone."""
        size, least = sum(map(len, texts)), self.hardware.token_budget
        count = READERS * (1 + size // (READERS * 8 * least))
        return list(fill(texts, len, max(least, size // count + max(map(len, texts), default=0))))

    def _read(self, texts: list[str]) -> list[Reading]:
        return self.read_batch(self.featurise(texts))

    def amend(self, reading: Reading, verdicts: Iterable[Verdict]) -> Reading:
        return amend(reading, verdicts, self.names, self.knowledge.ontology.roles)

    def score(self, examples: Sequence[Reading]) -> Scores:
        return score(examples, self.read([example.text for example in examples]))

    def read_batch(self, documents: Sequence[Features]) -> list[Reading]:
        """The same for texts that the caller has featurised, in this thread."""
        parts: list[Features] = []
        for document in documents:
            texts = sections(document)
            parts += self.featurise(texts) if texts[1:] else [document]
        knowledge, namer = self.knowledge, self.names
        readings = {
            reading.text: reading
            for found in self.candidates(parts)
            for reading in decode(found, knowledge, self.calibration)
        }
        return [resolve(joined(d, readings), namer, knowledge.ontology.roles) for d in documents]

    def candidates(self, documents: Sequence[Features]) -> Iterator[Candidates]:
        """The documents' candidates, shortest first, in batches that fill the token budget."""
        ordered = sorted(documents, key=lambda d: d.cost)
        for group in fill(ordered, lambda d: d.cost, self.hardware.token_budget):
            yield from self._fitting(group)

    def _fitting(self, documents: Sequence[Features]) -> list[Candidates]:
        """One batch, or its halves if the GPU runs out of memory."""
        try:
            return [find_candidates(self.network, Batch(documents))]
        except torch.OutOfMemoryError:
            if len(documents) == 1:
                raise
        # Only here has the error let go of the failed batch's tensors.
        half = len(documents) // 2
        return self._fitting(documents[:half]) + self._fitting(documents[half:])
