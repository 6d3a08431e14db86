"""Examples from unlabelled documents, as the model in training reads them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from graph_schema.plain.reading import Reading
from model_runtime.decoding import Calibration, decode
from model_runtime.features import Featuriser
from model_runtime.model import Model

FEW_EXAMPLES = 500  # with more, unlabelled documents teach no more than the examples would
# With lower thresholds the model marks more in each round, and with higher ones less.
_USUAL = Calibration()
_EVEN = Calibration(
    replace(_USUAL.mentions, threshold=0.5), replace(_USUAL.statements, threshold=0.45)
)


class SelfTraining:
    def __init__(self, texts: Sequence[str], featurise: Featuriser) -> None:
        documents = featurise(texts)
        self.tokens = sum(document.cost for document in documents)
        self._documents = cycle(documents)

    def examples(self, teacher: Model, tokens: int) -> list[Reading]:
        """The teacher's readings of the next documents, which have about that many tokens."""
        documents = []
        while tokens > 0:
            documents.append(next(self._documents))
            tokens -= documents[-1].cost
        return [
            reading
            for found in teacher.candidates(documents)
            for reading in decode(found, teacher.knowledge, _EVEN)
        ]
