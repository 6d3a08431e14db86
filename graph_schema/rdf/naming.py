"""The names and labels of an RDF graph's resources."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from rdflib import RDFS, SKOS, Graph, Literal, URIRef
from rdflib.term import Node

from graph_schema.plain.names import check_name

_LABELS = (SKOS.prefLabel, RDFS.label, SKOS.altLabel, SKOS.hiddenLabel)
_OPAQUE = re.compile(r"\d{5}|^[\W\d_]*$|^[0-9a-f-]{32,}$")


def local_name(iri: URIRef) -> str:
    return unquote(re.split(r"[#/:]", iri.rstrip("#/"))[-1])


def labels(graph: Graph, iri: Node) -> list[tuple[str, str]]:
    """(text, language) for each label, with the preferred English one first."""
    ranked = sorted(
        (rank, not (label.language or "en").startswith("en"), label.language or "", label.strip())
        for rank, predicate in enumerate(_LABELS)
        for label in graph.objects(iri, predicate)
        if isinstance(label, Literal) and label.strip()
    )
    return list(dict.fromkeys((" ".join(text.split()), language) for *_, language, text in ranked))


def assign_names(
    graph: Graph, iris: Iterable[URIRef], kind: str, notes: list[str]
) -> dict[URIRef, str]:
    """Each IRI's local name, or its label where that is only a number. No two get one name."""
    names: dict[URIRef, str] = {}
    taken: set[str] = set()
    for iri in sorted(iris):
        wanted = local_name(iri)
        if _OPAQUE.search(wanted):
            wanted = next((text for text, _ in labels(graph, iri)), wanted)
        name, number = wanted, 1
        while name in taken:
            number += 1
            name = f"{wanted}_{number}"
        if number > 1:
            notes.append(f'Another {kind} is named "{wanted}", so {iri} is "{name}".')
        names[iri] = check_name(name, kind)
        taken.add(name)
    return names
