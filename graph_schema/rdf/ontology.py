"""Triples to classes, relation types, terms, and known things and facts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rdflib import OWL, RDF, RDFS, SKOS, XSD, Graph, URIRef
from rdflib.term import Node

from graph_schema.plain.errors import KgError, counted, near_match, quoted
from graph_schema.plain.names import LONGEST_NAME
from graph_schema.plain.ontology import ROLES, Class, KnownFact, Ontology, RelationType, Term, Thing
from graph_schema.rdf.naming import assign_names, labels, local_name
from graph_schema.rdf.syntax import parse_rdf

ROLE = URIRef("urn:kegi:role")
_BUILT_IN = tuple(str(namespace) for namespace in (OWL, RDF, RDFS, SKOS, XSD))


def parse_ontology(files: Iterable[tuple[str, str]]) -> tuple[Ontology, list[str]]:
    """The ontology that (name, text) pairs hold together, and notes on what was left out."""
    graph, names = Graph(), []
    for name, text in files:
        parse_rdf(name, text, graph)
        names.append(name)
    reader = _Reader(graph)
    ontology = reader.ontology()
    if names and not ontology:
        raise KgError(
            f"{', '.join(names)} has no classes, concepts or object properties; "
            "declare each class as owl:Class, rdfs:Class or skos:Concept."
        )
    return ontology, reader.notes()


def parse_rdf_files(files: Sequence[tuple[str, str]]) -> tuple[list[Ontology], list[str]]:
    """A closed ontology for each (name, text) file, and notes on what was left out."""
    _, notes = parse_ontology(files)
    graphs, whole = [Graph() for _ in files], Graph()
    for (name, text), graph in zip(files, graphs, strict=True):
        parse_rdf(name, text, graph)
        whole += graph
    reader = _Reader(whole)
    return [reader.part(graph) for graph in graphs], notes


def _own(nodes: Iterable[Node | None]) -> set[URIRef]:
    """The named resources that are not part of RDF's own vocabularies."""
    return {n for n in nodes if isinstance(n, URIRef) and not str(n).startswith(_BUILT_IN)}


