"""Gives new entities their vectors for `kg.search`, whenever no document waits to be read."""

import logging
from threading import Event, Thread

from graph_schema.plain.errors import KgError
from graph_schema.store.database import Database
from kg_server.runtime.models import Models
from model_runtime.meaning import Meaning

log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, database: Database, models: Models, meaning: Meaning) -> None:
        self._database = database
        self._models = models
        self._meaning = meaning
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="indexer", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(10)

    def _run(self) -> None:
        busy = False
        while not self._stopping.wait(0 if busy else 1):
            try:
                busy = self._index()
            except Exception as error:
                busy = False
                log.warning("Indexing paused: %s", error, exc_info=not isinstance(error, KgError))

    def _index(self) -> bool:
        rows = self._database.read("entities/unindexed") if self._models.active else []
        if not rows:
            return False
        if self._meaning.problem:
            log.warning("Searching by meaning is off: %s", self._meaning.problem)
            self._stopping.set()
            return False
        vectors = self._meaning([row["name"] for row in rows]).tolist()
        self._database.write("entities/index", keys=[row["key"] for row in rows], vectors=vectors)
        return True
