"""A load of 1,000,000 orders against one of 100,000, each into an empty graph.

A light model leaves more of the time to writing, which a large graph could slow.
"""

import time
from concurrent.futures import ThreadPoolExecutor, wait

from benchmarks.speed.interfaces import as_file, serving
from benchmarks.speed.workloads import LIGHT, made_orders

SIZES = 100_000, 1_000_000


def main() -> None:
    for count in SIZES:
        with serving(LIGHT) as site, ThreadPoolExecutor() as threads:
            runtime, file = site.runtime.find(), as_file(site, made_orders(count))
            assert runtime
            start, memory = time.perf_counter(), []
            load = threads.submit(site.kg, "load", file)
            while wait([load], 1).not_done:
                memory.append(runtime.memory_info().rss / 1e9)
            load.result()
            rate, size = count / (time.perf_counter() - start), len(memory) // 4 + 1
            peaks = (f"{max(memory[at : at + size]):.2f}" for at in range(0, len(memory), size))
            disk = sum(p.stat().st_size for p in site.home.rglob("databases/neo4j/**/*")) / 1e9
            print(
                f"{count:,} orders: {rate:,.0f} a second, {disk:.1f} GB stored; the runtime's peak "
                f"GB in each quarter: {', '.join(peaks)}",
                flush=True,
            )
