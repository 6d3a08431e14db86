"""The facts as RDF. Each is a triple, and an rdf:Statement with its confidence and sources."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, TextIO
from urllib.parse import quote

from rdflib import OWL, PROV, RDF, RDFS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from graph_schema.plain.names import digest
from graph_schema.plain.ontology import Ontology

Row = Mapping[str, Any]
Triple = tuple[Node, Node, Node]

KG = Namespace("urn:kegi:")
SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".jsonld": "json-ld"}
_CHUNK = 20_000  # triples in memory at a time
_IRI = "!#$%&'()*+,/:;=?@[]~"


def _minted(kind: str, *names: str) -> URIRef:
    return KG[f"{kind}/" + "/".join(quote(name, safe="") for name in names)]


def _fact(head: str, relation: str, tail: str) -> URIRef:
    return _minted("fact", digest(json.dumps([head, relation, tail])))


def _own(iri: str) -> URIRef:
    """An ontology's IRI, with what no syntax can write escaped."""
    return URIRef("".join(c if c > "~" else quote(c, safe=_IRI) for c in iri))


class Triples:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._classes = {c.name: _own(c.iri) for c in ontology.classes if c.iri}
        self._types = {t.name: _own(t.iri) for t in ontology.types if t.iri}
        self._described: set[str] = set()

    def all(
        self, facts: Iterable[Row], kinds: Iterable[Row], statements: Iterable[Row]
    ) -> Iterator[Triple]:
        return chain(self._schema(), self._facts(facts), self._kinds(kinds), self._said(statements))

    def _class(self, name: str) -> URIRef:
        return self._classes.get(name) or _minted("class", name)

    def _type(self, name: str) -> URIRef:
        return self._types.get(name) or _minted("type", name)

    def _schema(self) -> Iterator[Triple]:
        for c in self._ontology.classes:
            yield self._class(c.name), RDF.type, OWL.Class
            yield self._class(c.name), RDFS.label, Literal(c.name)
            yield from ((self._class(c.name), RDFS.subClassOf, self._class(p)) for p in c.parents)
        for t in self._ontology.types:
            yield self._type(t.name), RDF.type, OWL.ObjectProperty
            yield self._type(t.name), RDFS.label, Literal(t.name)

    def _entity(self, row: Row) -> URIRef:
        return _own(row["iri"]) if row["iri"] else _minted("entity", row["key"])

    def _describe(self, *entities: Row) -> Iterator[Triple]:
        for row in entities:
            if row["key"] not in self._described:
                self._described.add(row["key"])
                yield self._entity(row), RDF.type, self._class(row["class"])
                yield self._entity(row), RDFS.label, Literal(row["name"])

    def _facts(self, rows: Iterable[Row]) -> Iterator[Triple]:
        for row in rows:
            yield from self._describe(row["head"], row["tail"])
            triple = self._entity(row["head"]), self._type(row["type"]), self._entity(row["tail"])
            fact = _fact(row["head"]["key"], row["type"], row["tail"]["key"])
            yield triple
            yield fact, RDF.type, RDF.Statement
            for place, node in zip((RDF.subject, RDF.predicate, RDF.object), triple, strict=True):
                yield fact, place, node
            for name in ("confidence", "support", "inferred", "known"):
                yield fact, KG[name], Literal(row[name])

    def _kinds(self, rows: Iterable[Row]) -> Iterator[Triple]:
        for row in rows:
            yield from self._describe(row["entity"], row["kind"])
            yield self._entity(row["entity"]), KG.kindOf, self._entity(row["kind"])

    def _said(self, rows: Iterable[Row]) -> Iterator[Triple]:
        for row in rows:
            fact = _fact(row["head"], row["type"], row["tail"])
            document = _minted("document", row["source"], row["document"])
            said = _minted("statement", digest(json.dumps(list(row.values()))))
            yield fact, PROV.wasDerivedFrom, document
            yield fact, PROV.qualifiedDerivation, said
            yield said, PROV.entity, document
            yield document, KG.id, Literal(row["document"])
            yield document, KG.source, Literal(row["source"])
            for name in ("evidence", "confidence", "model", "reviewed"):
                yield said, KG[name], Literal(row[name])


def write_rdf(triples: Iterator[Triple], syntax: str, file: TextIO) -> None:
    """A piece at a time. Turtle and N-Triples join as they are, and JSON-LD as one list."""
    separator = "[\n"
    while piece := list(islice(triples, _CHUNK)):
        graph = Graph()
        graph.bind("kg", KG)
        for triple in piece:
            graph.add(triple)
        text = graph.serialize(format=syntax)
        if syntax == "json-ld":
            text, separator = separator + text.strip()[1:-1].strip("\n"), ",\n"
        file.write(text)
    if syntax == "json-ld":
        file.write("[]\n" if separator == "[\n" else "\n]\n")
