"""Graphs as DGL heterographs. It needs the `dgl` extra."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import torch

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.reading import AFFIRMED, Reading
from kg_server.local.neo4j_server import open_database
from kg_server.local.workspace import Workspace

# Unless it is told, DGL writes its choice into the user's home folder.
os.environ.setdefault("DGLBACKEND", "pytorch")
import dgl

Kind = tuple[str, str, str]  # the types of an edge's start, of itself and of its end


@dataclass(frozen=True)
class Export:
    graph: dgl.DGLGraph
    names: Mapping[str, Sequence[str]]  # for each node type, by the node's number


def mention_graph(reading: Reading) -> Export:
    """KEGI's three kinds of edge, each in both directions."""
    mentions = reading.mentions
    numbers = range(len(mentions))
    edges = {
        ("document", "has_mention", "mention"): [(0, n) for n in numbers],
        ("mention", "in_document", "document"): [(n, 0) for n in numbers],
        ("mention", "same_entity", "mention"): _cliques(m.entity for m in mentions),
        ("mention", "same_sentence", "mention"): _cliques(m.sentence for m in mentions),
    }
    export = _export(
        edges, {"document": [reading.id], "mention": list(map(reading.name, mentions))}
    )
    for name in ("start", "end", "confidence"):
        export.graph.nodes["mention"].data[name] = torch.tensor(
            [getattr(m, name) for m in mentions]
        )
    return export


def entity_graph(reading: Reading) -> Export:
    """Entities by key. Edges join those that share a sentence, and give the affirmed statements."""
    keys = list(dict.fromkeys(mention.entity or "" for mention in reading.mentions))
    numbers = {key: number for number, key in enumerate(keys)}
    entity = [numbers[mention.entity or ""] for mention in reading.mentions]
    together = _cliques(mention.sentence for mention in reading.mentions)
    pairs = {"same_sentence": together}
    for s in reading.statements:
        if s.factuality == AFFIRMED:
            pairs.setdefault(s.type, []).append((s.head, s.tail))
    edges = {
        ("entity", kind, "entity"): sorted(
            {(entity[a], entity[b]) for a, b in joined if entity[a] != entity[b]}
        )
        for kind, joined in pairs.items()
    }
    return _export(edges, {"entity": keys})


def fact_graph(workspace: Workspace | None = None) -> Export:
    """A node type for each class. Each fact has its `confidence` and `support`."""
    with open_database(workspace or Workspace.current()) as database:
        facts = database.read("graph/facts")
    if not facts:
        raise NotReadyError("The graph has no facts; run `kg load FILE`.")
    numbers: dict[str, dict[str, int]] = defaultdict(dict)

    def number(class_name: str, key: str) -> int:
        return numbers[class_name].setdefault(key, len(numbers[class_name]))

    edges, values = defaultdict(list), defaultdict(list)
    for fact in facts:
        kind = fact["headClass"], fact["type"], fact["tailClass"]
        edges[kind].append((number(kind[0], fact["head"]), number(kind[2], fact["tail"])))
        values[kind].append(fact)
    export = _export(edges, {name: list(keys) for name, keys in numbers.items()})
    for kind, rows in values.items():
        data = export.graph.edges[kind].data
        data["confidence"] = torch.tensor([row["confidence"] for row in rows], dtype=torch.float32)
        data["support"] = torch.tensor([row["support"] for row in rows])
    return export


def _cliques(groups: Iterable[object]) -> list[tuple[int, int]]:
    members = defaultdict(list)
    for number, group in enumerate(groups):
        members[group].append(number)
    return [pair for group in members.values() for pair in permutations(group, 2)]


def _export(edges: Mapping[Kind, list[tuple[int, int]]], names: Mapping[str, list[str]]) -> Export:
    ends = {
        kind: tuple(torch.tensor(pairs, dtype=torch.int64).view(-1, 2).T.contiguous())
        for kind, pairs in edges.items()
    }
    return Export(dgl.heterograph(ends, {name: len(n) for name, n in names.items()}), names)
