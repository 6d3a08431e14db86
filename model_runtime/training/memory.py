"""Memory that one training step frees stays with the process for the next.

Each step copies every large weight. glibc would hand those pages back to the system and fault
them in again, which takes a quarter of a base-size encoder's time on one thread.
"""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # from malloc.h
_MB = 1 << 20


@contextmanager
def reusing_memory() -> Iterator[None]:
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_MMAP_THRESHOLD, 32 * _MB)
    libc.mallopt(_TRIM_THRESHOLD, 2000 * _MB)
    libc.mallopt(_TOP_PAD, 64 * _MB)  # a thread's heaps have this size, and are otherwise dropped
    try:
        yield
    finally:
        libc.mallopt(_TRIM_THRESHOLD, 64 * _MB)
        libc.mallopt(_TOP_PAD, _MB)
        libc.malloc_trim(0)
