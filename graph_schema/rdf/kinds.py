"""What each IRI is (class, relation type or thing) and its name, over all the files together."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from rdflib import OWL, RDF, RDFS, SKOS, XSD, Graph, Literal
from rdflib.term import Node

from graph_schema.plain.ontology import Thing
from graph_schema.rdf.expressions import fillers, inclusions, leaves, own, reach
from graph_schema.rdf.naming import assign_names, best_label

ENDS = (RDFS.domain, RDFS.range)
_OBJECT_PROPERTIES = (
    OWL.ObjectProperty,
    OWL.TransitiveProperty,
    OWL.SymmetricProperty,
    OWL.AsymmetricProperty,
    OWL.InverseFunctionalProperty,
)
_VALUES = re.compile(
    rf"{XSD}.*|{RDFS}Literal|{RDF}(langString|PlainLiteral|XMLLiteral|HTML|JSON)"
    rf"|{OWL}(real|rational)|https?://schema\.org/"
    r"(DataType|Text|URL|Number|Integer|Float|Boolean|Date|DateTime|Time)"
)


class Kinds:
    def __init__(self, graph: Graph, notes: list[str]) -> None:
        self.graph = graph
        self.concepts = self._typed(SKOS.Concept)
        self.parents: dict[Node, set[Node]] = defaultdict(set)
        for below, above in inclusions(graph):
            self.parents[below] |= own([above])
        self.ancestors = cache(lambda iri: reach([iri], lambda c: self.parents.get(c, ())))
        types, self.value_properties = self._properties()
        classes = self._classes(types)
        others = self._typed(OWL.Ontology, OWL.AnnotationProperty, SKOS.ConceptScheme)
        others |= classes | types | self.value_properties
        self.individuals = {
            iri: own(leaves(graph, graph.objects(iri, RDF.type), OWL.intersectionOf))
            for iri in own(graph.subjects(RDF.type)) - others
            if not self.is_value(iri)
        }
        # A file of things may use classes and relation types that an earlier file declared.
        classes.update(*self.individuals.values())
        classed = {iri for iri, kinds in self.individuals.items() if kinds}
        used = own(p for iri in classed for p, o in graph.predicate_objects(iri) if o in classed)
        self.types = assign_names(graph, types | (used - others), "relation type", notes)
        self.classes = assign_names(graph, classes, "class", notes)
        self.things = {iri: self._thing(iri) for iri in sorted(classed, key=str)}
        self.missing_imports = self._missing_imports()

    def is_value(self, node: Node) -> bool:
        """Whether the node is a datatype, such as a number or a date."""
        return bool(_VALUES.fullmatch(str(node))) or (node, RDF.type, RDFS.Datatype) in self.graph

    def class_names(self, nodes: Iterable[Node]) -> tuple[str, ...]:
        return tuple(sorted({self.classes[node] for node in nodes if node in self.classes}))

    def unplaced(self) -> set[Node]:
        """The classes whose place in the hierarchy is only given by an import that is missing."""
        homes = tuple(str(iri) for iri in self._typed(OWL.Ontology))
        return {
            iri
            for iri in (self.classes if self.missing_imports else ())
            if not (self.parents.get(iri) or str(iri).startswith(homes) or self._named(iri))
        }

    def _named(self, iri: Node) -> bool:
        return (iri, RDFS.label, None) in self.graph or (iri, SKOS.prefLabel, None) in self.graph

    def _typed(self, *kinds: Node) -> set[Node]:
        return own(s for kind in kinds for s in self.graph.subjects(RDF.type, kind))

    def _linked(self, *predicates: Node) -> set[Node]:
        return own(n for p in predicates for pair in self.graph.subject_objects(p) for n in pair)

    def _missing_imports(self) -> set[Node]:
        found = self._typed(OWL.Ontology) | own(self.graph.objects(None, OWL.versionIRI))
        stems = {str(iri).rstrip("#/") for iri in found}
        wanted = own(self.graph.objects(None, OWL.imports))
        return {iri for iri in wanted if str(iri).rstrip("#/") not in stems}

    def _properties(self) -> tuple[set[Node], set[Node]]:
        """Those that link things, and those that hold values."""
        graph = self.graph
        declared = self._typed(*_OBJECT_PROPERTIES) | self._linked(OWL.inverseOf)
        plain = self._typed(RDF.Property, OWL.FunctionalProperty, OWL.DatatypeProperty)
        plain |= self._linked(RDFS.subPropertyOf) | own(graph.objects(None, OWL.onProperty))
        plain |= own(s for end in ENDS for s in graph.subjects(end))

        def family(roots: Iterable[Node]) -> set[Node]:
            return reach(roots, lambda p: set(graph.subjects(RDFS.subPropertyOf, p)) - declared)

        def with_parents(found: set[Node]) -> set[Node]:
            return reach(found, lambda p: graph.objects(p, RDFS.subPropertyOf)) - declared

        annotations = self._typed(OWL.AnnotationProperty) | {RDFS.label, RDFS.comment}
        plain -= family(annotations) | with_parents(annotations)
        values = family(p for p in plain - declared if self._holds_values(p)) & plain
        return declared | (plain - values), values

    def _holds_values(self, iri: Node) -> bool:
        """RDFS does not mark the properties that hold values: their range or their use does."""
        graph = self.graph
        ends = leaves(graph, graph.objects(iri, RDFS.range), OWL.unionOf)
        if not ends:
            ends.update(graph.objects(None, iri))
            for restriction in graph.subjects(OWL.onProperty, iri):
                ends |= fillers(graph, restriction)
                ends.update(graph.objects(restriction, OWL.onDataRange | OWL.hasValue))
        values = [isinstance(end, Literal) or self.is_value(end) for end in ends]
        return (iri, RDF.type, OWL.DatatypeProperty) in graph or (any(values) and all(values))

    def _classes(self, types: set[Node]) -> set[Node]:
        graph = self.graph
        found = self._typed(OWL.Class, OWL.DeprecatedClass, RDFS.Class) | self.concepts
        found.update(self.parents, *self.parents.values())
        for iri in types:
            ends = (node for end in ENDS for node in graph.objects(iri, end))
            found |= leaves(graph, ends, OWL.unionOf, OWL.intersectionOf)
            found.update(*(fillers(graph, r) for r in graph.subjects(OWL.onProperty, iri)))
        found |= leaves(graph, graph.subjects(OWL.unionOf), OWL.unionOf, OWL.intersectionOf)
        return {iri for iri in own(found) if not self.is_value(iri)}

    def _thing(self, iri: Node) -> Thing:
        """An entity has one class: the deepest of those given."""
        first, *others = kinds = sorted(self.individuals[iri], key=self.classes.__getitem__)
        deepest = max(kinds, key=lambda kind: len(self.ancestors(kind))) if others else first
        return Thing(best_label(self.graph, iri), self.classes[deepest], str(iri))
