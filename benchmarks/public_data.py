"""The public data sets as examples and ontologies. They are found through `KG_DATA`."""

import gzip
import json
import os
import tarfile
from collections import Counter
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from rdflib import OWL, RDF, RDFS, Graph, Namespace

from graph_schema.plain.reading import Mention, Reading, Statement

DATA = Path(os.environ.get("KG_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))

# BDCI marks no classes: they follow from the relation that a span is an argument of.
BDCI_CLASSES = {
    "部件故障": ("部件单元", "故障状态"),
    "性能故障": ("性能表征", "故障状态"),
    "组成": ("部件单元", "部件单元"),
    "检测工具": ("检测工具", "性能表征"),
}


def maintie(part: str, depth: int = 1) -> list[Reading]:
    """MaintIE's `train`, `dev` or `test` part. Depth 1 has 5 classes, and depth 3 has 224."""
    examples = []
    for row in json.loads((DATA / "maintie" / f"gold_{part}.json").read_bytes()):
        starts = list(accumulate((len(token) + 1 for token in row["tokens"]), initial=0))
        mentions = tuple(
            Mention(starts[e["start"]], starts[e["end"]] - 1, e["type"].split("/")[:depth][-1])
            for e in row["entities"]
        )
        statements = tuple(
            Statement(r["head"], r["tail"], r["type"].split("/")[-1]) for r in row["relations"]
        )
        examples.append(Reading(" ".join(row["tokens"]), mentions, statements))
    return examples


def maintie_ontology() -> str:
    """MaintIE's scheme as Turtle: its class hierarchy and relation types, and no terms."""
    scheme = json.loads((DATA / "maintie" / "scheme.json").read_bytes())
    names, graph = Namespace("urn:maintie:"), Graph()

    def add(node: dict[str, Any]) -> None:
        graph.add((names[node["name"]], RDF.type, OWL.Class))
        for child in node["children"]:
            graph.add((names[child["name"]], RDFS.subClassOf, names[node["name"]]))
            add(child)

    for top in scheme["entity"]:
        add(top)
    for relation in scheme["relation"]:
        for leaf in relation["children"] or [relation]:
            graph.add((names[leaf["name"]], RDF.type, OWL.ObjectProperty))
    return graph.serialize()


def maintnorm() -> list[str]:
    """MaintNorm's work orders, unlabelled, in the normalised spelling that MaintIE's have."""
    with tarfile.open(DATA / "maintnorm" / "maintnorm.tar.gz") as archive:
        files = [file.read().decode() for m in archive if (file := archive.extractfile(m))]
    orders = (order.splitlines() for file in files for order in file.strip().split("\n\n"))
    return [" ".join(" ".join(line.partition("\t")[2] for line in o).split()) for o in orders]


def bdci(part: str) -> list[Reading]:
    """BDCI's `train`, `dev`, `test` or `unlabelled` part."""
    examples = []
    for row in map(json.loads, content(DATA / "bdci2022_fault" / f"{part}.json").splitlines()):
        numbers: dict[Mention, int] = {}
        statements: dict[Statement, None] = {}
        for triple in row.get("spo_list", []):
            head, tail = (
                numbers.setdefault(
                    Mention(triple[end]["pos"][0], triple[end]["pos"][1], name), len(numbers)
                )
                for end, name in zip("ht", BDCI_CLASSES[triple["relation"]], strict=True)
            )
            statements[Statement(head, tail, triple["relation"])] = None
        examples.append(Reading(row["text"], tuple(numbers), tuple(statements), id=row["ID"]))
    return examples


def bc5cdr(part: str) -> list[Reading]:
    name = {"train": "Training", "dev": "Development", "test": "Test"}[part]
    return _pubtator(DATA / "bc5cdr" / f"CDR_{name}Set.PubTator.txt", "|")


def biored(part: str) -> list[Reading]:
    """BioRED's relations have no direction, so each is a statement both ways."""
    return [
        replace(e, statements=(*e.statements, *map(_reversed, e.statements)))
        for e in _pubtator(DATA / "biored" / f"{part.title()}.PubTator", ",")
    ]


def _reversed(statement: Statement) -> Statement:
    return replace(statement, head=statement.tail, tail=statement.head)


def _pubtator(path: Path, separator: str) -> list[Reading]:
    """A mention that names several concepts is taken for the one with the fewest mentions."""
    examples = []
    for block in content(path).decode().replace("\r", "").strip().split("\n\n"):
        title, abstract, *lines = block.split("\n")
        rows = [line.split("\t") for line in lines]
        spans = [(row, row[5].strip().split(separator)) for row in rows if row[1].isdigit()]
        uses = Counter(concept for _, concepts in spans for concept in concepts)
        mentions: list[Mention] = []
        places: dict[str, int] = {}
        for row, concepts in spans:
            own = min(concepts, key=uses.__getitem__)
            places = dict.fromkeys(concepts, len(mentions)) | places | {own: len(mentions)}
            entity = None if own in ("-1", "-") else own
            mentions.append(Mention(int(row[1]), int(row[2]), row[4], entity))
        statements = tuple(
            Statement(places[row[2]], places[row[3]], row[1], entity_level=True)
            for row in rows
            if not row[1].isdigit()
        )
        number, _, text = title.split("|", 2)
        text += " " + abstract.split("|", 2)[2]
        examples.append(Reading(text, tuple(mentions), statements, id=number))
    return examples


def content(path: Path) -> bytes:
    packed = path.with_name(f"{path.name}.gz")
    return path.read_bytes() if path.exists() else gzip.decompress(packed.read_bytes())
