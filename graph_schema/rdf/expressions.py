"""OWL's class expressions. Every walk ends, even on a file whose lists or nodes form a loop."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rdflib import OWL, RDF, RDFS, SH, SKOS, XSD, Graph, URIRef
from rdflib.term import Node

T = TypeVar("T")

FILLERS = (OWL.someValuesFrom, OWL.allValuesFrom, OWL.onClass)
_AT_MOST = (OWL.maxQualifiedCardinality, OWL.qualifiedCardinality)
CONSTRUCTORS = frozenset(
    (OWL.unionOf, OWL.intersectionOf, OWL.complementOf, OWL.oneOf, OWL.onProperty)
).union(FILLERS, _AT_MOST)
_BUILT_IN = (
    *(str(namespace) for namespace in (OWL, RDF, RDFS, SH, SKOS, XSD)),
    "http://www.w3.org/2003/11/swrl",
    "http://www.w3.org/2008/05/skos-xl#",
)


def own(nodes: Iterable[Node]) -> set[Node]:
    """The named resources that are not part of RDF's own vocabularies."""
    return {n for n in nodes if isinstance(n, URIRef) and not str(n).startswith(_BUILT_IN)}


def reach(starts: Iterable[T], step: Callable[[T], Iterable[T]]) -> set[T]:
    """The starts, and all that any number of steps lead to."""
    found = set(starts)
    todo = list(found)
    while todo:
        new = set(step(todo.pop())) - found
        found |= new
        todo += new
    return found


def members(graph: Graph, node: Node, *operators: Node) -> list[Node]:
    """What the node is a union or an intersection of."""
    heads = (head for operator in operators for head in graph.objects(node, operator))
    cells = reach(heads, lambda cell: graph.objects(cell, RDF.rest))
    return [member for cell in cells for member in graph.objects(cell, RDF.first)]


def leaves(graph: Graph, nodes: Iterable[Node], *operators: Node) -> set[Node]:
    """The operands, at any depth. A node that uses none of the operators is its own operand."""
    found = reach(nodes, lambda node: members(graph, node, *operators))
    return {n for n in found if not any((n, operator, None) in graph for operator in operators)}


def inclusions(graph: Graph) -> Iterator[tuple[Node, Node]]:
    """Each (narrower, broader) pair of classes or expressions that the axioms come apart into."""
    same = list(graph.subject_objects(OWL.equivalentClass))
    for below, above in (*graph.subject_objects(RDFS.subClassOf), *same, *(p[::-1] for p in same)):
        broader = leaves(graph, [above], OWL.intersectionOf)
        for narrower in leaves(graph, [below], OWL.unionOf):
            yield from ((narrower, node) for node in broader if node != narrower)


def fillers(graph: Graph, restriction: Node) -> set[Node]:
    """What a restriction links to. "At most 0" links to nothing."""
    if any(str(n) == "0" for limit in _AT_MOST for n in graph.objects(restriction, limit)):
        return set()
    given = (node for filler in FILLERS for node in graph.objects(restriction, filler))
    return leaves(graph, given, OWL.unionOf, OWL.intersectionOf)


def cover(graph: Graph, nodes: Iterable[Node]) -> set[Node]:
    """Named classes that hold every member of the nodes. Empty if only owl:Thing does."""

    def step(node: Node) -> list[Node]:
        if isinstance(node, URIRef):
            return [wider for rule in _rules(graph, node) for wider in _bounds(graph, rule, node)]
        return members(graph, node, OWL.unionOf) or _bounds(graph, node)

    named: set[Node] = {node for node in reach(nodes, step) if isinstance(node, URIRef)}
    return named if named == own(named) else set()


def _rules(graph: Graph, iri: Node) -> list[Node]:
    """The definitions that give a class more members than its subclasses have.

    If an agent is any person with a role, a person may be an agent without being listed as one.
    """
    defined = leaves(graph, graph.objects(iri, OWL.equivalentClass), OWL.unionOf)
    return [n for n in defined if not isinstance(n, URIRef) and (n, OWL.oneOf, None) not in graph]


def _bounds(graph: Graph, node: Node, defined: Node | None = None) -> list[Node]:
    """The operands of an intersection that bound it, or else the parents of what it defines."""
    operands = leaves(graph, [node], OWL.intersectionOf)
    unions = [n for n in operands - {node} if (n, OWL.unionOf, None) in graph]
    parents = own(graph.objects(defined, RDFS.subClassOf)) if defined else ()
    return [*own(operands), *unions] or [*parents] or [OWL.Thing]
