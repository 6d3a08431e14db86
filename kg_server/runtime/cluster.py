"""A Ray cluster that reads the pending documents in the runtime's place, while a client asks so."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from multiprocessing import get_context
from threading import Lock

import psutil

from graph_schema.plain.errors import KgError
from graph_schema.plain.reading import Reading
from kg_server.api import runtime_pb2 as pb
from kg_server.runtime import ray_driver

CONNECTING, READING = 45, 600  # seconds, at most


class Cluster:
    def __init__(self) -> None:
        self._taken = Lock()
        self._driver: Executor | None = None
        self._state = pb.ClusterReply()

    @property
    def workers(self) -> int:
        return self._state.workers if self._driver else 0

    def serve(self, requests: Iterator[pb.ClusterRequest]) -> Iterator[pb.ClusterReply]:
        with self._joined(next(requests, pb.ClusterRequest()).address):
            yield self._state
            for _ in requests:
                yield self._state

    def read(self, source: ray_driver.Source, texts: Sequence[str]) -> list[Reading] | None:
        """None if there is no cluster, or no longer one."""
        if not (driver := self._driver):
            return None
        distinct, state = list(dict.fromkeys(texts)), self._state
        try:
            found = driver.submit(ray_driver.read, source, distinct).result(READING)
        except Exception as error:
            if self._driver is driver:
                self._driver, state.problem = None, _reason(error)
            return None
        state.documents += len(texts)
        readings = dict(zip(distinct, found, strict=True))
        return [readings[text] for text in texts]

    @contextmanager
    def _joined(self, address: str) -> Iterator[None]:
        # Ray takes other words, such as "local", for an order to start a cluster.
        if not re.fullmatch(r"[\w.-]+:\d{1,5}", address):
            raise KgError(f'"{address:.60}" is no address of a Ray head; give it as HOST:PORT.')
        if not find_spec("ray"):
            raise KgError("Ray is not installed; run `pip install 'kegi[ray]'`, and restart kegi.")
        if not self._taken.acquire(timeout=5):
            raise KgError("Another command is using a Ray cluster; wait until it has ended.")
        try:
            with _process() as driver:
                try:
                    workers = driver.submit(ray_driver.connect, address).result(CONNECTING)
                except Exception as error:
                    raise KgError(
                        f"The Ray cluster at {address} cannot be used ({_reason(error)}); check "
                        "that it runs, and that this machine is one of its nodes."
                    ) from error
                self._state, self._driver = pb.ClusterReply(workers=workers), driver
                yield
        finally:
            self._driver = None
            self._taken.release()


@contextmanager
def _process() -> Iterator[Executor]:
    """One that is ended afterwards, whatever it is waiting for."""
    with ProcessPoolExecutor(1, get_context("spawn"), ray_driver.end_with_parent) as executor:
        process = psutil.Process(executor.submit(os.getpid).result())
        try:
            yield executor
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _reason(error: Exception) -> str:
    """Ray's messages are tracebacks, which end on the cause."""
    return (str(error).strip().splitlines() or ["it does not answer"])[-1][:200]
