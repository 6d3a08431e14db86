"""Relation types, with what their inverses and parents imply for domain, range and role."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rdflib import OWL, RDF, RDFS, Graph, URIRef
from rdflib.term import Node

from graph_schema.plain.errors import KgError, near_match, quoted
from graph_schema.plain.ontology import INVERSE_ROLE, ROLES, RelationType
from graph_schema.rdf.expressions import cover, leaves
from graph_schema.rdf.kinds import ENDS, Kinds
from graph_schema.rdf.naming import local_name

T = TypeVar("T")
End = tuple[Node, int]  # A relation type, and 0 for its head or 1 for its tail.

ROLE = URIRef("urn:kegi:role")


class Relations:
    """An end's classes are the empty set if it is declared to allow every class."""

    def __init__(self, kinds: Kinds, skipped: Counter[str]) -> None:
        self._kinds, self._graph = kinds, kinds.graph
        self._declared: dict[End, set[Node]] = {}
        unplaced = kinds.unplaced()
        roles: dict[End, set[str]] = {}
        for iri, name in kinds.types.items():
            if role := self._role(iri, name):
                roles[iri, 0], roles[iri, 1] = {role}, {INVERSE_ROLE[role]}
            for side in (side for side, end in enumerate(ENDS) if (iri, end, None) in self._graph):
                classes = self._stated(self._graph, iri, side)
                # One class of a missing import may lie below another, and would be ruled out.
                if len(unplaced) > 1 and not classes.isdisjoint(unplaced):
                    classes = set()
                    skipped["domain or range that needs a missing import"] += 1
                elif not classes and (iri, ENDS[side], OWL.Thing) not in self._graph:
                    skipped["domain or range that named classes cannot express"] += 1
                self._declared[iri, side] = classes
        self._ends = self._mirrored(self._spread(self._mirrored(self._declared)))
        self._roles = self._spread(roles)
        skipped["role on which parents or inverses disagree"] += sum(
            len(found) > 1 for (_, side), found in self._roles.items() if side
        )

    def named(self, node: Node) -> list[Node]:
        """The relation types that a property expression, such as "the inverse of p", stands for."""
        if node in self._kinds.types:
            return [node]
        graph = self._graph
        return [r for p in graph.objects(node, OWL.inverseOf) for r in self._inverses(graph, p)]

    def _inverses(self, graph: Graph, node: Node) -> list[Node]:
        found = {*graph.objects(node, OWL.inverseOf), *graph.subjects(OWL.inverseOf, node)}
        return sorted((other for other in found if other in self._kinds.types), key=str)

    def relation_type(self, graph: Graph, iri: Node) -> RelationType:
        """The type as one file gives it. What a link implies goes with the file that has it."""
        names = self._kinds.types
        above = set(graph.objects(iri, RDFS.subPropertyOf)) - {iri}
        parents = tuple(sorted(names[parent] for parent in above if parent in names))
        inverse = next((names[other] for other in self._inverses(graph, iri)), "")
        symmetric = (iri, RDF.type, OWL.SymmetricProperty) in graph
        linked = bool(parents or inverse)
        domain, range_ = (self._end(graph, iri, side, linked, symmetric) for side in (0, 1))
        roles = self._roles.get((iri, 0), set())
        role = min(roles) if len(roles) == 1 and (linked or self._says_role(graph, iri)) else ""
        return RelationType(names[iri], str(iri), role, domain, range_, parents, inverse, symmetric)

    def _says_role(self, graph: Graph, iri: Node) -> bool:
        if (iri, ROLE, None) in self._graph:
            return (iri, ROLE, None) in graph
        return self._kinds.types[iri] in ROLES

    def _end(
        self, graph: Graph, iri: Node, side: int, linked: bool, symmetric: bool
    ) -> tuple[str, ...]:
        classes = self._ends.get((iri, side), set())
        implied = symmetric or (linked and (iri, side) not in self._declared)
        if classes and not implied:
            classes = self._stated(graph, iri, side)
        return self._kinds.class_names(classes)

    def _mirrored(self, ends: Mapping[End, set[Node]]) -> dict[End, set[Node]]:
        """Each end of a symmetric type allows what either end does."""
        found = dict(ends)
        for iri in self._graph.subjects(RDF.type, OWL.SymmetricProperty):
            if given := [ends[iri, side] for side in (0, 1) if (iri, side) in ends]:
                found[iri, 0] = found[iri, 1] = given[0] | given[-1] if all(given) else set()
        return found

    def _stated(self, graph: Graph, iri: Node, side: int) -> set[Node]:
        """Several domains or ranges are read as a union, which is what their authors mean."""
        given = leaves(graph, graph.objects(iri, ENDS[side]), OWL.unionOf)
        return cover(self._graph, (node for node in given if not self._kinds.is_value(node)))

    def _role(self, iri: Node, name: str) -> str:
        given = self._graph.objects(iri, ROLE)
        roles = sorted({local_name(r) if isinstance(r, URIRef) else str(r) for r in given})
        for role in roles:
            if role not in ROLES:
                raise KgError(
                    f'"{name}" has the role "{role}"{near_match(role, ROLES)}; '
                    f"the roles are {quoted(ROLES)}."
                )
        if len(roles) > 1:
            raise KgError(f'"{name}" has the roles {quoted(roles)}; keep one.')
        return roles[0] if roles else name if name in ROLES else ""

    def _spread(self, stated: Mapping[End, set[T]]) -> dict[End, set[T]]:
        """An end with no value takes that of its inverse, or else of its nearest parents."""
        found = dict(stated)

        def hand_on(steps: Iterable[tuple[End, End]]) -> list[End]:
            new: dict[End, set[T]] = defaultdict(set)
            for source, target in steps:
                if target not in found:
                    new[target] |= found[source]
            found.update(new)
            return list(new)

        graph, types, latest = self._graph, self._kinds.types, list(found)
        while latest:
            swapped = latest
            while swapped := hand_on(
                ((iri, side), (other, 1 - side))
                for iri, side in swapped
                for other in self._inverses(graph, iri)
            ):
                latest += swapped
            latest = hand_on(
                ((iri, side), (child, side))
                for iri, side in latest
                for child in graph.subjects(RDFS.subPropertyOf, iri)
                if child in types
            )
        return found