class _Reader:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._notes: list[str] = []
        self._skipped: Counter[str] = Counter()
        self._concepts = self._typed(SKOS.Concept)
        for link in (SKOS.broader, SKOS.narrower):
            self._concepts |= _own(n for pair in graph.subject_objects(link) for n in pair)
        self._types = assign_names(graph, self._properties(), "relation type", self._notes)
        self._classes = assign_names(graph, self._find_classes(), "class", self._notes)

    def ontology(self) -> Ontology:
        things = self._things()
        terms = {t for iri, name in self._classes.items() for t in self._class_terms(iri, name)}
        terms.update(
            Term(text, thing.class_name, language, thing.key, thing.name)
            for iri, thing in things.items()
            for text, language in labels(self._graph, iri) or [(thing.name, "")]
        )
        usable = sorted(term for term in terms if len(term.name) <= LONGEST_NAME)
        self._skipped["label too long for a term"] += len(terms) - len(usable)
        facts = {
            KnownFact(things[head].key, name, things[tail].key)
            for iri, name in self._types.items()
            for head, tail in self._graph.subject_objects(iri)
            if head in things and tail in things and things[head].key != things[tail].key
        }
        return Ontology(
            tuple(Class(n, str(iri), self._parents(iri)) for iri, n in self._classes.items()),
            tuple(self._relation_type(iri, name) for iri, name in self._types.items()),
            tuple({thing.key: thing for thing in things.values()}.values()),
            tuple(usable),
            tuple(sorted(facts)),
        )

    def part(self, graph: Graph) -> Ontology:
        """What one of the files says."""
        every, used = self.ontology(), {str(node) for triple in graph for node in triple}
        things = tuple(thing for thing in every.things if thing.iri in used)
        keys, kinds = {t.key for t in things}, {t.class_name for t in things}
        classes = tuple(
            replace(c, parents=self._parents_in(graph, URIRef(c.iri)))
            for c in every.classes
            if c.iri in used or c.name in kinds
        )
        names = {c.name for c in classes}
        whole, self._graph = self._graph, graph
        types = {n: self._relation_type(i, n) for i, n in self._types.items() if str(i) in used}
        self._graph = whole
        return Ontology(
            classes,
            tuple(types.values()),
            things,
            tuple(
                t for t in every.terms if (t.thing in keys if t.thing else t.class_name in names)
            ),
            tuple(f for f in every.facts if f.type in types and {f.head, f.tail} <= keys),
        )

    def notes(self) -> list[str]:
        missing = _own(self._graph.objects(None, OWL.imports)) - self._typed(OWL.Ontology)
        missing -= _own(self._graph.objects(None, OWL.versionIRI))
        self._skipped["restriction"] = len(set(self._graph.subjects(RDF.type, OWL.Restriction)))
        self._skipped["datatype property"] = len(self._typed(OWL.DatatypeProperty))
        skipped = [f"{reason} ({count:,})" for reason, count in self._skipped.items() if count]
        notes = [*self._notes, *([f"Left out: {', '.join(skipped)}."] if skipped else [])]
        if missing:
            notes.append(
                f"{counted(len(missing), 'import')} not fetched: {quoted(sorted(missing))}; "
                "load those files with this one if you need them."
            )
        return notes

    def _typed(self, *kinds: URIRef) -> set[URIRef]:
        return _own(s for kind in kinds for s in self._graph.subjects(RDF.type, kind))

    def _properties(self) -> set[URIRef]:
        graph = self._graph
        declared = self._typed(OWL.ObjectProperty, OWL.TransitiveProperty, OWL.SymmetricProperty)
        plain = self._typed(RDF.Property) | _own(graph.subjects(RDFS.domain))
        plain |= _own(graph.subjects(RDFS.range))
        plain -= self._typed(OWL.DatatypeProperty, OWL.AnnotationProperty)
        # RDFS does not mark the properties that hold values: their range does.
        literal = (RDFS.Literal, RDF.langString)
        return declared | {
            iri
            for iri in plain
            if not any(r in literal or str(r).startswith(str(XSD)) for r in graph[iri : RDFS.range])
        }

    def _find_classes(self) -> set[URIRef]:
        graph = self._graph
        found = self._typed(OWL.Class, RDFS.Class) | self._concepts
        found |= _own(n for pair in graph.subject_objects(RDFS.subClassOf) for n in pair)
        for iri in self._types:
            found |= self._declared(iri, RDFS.domain) | self._declared(iri, RDFS.range)
        described = self._typed(OWL.Ontology, SKOS.ConceptScheme) | found | set(self._types)
        # A file of things may use classes that an earlier file declared.
        return found | _own(
            kind for s, kind in graph.subject_objects(RDF.type) if _own([s]) - described
        )

    def _declared(self, iri: URIRef, side: URIRef) -> set[URIRef]:
        """A domain or range. Several are read as a union, which is what their authors mean."""
        found: set[Node] = set()
        todo = list(self._graph.objects(iri, side))
        while todo:
            if (node := todo.pop()) not in found:
                found.add(node)
                for members in self._graph.objects(node, OWL.unionOf):
                    todo += self._graph.items(members)
        return set() if found & {OWL.Thing, RDFS.Resource} else _own(found)

    def _names(self, iris: Iterable[Node]) -> tuple[str, ...]:
        return tuple(sorted({self._classes[iri] for iri in _own(iris) if iri in self._classes}))

    def _parents(self, iri: URIRef) -> tuple[str, ...]:
        return self._parents_in(self._graph, iri)

    def _parents_in(self, graph: Graph, iri: URIRef) -> tuple[str, ...]:
        above = {*graph.objects(iri, RDFS.subClassOf), *graph.objects(iri, SKOS.broader)}
        return self._names((above | set(graph.subjects(SKOS.narrower, iri))) - {iri})

    def _class_terms(self, iri: URIRef, name: str) -> list[Term]:
        """A concept's labels are synonyms. A class's labels only tell a mention's class."""
        found = labels(self._graph, iri)
        preferred = found[0][0] if found and iri in self._concepts else ""
        return [Term(text, name, language, preferred=preferred) for text, language in found]

    def _relation_type(self, iri: URIRef, name: str) -> RelationType:
        given = self._graph.value(iri, ROLE)
        role = local_name(given) if isinstance(given, URIRef) else str(given or "")
        if role and role not in ROLES:
            raise KgError(
                f'"{name}" has the role "{role}"{near_match(role, ROLES)}; '
                f"the roles are {quoted(ROLES)}."
            )
        domain, range_ = (self._names(self._declared(iri, s)) for s in (RDFS.domain, RDFS.range))
        return RelationType(name, str(iri), role or (name if name in ROLES else ""), domain, range_)

    def _things(self) -> dict[Node, Thing]:
        hierarchy = Ontology(
            tuple(Class(n, "", self._parents(i)) for i, n in self._classes.items())
        )
        things: dict[Node, Thing] = {}
        for iri in sorted(_own(self._graph.subjects(RDF.type)) - {*self._classes, *self._types}):
            kinds = self._names(self._graph.objects(iri, RDF.type))
            name = next((text for text, _ in labels(self._graph, iri)), local_name(iri))
            if kinds and 0 < len(name) <= LONGEST_NAME:
                narrowest = max(kinds, key=lambda kind: len(hierarchy.ancestors[kind]))
                things[iri] = Thing(name, narrowest, str(iri))
            elif kinds or (iri, RDF.type, OWL.NamedIndividual) in self._graph:
                self._skipped["individual with no class or no usable name"] += 1
        return things
