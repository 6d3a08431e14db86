"""The many ways to say one thing in RDF, rewritten as the one way that the reader knows."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from graph_schema.rdf.expressions import CONSTRUCTORS
from graph_schema.rdf.naming import local_name
from graph_schema.rdf.syntax import Triple

_BY_LOCAL_NAME = {
    "domainIncludes": RDFS.domain,
    "rangeIncludes": RDFS.range,
    "inverseOf": OWL.inverseOf,
}
_CATEGORIES = {"class": RDFS.Class, "type": RDFS.Class, "property": RDF.Property}
_LITERAL_FORM = URIRef("http://www.w3.org/2008/05/skos-xl#literalForm")
_LABEL = re.compile(
    r"(?:has)?(?:pref|preferred|(?P<other>alt|alternate|alternative|hidden|exact))?"
    r"(?:name|label|(?P<synonym>synonym|alias|abbreviation|acronym))s?"
    # Not any two letters: `nameId` and `labelOf` hold no labels.
    r"(?P<language>en|zh|cn|de|fr|es|pt|it|nl|ru|ja|ko|ar)?"
)


def standard_graph(triples: Sequence[Triple]) -> Graph:
    """One file's triples in plain OWL with SKOS labels. Its blank nodes are its own."""
    graph, scope = Graph(), BNode()
    forms = {s: o for s, p, o in triples if p == _LITERAL_FORM}
    typed = {s for s, p, _ in triples if p == RDF.type}
    for triple in (t for s, p, o in triples for t in _rewritten(s, p, forms.get(o, o), s in typed)):
        s, p, o = (BNode(f"{scope}{n}") if isinstance(n, BNode) else n for n in triple)
        graph.add((s, p, o))
    return graph


def _rewritten(s: Node, p: Node, o: Node, typed: bool) -> Iterator[Triple]:
    word, label, language = _meaning(p)
    if isinstance(o, Literal) and label:
        yield s, label, Literal(str(o), lang=o.language or language)
    elif isinstance(o, Literal) and word == "category" and not typed and str(o) in _CATEGORIES:
        # Flat term lists, such as cnSchema, say in words what each term is.
        yield s, RDF.type, _CATEGORIES[str(o)]
    elif p in (SKOS.broader, SKOS.narrower):
        yield (s, RDFS.subClassOf, o) if p == SKOS.broader else (o, RDFS.subClassOf, s)
        yield from ((concept, RDF.type, SKOS.Concept) for concept in (s, o))
    elif p == OWL.equivalentProperty:
        yield from ((s, RDFS.subPropertyOf, o), (o, RDFS.subPropertyOf, s))
    elif p == OWL.inverseOf and s == o:
        yield s, RDF.type, OWL.SymmetricProperty
    elif isinstance(s, URIRef) and (p in CONSTRUCTORS or p == OWL.disjointUnionOf):
        # A name is then always a leaf of a class expression.
        yield s, OWL.equivalentClass, BNode(s)
        yield BNode(s), OWL.unionOf if p == OWL.disjointUnionOf else p, o
    else:
        yield s, _BY_LOCAL_NAME.get(word, p), o


@lru_cache(maxsize=1024)
def _meaning(predicate: Node) -> tuple[str, Node | None, str | None]:
    """Its local name, the label property that it stands for, and the language in its name."""
    word = local_name(predicate)
    match = _LABEL.fullmatch(re.sub(r"[-_]", "", word).lower())
    if not match:
        return word, None, None
    synonym = match["other"] or match["synonym"]
    label = SKOS.altLabel if synonym else SKOS.prefLabel if "pref" in match[0] else RDFS.label
    return word, label, "zh" if match["language"] == "cn" else match["language"]
