"""A load whose client, runtime and Neo4j are killed at random moments, and started again."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kg_server.local.neo4j_server import open_database
from kg_server.local.workspace import Workspace

VICTIMS = ("client", "runtime", "neo4j")
_DONE = "MATCH (d:Document {kgState: 'done'}) RETURN count(d)"
_KEPT = "MATCH (d:Document) WHERE toInteger(d.id) < $acknowledged RETURN count(d)"


@dataclass(frozen=True)
class Kill:
    victim: str
    done: int  # documents that had been read
    acknowledged: int
    lost: int  # of those


def write_orders(path: Path, texts: Sequence[str]) -> Path:
    rows = ({"id": str(n), "text": text, "asset": f"A{n % 7}"} for n, text in enumerate(texts))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def load_with_kills(
    workspace: Workspace, up: Callable[[], object], file: Path, kills: int, seed: int
) -> Iterator[Kill]:
    """`file` is from `write_orders`. The load is whole when the last kill has been given."""
    rng, orders = random.Random(seed), len(file.read_bytes().splitlines())
    victims = [VICTIMS[n % len(VICTIMS)] for n in range(kills)]
    rng.shuffle(victims)
    told, acknowledged = file.with_suffix(".told"), 0

    def start() -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-m", "benchmarks.faults.loader", workspace.home, file]
        with told.open("wb") as output:
            return subprocess.Popen(
                list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL
            )

    def count(query: str) -> int:
        with open_database(workspace) as database, database.session() as session:
            return int(session.run(query, acknowledged=acknowledged).value()[0])

    client = start()
    try:
        for victim, moment in zip(victims, sorted(rng.random() for _ in victims), strict=True):
            while not told.read_bytes() or count(_DONE) < 0.7 * moment * orders:
                if client.poll() is not None:
                    raise RuntimeError("The load ended before its next kill.")
                time.sleep(0.2)
            time.sleep(rng.uniform(0, 0.5))
            done = count(_DONE)
            (client if victim == "client" else getattr(workspace, victim).find()).kill()
            client.wait()
            acknowledged = max(acknowledged, *map(int, told.read_bytes().split()))
            up()
            yield Kill(victim, done, acknowledged, acknowledged - count(_KEPT))
            client = start()
        if client.wait():
            raise RuntimeError("The last load failed.")
    finally:
        client.kill()
