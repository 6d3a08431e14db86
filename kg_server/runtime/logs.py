"""The runtime's log, on standard error."""

import logging
from threading import Lock

from cachetools import TTLCache


def start_log() -> None:
    """A line that repeats, as some do while Neo4j is down, is written once a minute."""
    recent: TTLCache[str, logging.LogRecord] = TTLCache(100, 60)
    lock = Lock()

    def is_new(record: logging.LogRecord) -> bool:
        with lock:
            return recent.setdefault(record.getMessage(), record) is record

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger().handlers[0].addFilter(is_new)
    logging.getLogger("kg_server").setLevel(logging.INFO)
