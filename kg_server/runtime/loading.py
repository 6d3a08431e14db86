"""The streaming bulk load: store each batch, and follow it until the worker has read it."""

import time
from collections import deque
from collections.abc import Iterator

from graph_schema.plain.document import DEFAULT_SOURCE
from graph_schema.store.assets import refresh_assets
from graph_schema.store.database import Database
from graph_schema.store.documents import Origin, check_documents, store_documents
from kg_server.api import runtime_pb2 as pb
from kg_server.api.messages import document_of
from kg_server.api.methods import Present
from kg_server.runtime.models import Models
from kg_server.runtime.worker import Worker

MOST_AHEAD = 20_000  # documents that may wait to be read before the client is held back
FAILURES_SHOWN = 5


class Load:
    def __init__(self, database: Database, models: Models, worker: Worker) -> None:
        self._database = database
        self._models = models
        self._worker = worker
        self._totals = pb.LoadReply()
        self._unread: deque[list[str]] = deque()

    def run(self, requests: Iterator[pb.LoadRequest], present: Present) -> Iterator[pb.LoadReply]:
        totals = self._totals
        for request in requests:
            documents = [document_of(message) for message in request.documents]
            origin = Origin(request.source or DEFAULT_SOURCE, request.file or None, request.update)
            if request.check_only:
                check_documents(self._database, documents, origin)
                continue
            stored = store_documents(self._database, documents, origin)
            self._worker.wake()
            totals.new += stored.new
            totals.changed += stored.changed
            totals.unchanged += stored.unchanged
            totals.samples_removed += stored.samples_removed
            totals.pending += len(stored.pending)
            if stored.pending and self._models.active:
                self._unread.append(stored.pending)
            yield totals
            yield from self._follow(MOST_AHEAD, present)
        yield from self._follow(0, present)
        if totals.new + totals.changed + totals.unchanged:
            totals.unmatched_tags.extend(refresh_assets(self._database))
        yield totals

    def _follow(self, until: int, present: Present) -> Iterator[pb.LoadReply]:
        """Wait until at most `until` of this load's documents are unread."""
        totals = self._totals
        while self._unread and totals.pending > until and present():
            states = self._database.read("documents/states", keys=self._unread[0])[0]
            totals.pending -= len(self._unread[0]) - len(states["pending"])
            totals.failed += len(states["failures"])
            totals.failures.extend(states["failures"][: FAILURES_SHOWN - len(totals.failures)])
            self._unread[0] = states["pending"]
            yield totals
            if states["pending"]:
                time.sleep(0.02 + len(states["pending"]) / 5000)
            else:
                self._unread.popleft()
