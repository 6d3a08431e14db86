"""How fast work has lately been done."""

import time
from collections import deque
from threading import Lock

SECONDS = 60


class Meter:
    def __init__(self) -> None:
        self._lock = Lock()
        self._counts: deque[tuple[float, int]] = deque()

    def count(self, done: int) -> None:
        with self._lock:
            self._counts.append((now := time.monotonic(), done))
            while self._counts[0][0] < now - SECONDS:
                self._counts.popleft()

    @property
    def rate(self) -> float:
        self.count(0)
        with self._lock:
            return sum(done for _, done in self._counts) / SECONDS
