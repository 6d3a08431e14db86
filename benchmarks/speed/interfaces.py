"""Reading and loading through Python, gRPC, Cypher and the command."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path

from benchmarks.runs import Run
from benchmarks.scratch import Scratch, scratch
from benchmarks.speed.timing import Ways, interleaved, quiet, rates, rounds
from benchmarks.speed.workloads import Workload, workloads
from benchmarks.speed.writing import write, writer
from graph_schema.plain.document import Document
from graph_schema.plain.grouping import fill
from graph_schema.plain.names import digest
from kg_server.client import Client
from kg_server.model_archive import pack
from kg_server.runtime.models import RECORDED
from kg_server.runtime.worker import CHARACTERS, GROUPS
from model_runtime.model import Model

_INGEST = "CALL kg.ingest($rows, {source: 'cypher'})"
_SINGLES = 30


@contextmanager
def serving(run: Run) -> Iterator[Scratch]:
    with scratch() as workspace:
        pack(run.folder(0), dict.fromkeys(RECORDED), workspace.home / "model.zip")
        workspace.kg("model", "import", workspace.home / "model.zip")
        yield workspace


def _rows(texts: Sequence[str]) -> list[dict[str, str]]:
    return [{"id": digest(text), "text": text} for text in texts]


def as_file(workspace: Scratch, texts: Sequence[str]) -> Path:
    return workspace.file("texts.jsonl", _rows(texts))


def _unseen(
    way: Callable[[Sequence[str]], object], spaces: int
) -> Callable[[Sequence[str]], object]:
    """The runtime remembers its readings, so each way's texts end in other spaces."""
    return lambda texts: way([text + " " * spaces for text in texts])


def _bulk(load: Workload, model: Model, site: Scratch, client: Client, bare: Scratch) -> None:
    def ingest(texts: Sequence[str]) -> None:
        for group in fill(texts, lambda text: max(len(text), CHARACTERS // GROUPS[0]), CHARACTERS):
            site.cypher(_INGEST, rows=_rows(group))

    ways: Ways[Sequence[str]] = {
        "Python": model.read,
        "writing": partial(write, bare, model),
        "gRPC Extract": lambda texts: list(client.extract(texts)),
        "kg extract": lambda texts: site.kg("extract", "--json", "--file", as_file(site, texts)),
        "gRPC Load": lambda texts: client.load([Document(digest(t), t) for t in texts], "grpc"),
        "kg load": lambda texts: site.kg("load", as_file(site, texts)),
        "kg.ingest": ingest,
    }
    unseen = {name: _unseen(way, number) for number, (name, way) in enumerate(ways.items())}
    found = rates(load.name, unseen, rounds(load.texts, load.each))
    slower = min(found["Python"], found["writing"])
    print(
        f"  kg load has {found['kg load'] / slower:.2f} of the slower of Python and writing, and "
        f"kg.ingest {found['kg.ingest'] / found['kg load']:.2f} of kg load"
    )


def _single(load: Workload, model: Model, site: Scratch, client: Client) -> None:
    ways = {
        "Python": lambda text: model.read([text]),
        "gRPC": lambda text: list(client.extract([text + "\t"])),
        "kg.extract": lambda text: site.cypher("CALL kg.extract($text)", text=text + "\t\t"),
        "an empty query": lambda text: site.cypher("RETURN $text", text=text),
    }
    for texts in load.texts[:_SINGLES], load.texts[-_SINGLES:]:
        quiet()
        taken = interleaved(ways, texts, lambda: None)
    print("  one text:", ", ".join(f"{name} {1000 * s:.1f} ms" for name, s in taken.items()))


def _commands(site: Scratch) -> None:
    commands = ["--help"], ["status"], ["query", "RETURN 1"]
    ways = {c[0]: partial(lambda c, _: site.kg(*c), c) for c in commands}
    print(", ".join(f"kg {name} {s:.2f} s" for name, s in interleaved(ways, range(4)).items()))


def compare() -> None:
    for run, loads in groupby(workloads(), lambda load: load.run):
        model = run.model(0)
        with serving(run) as site, Client.local(site) as client, writer(model) as bare:
            for load in loads:
                _bulk(load, model, site, client, bare)
                _single(load, model, site, client)
            _commands(site)
