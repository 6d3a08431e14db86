"""The one queue between all callers and the model."""

import heapq
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from threading import Condition, Event, Thread

from cachetools import LRUCache

from graph_schema.plain.errors import UnavailableError
from graph_schema.plain.reading import Reading
from model_runtime.features import Features
from model_runtime.hardware import CORES, READERS, use_cores
from model_runtime.model import Model

# A request's place in the queue moves back a second for this many tokens that it has ahead of it,
# so a short call overtakes a bulk load, and the load still moves.
_TOKENS_A_SECOND = 10_000
_REMEMBERED = 1_000_000  # characters of recent texts, as a plant's orders repeat themselves


@dataclass
class _Request:
    model: Model
    wanted: int
    results: dict[str, Reading | Exception] = field(default_factory=dict)
    done: Event = field(default_factory=Event)


class Batcher:
    def __init__(self) -> None:
        self._queue: list[tuple[float, int, _Request, Features]] = []
        self._order = count()
        self._changed = Condition()
        self._recent: tuple[Model | None, LRUCache[str, Reading]] = None, LRUCache(0)
        for _ in range(READERS):
            Thread(target=self._run, name="batcher", daemon=True).start()

    def read(
        self, model: Model, texts: Sequence[str], present: Callable[[], bool]
    ) -> list[Reading | Exception]:
        """Each text's reading, or what went wrong with that text alone.

        The work is dropped once `present` says that nobody waits for it.
        """
        with self._changed:
            if self._recent[0] is not model:
                self._recent = model, LRUCache(_REMEMBERED, lambda reading: len(reading.text) + 10)
            recent = self._recent[1]
            results: dict[str, Reading | Exception] = {t: recent[t] for t in texts if t in recent}
        new = [text for text in dict.fromkeys(texts) if text not in results]
        documents = sorted(model.featurise(new), key=lambda d: d.cost)
        request = _Request(model, len(documents))
        with self._changed:
            due = time.monotonic()
            for document in documents:
                due += document.cost / _TOKENS_A_SECOND
                heapq.heappush(self._queue, (due, next(self._order), request, document))
            self._changed.notify_all()
        while documents and not request.done.wait(0.25):
            if not present():
                request.done.set()
                raise UnavailableError("The reading was given up.")
        with self._changed:
            for text, result in request.results.items():
                if isinstance(result, Reading) and len(text) < _REMEMBERED / 100:
                    recent[text] = result
        results |= request.results
        return [results[text] for text in texts]

    def read_all(
        self, model: Model, texts: Sequence[str], present: Callable[[], bool]
    ) -> list[Reading]:
        """As `read`, but what went wrong with any text is raised."""
        readings = []
        for result in self.read(model, texts, present):
            if isinstance(result, Exception):
                raise result
            readings.append(result)
        return readings

    def _run(self) -> None:
        use_cores(CORES // READERS)
        while True:
            if batch := self._take():
                self._read(batch)

    def _take(self) -> list[tuple[_Request, Features]]:
        """The documents that are due first, up to the token budget, all for one model."""
        batch: list[tuple[_Request, Features]] = []
        tokens = 0
        with self._changed:
            self._changed.wait_for(lambda: self._queue)
            while self._queue:
                _, _, request, document = self._queue[0]
                full = tokens + document.cost > request.model.hardware.token_budget
                if batch and (full or request.model is not batch[0][0].model):
                    break
                heapq.heappop(self._queue)
                if not request.done.is_set():
                    batch.append((request, document))
                    tokens += document.cost
        return batch

    def _read(self, batch: list[tuple[_Request, Features]]) -> None:
        results: list[Reading | Exception] = []
        try:
            results += batch[0][0].model.read_batch([document for _, document in batch])
        except Exception as error:
            if len(batch) > 1:
                # Halving finds the one bad document.
                self._read(batch[: len(batch) // 2])
                self._read(batch[len(batch) // 2 :])
                return
            results.append(error)
        for (request, document), result in zip(batch, results, strict=True):
            request.results[document.text] = result
            if len(request.results) == request.wanted:
                request.done.set()
