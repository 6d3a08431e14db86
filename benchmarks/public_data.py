"""The public data sets as examples and ontologies. They are found through `KG_DATA`."""

import gzip
import json
import os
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


def maintie(part: str) -> list[Reading]:
    """MaintIE's `train`, `dev` or `test` part, with its five top classes."""
    examples = []
    for row in json.loads((DATA / "maintie" / f"gold_{part}.json").read_bytes()):
        starts = list(accumulate((len(token) + 1 for token in row["tokens"]), initial=0))
        mentions = tuple(
            Mention(starts[e["start"]], starts[e["end"]] - 1, e["type"].split("/")[0])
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


def bdci(part: str) -> list[Reading]:
    """BDCI's `train`, `dev`, `test` or `unlabelled` part."""
    plain = DATA / "bdci2022_fault" / f"{part}.json"
    packed = plain.with_suffix(".json.gz")
    content = plain.read_bytes() if plain.exists() else gzip.decompress(packed.read_bytes())
    examples = []
    for row in map(json.loads, content.splitlines()):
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
