"""Reading while the same runtime trains a model."""

import time

from benchmarks.public_data import maintie
from benchmarks.speed.interfaces import serving
from benchmarks.speed.timing import interleaved, quiet, rounds
from benchmarks.speed.workloads import ENGLISH, made_orders
from kg_server.client import Client


def _seconds(client: Client, texts: list[str]) -> tuple[float, float]:
    """For one text, and for 500."""
    ways = {"read": lambda share: list(client.extract(share))}
    one = interleaved(ways, [[text] for text in texts[:50]], lambda: None)["read"]
    return one, interleaved(ways, rounds(texts[50:], 500), lambda: None)["read"]


def main() -> None:
    texts = made_orders(4100)
    with serving(ENGLISH) as site, Client.local(site) as client:
        client.load_examples(maintie("train"))
        quiet()
        alone = _seconds(client, texts[:2050])
        job = client.train(encoder=ENGLISH.encoder)
        while not client.jobs()[-1].stage.startswith("Epoch") and client.status().job:
            time.sleep(1)
        beside = _seconds(client, texts[2050:])
        if client.cancel(job).state != "cancelled":
            raise RuntimeError("Training ended before the reading did.")
    for name, before, during in zip(("one order", "500 orders"), alone, beside, strict=True):
        print(f"{name}: {1000 * before:.0f} ms alone, {during / before:.1f} times that in training")
