"""Reading on Ray. It has a process of its own, as Ray ends a driver that loses its head."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing import parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING, Any

from graph_schema.plain.entity import Ruling
from graph_schema.plain.errors import KgError
from graph_schema.plain.grouping import fill
from graph_schema.plain.reading import Reading
from kg_server.model_archive import FILES

if TYPE_CHECKING:
    from model_runtime.model import Model


@dataclass(frozen=True)
class Source:
    """What a model is made from."""

    folder: Path
    rulings: tuple[Ruling, ...]


def end_with_parent() -> None:
    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def connect(address: str) -> int:
    """Gives the number of workers."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address.startswith(("127.", "localhost:")):
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # or it listens on every interface
    import ray

    ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    return _workers()[0]


def read(source: Source, texts: Sequence[str]) -> list[Reading]:
    """Ray runs a share again on another node when its own dies."""
    import ray

    workers, gpus = _workers()
    shares = fill(texts, len, max(2000, sum(map(len, texts)) // workers + 1))
    # Without `max_calls`, a process ends after each task on a GPU, and its model with it.
    task = ray.remote(num_gpus=gpus, max_retries=5, max_calls=0)(_read_share)
    results = [task.remote((_shared(source),), share) for share in shares]
    while ray.wait(results, num_returns=len(results), timeout=2)[1]:
        _workers()
    return [reading for readings in ray.get(results) for reading in readings]


def _workers() -> tuple[int, int]:
    """How many there are, and the GPUs of each."""
    import ray

    resources = ray.cluster_resources()
    if not resources.get("CPU"):
        raise KgError("it has no node with a core")
    return int(resources.get("GPU") or resources["CPU"]), int("GPU" in resources)


@lru_cache(1)
def _shared(source: Source) -> Any:
    import ray

    return ray.put(({name: (source.folder / name).read_bytes() for name in FILES}, source.rulings))


def _read_share(shared: tuple[Any], texts: list[str]) -> list[Reading]:
    """In a tuple, Ray passes on the reference, and does not fetch the model for each task."""
    return _model(*shared).read(texts)


@lru_cache(1)
def _model(shared: Any) -> "Model":
    import ray

    from model_runtime.hardware import Hardware
    from model_runtime.model_folder import load_model

    files, rulings = ray.get(shared)
    with TemporaryDirectory() as folder:
        for name in FILES:
            Path(folder, name).write_bytes(files[name])
        return load_model(Path(folder), Hardware.detect()).with_rulings(rulings)
