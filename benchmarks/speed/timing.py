"""Ways of doing one job, timed in turn."""

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import TypeVar

import psutil

T = TypeVar("T")
Ways = Mapping[str, Callable[[T], object]]

ROUNDS = 3  # after one that warms up


def quiet() -> None:
    """Wait for what the last step left running, such as a runtime's idle work."""
    deadline = time.monotonic() + 60
    while psutil.cpu_percent(0.3) > 25 and time.monotonic() < deadline:
        pass


def rounds(items: Sequence[T], each: int) -> list[Sequence[T]]:
    """A share for each round, so that no way meets a text twice."""
    each = min(each, len(items) // (1 + ROUNDS))
    return [items[n * each : (n + 1) * each] for n in range(1 + ROUNDS)]


def interleaved(
    ways: Ways[T], inputs: Sequence[T], between: Callable[[], None] = quiet
) -> dict[str, float]:
    """Each way's median seconds, less the first input's. A way that gives a float timed itself."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for given in inputs:
        for name, way in ways.items():
            between()
            start = time.perf_counter()
            own = way(given)
            seconds[name].append(own if isinstance(own, float) else time.perf_counter() - start)
    return {name: median(taken[1:]) for name, taken in seconds.items()}


def rates(title: str, ways: Ways[Sequence[T]], shares: Sequence[Sequence[T]]) -> dict[str, float]:
    """Print and give each way's items a second."""
    found = {name: len(shares[0]) / taken for name, taken in interleaved(ways, shares).items()}
    cells = ", ".join(f"{name} {rate:,.{1 if rate < 100 else 0}f}" for name, rate in found.items())
    print(f"{title}, {len(shares[0]):,} at a time, a second: {cells}", flush=True)
    return found
