"""Extraction against the bare encoder on the same tokens: `python -m benchmarks.speed`."""

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median

import click
import torch
from torch.nn.utils.rnn import pad_sequence

from benchmarks.accuracy import SMALL
from benchmarks.public_data import bc5cdr, biored, maintnorm
from benchmarks.runs import Run
from graph_schema.plain.grouping import fill
from model_runtime.hardware import Hardware
from model_runtime.model import Model

ROUNDS = 5


def interleaved(ways: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Each way's median seconds, after a round that warms them up."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(1 + ROUNDS):
        for name, way in ways.items():
            start = time.perf_counter()
            way()
            seconds[name].append(time.perf_counter() - start)
    return {name: median(taken[1:]) for name, taken in seconds.items()}


def bare_encoder(model: Model, texts: Sequence[str]) -> Callable[[], object]:
    """The transformer alone, on sorted and padded batches that are already on its device."""
    transformer, hardware = model.network.encoder.get_submodule("transformer"), model.hardware
    windows = [torch.tensor(w.ids) for d in model.featurise(texts) for w in d.windows]
    batches = [
        [
            pad_sequence(rows, batch_first=True).to(hardware.device)
            for rows in (group, [torch.ones_like(ids) for ids in group])
        ]
        for group in fill(sorted(windows, key=len), len, hardware.token_budget)
    ]

    @torch.inference_mode()
    def run() -> object:
        return [transformer(*batch).last_hidden_state[0, 0] for batch in batches][-1].cpu()

    return run


def compare(name: str, model: Model, texts: Sequence[str]) -> None:
    texts = list(dict.fromkeys(texts))
    tokens = sum(document.cost for document in model.featurise(texts))
    taken = interleaved({"bare": bare_encoder(model, texts), "read": lambda: model.read(texts)})
    bare, read = taken.values()
    print(
        f"| {name} | {len(texts):,} | {len(texts) / read:,.0f} | {tokens / read:,.0f} | "
        f"{tokens / bare:,.0f} | {read / bare:.2f} |",
        flush=True,
    )


@click.command()
@click.option("--encoder", default=SMALL, show_default=True)
def main(encoder: str) -> None:
    orders = Run("maintie", encoder=encoder, passes=10).model(0)
    abstracts = Run("bc5cdr", encoder=encoder, passes=4).model(0)
    print(f"{encoder}, {Hardware.detect()}")
    print("| Texts | Number | Texts a second | Tokens a second | Bare encoder | Times as long |")
    compare("work orders", orders, maintnorm())
    compare("abstracts", abstracts, [e.text for e in bc5cdr("test") + biored("test")])


if __name__ == "__main__":
    main()
