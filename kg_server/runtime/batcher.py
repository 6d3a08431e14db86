"""The one queue between all callers and the model."""

import heapq
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from threading import Condition, Event, Thread
from typing import TypeVar

from cachetools import LRUCache

from graph_schema.plain.errors import BusyError, UnavailableError
from graph_schema.plain.reading import Reading
from kg_server.runtime.meter import Meter
from model_runtime.features import Features
from model_runtime.hardware import CORES, READERS, use_cores
from model_runtime.model import Model

T = TypeVar("T")
R = TypeVar("R")

# A request's place in the queue moves back a second for this many tokens that it has ahead of it,
# so a short call overtakes a bulk load, and the load still moves.
_TOKENS_A_SECOND = 10_000
_REMEMBERED = 1_000_000  # characters of recent texts, as a plant's orders repeat themselves
# Characters that callers may have waiting. A short call is let in all the same.
MOST_WAITING, _SHORT = 8_000_000, 10_000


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
        self._admitted = 0
        self.meter = Meter()
        for _ in range(READERS):
            Thread(target=self._run, name="batcher", daemon=True).start()

    @property
    def waiting(self) -> int:
        return len(self._queue)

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
        featurised = list(zip(new, _each(model.featurise, new), strict=True))
        results |= {text: found for text, found in featurised if isinstance(found, Exception)}
        documents = [found for _, found in featurised if isinstance(found, Features)]
        documents.sort(key=lambda d: d.cost)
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
        self.meter.count(len(texts) - len(documents))
        results |= request.results
        return [results[text] for text in texts]

    def read_all(
        self, model: Model, texts: Sequence[str], present: Callable[[], bool]
    ) -> list[Reading]:
        """As `read`, but what went wrong with any text is raised, and overload is refused."""
        size, readings = sum(map(len, texts)), []
        with self._changed:
            if size > _SHORT and self._admitted + size > MOST_WAITING:
                raise BusyError("The model has too much text waiting; try again shortly.")
            self._admitted += size
        try:
            results = self.read(model, texts, present)
        finally:
            with self._changed:
                self._admitted -= size
        for result in results:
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
        results = _each(batch[0][0].model.read_batch, [document for _, document in batch])
        self.meter.count(len(batch))
        for (request, document), result in zip(batch, results, strict=True):
            request.results[document.text] = result
            if len(request.results) == request.wanted:
                request.done.set()


def _each(work: Callable[[list[T]], Sequence[R]], items: list[T]) -> list[R | Exception]:
    """The result of each item, or its own error. Halving finds the bad ones."""
    try:
        return [*work(items)]
    except Exception as error:
        if len(items) <= 1:
            return [error] * len(items)
    return _each(work, items[: len(items) // 2]) + _each(work, items[len(items) // 2 :])
