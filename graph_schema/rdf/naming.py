"""The names and labels of an RDF graph's resources."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote

from rdflib import RDFS, SKOS, Graph, Literal
from rdflib.term import Node

from graph_schema.plain.errors import counted, quoted
from graph_schema.plain.names import LONGEST_NAME

LABELS = (SKOS.prefLabel, RDFS.label, SKOS.altLabel)
_OPAQUE = re.compile(r"\d{5}|^[\W\d_]*$|^[PQ]\d+$|[0-9a-f_-]{32}")
_RANDOM_NAMES = "http://webprotege.stanford.edu/"


def local_name(iri: Node) -> str:
    return _tidy(unquote(re.split(r"[#/:]", str(iri).rstrip("#/:"))[-1]))


def labels(graph: Graph, iri: Node) -> list[tuple[str, str]]:
    """(text, language) for each label: names before synonyms, and English ones first."""
    ranked = sorted(
        (predicate == SKOS.altLabel, language[:2] not in ("", "en"), rank, language, text)
        for rank, predicate in enumerate(LABELS)
        for label in graph.objects(iri, predicate)
        if isinstance(label, Literal) and (text := _tidy(label))
        for language in [label.language or ""]
    )
    return list(dict.fromkeys((text, language) for *_, language, text in ranked))


def best_label(graph: Graph, iri: Node) -> str:
    """The first label that is short enough for a name, or else the local name."""
    usable = (text for text, _ in labels(graph, iri) if len(text) <= LONGEST_NAME)
    return next(usable, local_name(iri)[:LONGEST_NAME] or "unnamed")


def assign_names(
    graph: Graph, iris: Iterable[Node], kind: str, notes: list[str]
) -> dict[Node, str]:
    """Each IRI's local name, or its label where that is only a code. No two get one name."""
    # What the files describe has first claim on a name, before what they only refer to.
    ordered = sorted(iris, key=lambda iri: ((iri, None, None) not in graph, str(iri)))
    names = {iri: _wanted(graph, iri) for iri in ordered}
    taken, renamed = set(names.values()), []
    claims: Counter[str] = Counter()
    for iri, wanted in names.items():
        claims[wanted] += 1
        if claims[wanted] > 1:
            while (name := f"{wanted[: LONGEST_NAME - 10]}_{claims[wanted]}") in taken:
                claims[wanted] += 1
            names[iri] = name
            taken.add(name)
            renamed.append(f"{name} ({iri})")
    if renamed:
        notes.append(
            f"{counted(len(renamed), kind)} got a number, as another has the same name: "
            f"{quoted(renamed, 3)}."
        )
    return names


def _wanted(graph: Graph, iri: Node) -> str:
    name = local_name(iri)
    opaque = _OPAQUE.search(name) or str(iri).startswith(_RANDOM_NAMES)
    return best_label(graph, iri) if opaque else name[:LONGEST_NAME]


def _tidy(text: str) -> str:
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())
