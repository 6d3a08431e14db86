"""Work for when no document waits to be read: vectors for `kg.search`, and then warming up."""

import logging
from collections.abc import Iterator
from threading import Event, Thread

from graph_schema.plain.errors import KgError
from graph_schema.store.database import Database
from graph_schema.store.flows import Ask
from kg_server.runtime.models import Models
from kg_server.runtime.warming import warming
from model_runtime.meaning import Meaning

log = logging.getLogger(__name__)


class IdleWork:
    def __init__(self, database: Database, models: Models, meaning: Meaning, ask: Ask) -> None:
        self._database = database
        self._models = models
        self._meaning = meaning
        self._ask = ask
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="idle", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(10)

    def _run(self) -> None:
        busy = False
        warm: Iterator[bool] = warming(self._database, self._ask)
        while not self._stopping.wait(0 if busy else 1):
            try:
                busy = bool(self._models.active) and (self._index() or next(warm))
            except Exception as error:
                busy, warm = False, warming(self._database, self._ask)
                log.warning("Idle work paused: %s", error, exc_info=not isinstance(error, KgError))

    def _index(self) -> bool:
        rows = self._database.read("entities/unindexed")
        if not rows or self._meaning.problem:
            return False
        vectors = self._meaning([row["name"] for row in rows]).tolist()
        self._database.write("entities/index", keys=[row["key"] for row in rows], vectors=vectors)
        return True
