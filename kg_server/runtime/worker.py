"""Reads whatever is pending: bulk loads, background ingest, and what a crash or new model left."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from threading import Event, Thread

from graph_schema.plain.errors import KgError, UnavailableError
from graph_schema.plain.grouping import first
from graph_schema.plain.reading import Reading
from graph_schema.plain.verdict import Verdict
from graph_schema.store.database import Database, Row
from graph_schema.store.documents import write_readings
from kg_server.runtime.batcher import Batcher
from kg_server.runtime.cluster import Cluster
from kg_server.runtime.models import Active, Models

log = logging.getLogger(__name__)

CHARACTERS = 100_000
# Documents read together, by the attempts that they have had. The groups shrink, so that one
# which kills the runtime is alone before it is blamed.
GROUPS = (1000, 30, 1, 1)


class Worker:
    def __init__(
        self, database: Database, models: Models, batcher: Batcher, cluster: Cluster
    ) -> None:
        self._cluster = cluster
        self._database = database
        self._models = models
        self._batcher = batcher
        self.problem = ""
        self._wake = Event()
        self._stopping = False
        self._writer = ThreadPoolExecutor(1, "writer")
        self._thread = Thread(target=self._run, name="worker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def stop(self) -> None:
        """Finish the documents in hand."""
        self._stopping = True
        self.wake()
        self._thread.join(30)

    def _run(self) -> None:
        while not self._stopping:
            self._wake.clear()
            try:
                self._drain()
                self.problem = ""
            except Exception as error:
                self.problem = f"Reading is paused: {error}"
                log.warning("%r", self.problem, exc_info=not isinstance(error, KgError))
            # `kg.ingest` with `{wait: false}` commits without telling the runtime.
            self._wake.wait(1)

    def _drain(self) -> None:
        """Read one group while the one before it is written."""
        writing: Future[None] | None = None
        rows = self._take([])
        while rows:
            active = self._models.require()
            texts = [row["text"] for row in rows]
            results = self._cluster.read(active.source, texts) or self._batcher.read(
                active.model, texts, lambda: True
            )
            if writing:
                writing.result()
            # After a crash, the next group's attempt must not be counted before this one's is over.
            suspect = rows[0]["attempts"] > 1
            ahead = [] if suspect else self._take([row["key"] for row in rows], fresh=True)
            writing = self._writer.submit(self._write, rows, results, active)
            if not ahead:
                writing.result()
            rows = ahead or self._take([])

    def _take(self, busy: list[str], fresh: bool = False) -> list[Row]:
        if self._stopping or self._models.active is None:
            return []
        waiting = self._database.read("documents/pending", busy=busy, most=GROUPS[0])
        attempts = min((row["attempts"] for row in waiting), default=None)
        if attempts is None or (fresh and attempts):
            return []
        self._models.follow_graph()
        peers = [row for row in waiting if row["attempts"] == attempts]
        most = CHARACTERS * min(10, 1 + self._cluster.workers // 4)
        group = first(peers, lambda row: row["length"], most)
        keys = [row["key"] for row in group[: GROUPS[min(attempts, len(GROUPS) - 1)]]]
        rows = self._database.write("documents/attempt", keys=keys)
        if attempts < len(GROUPS):
            return rows
        for row in rows:
            self._fail(
                row, f"Its reading was cut short {len(GROUPS)} times; see the runtime's log."
            )
        self.wake()
        return []

    def _write(
        self, rows: list[Row], results: Sequence[Reading | Exception], active: Active
    ) -> None:
        readings = []
        for row, result in zip(rows, results, strict=True):
            try:
                if isinstance(result, Exception):
                    raise result
                result = active.model.amend(result, map(Verdict.from_json, row["verdicts"]))
                readings.append(replace(result, id=row["key"], revision=row["revision"]))
            except Exception as error:
                log.exception("%r could not be read", row["key"])
                self._fail(row, f"The model could not read it ({error!r:.200}).")
        try:
            write_readings(self._database, readings, active.name, active.naming)
            self.problem = ""
        except UnavailableError:
            raise
        except KgError as error:
            # A group stays pending, and comes round again in smaller ones.
            if len(rows) == 1:
                self._fail(rows[0], f"Neo4j refused its reading ({error!s:.200}).")

    def _fail(self, row: Row, reason: str) -> None:
        self._database.write(
            "documents/fail", key=row["key"], attempts=row["attempts"], reason=reason
        )
