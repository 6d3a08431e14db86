"""RDF files to classes, relation types, terms, and known things and facts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rdflib import OWL, RDF, RDFS, BNode, Graph
from rdflib.term import Node

from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.names import LONGEST_NAME
from graph_schema.plain.ontology import Class, KnownFact, Ontology, Term
from graph_schema.rdf.dialects import standard_graph
from graph_schema.rdf.expressions import fillers, inclusions
from graph_schema.rdf.kinds import Kinds
from graph_schema.rdf.naming import best_label, labels
from graph_schema.rdf.omissions import omission_notes
from graph_schema.rdf.relations import Relations
from graph_schema.rdf.syntax import parse_rdf

_Links = dict[Node, set[tuple[str, str]]]


def parse_rdf_files(files: Sequence[tuple[str, str]]) -> tuple[list[Ontology], list[str]]:
    """What each (name, text) file says, and notes on what was left out.

    The files together decide what an IRI is and what it is called. Each ontology is closed: it
    lists every class, relation type and thing that it refers to.
    """
    graphs = [standard_graph(parse_rdf(name, text)) for name, text in files]
    whole = graphs[0] if len(graphs) == 1 else Graph()
    for graph in graphs if len(graphs) > 1 else ():
        whole += graph
    notes: list[str] = []
    reader = _Reader(Kinds(whole, notes))
    parts = [reader.ontology(graph) for graph in graphs]
    if empty := [name for (name, _), part in zip(files, parts, strict=True) if not part]:
        lack = f"{quoted(empty, 3)} {'have' if empty[1:] else 'has'} no classes or relation types"
        if not any(parts):
            raise KgError(
                f"{lack}; declare each class as owl:Class, rdfs:Class or skos:Concept, "
                "or load the file that does along with it."
            )
        notes.append(f"{lack}.")
    return parts, notes + omission_notes(reader.kinds, reader.skipped)


class _Reader:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.skipped: Counter[str] = Counter()
        self._relations = Relations(kinds, self.skipped)
        self._class_iris = {name: iri for iri, name in kinds.classes.items()}
        self._type_iris = {name: iri for iri, name in kinds.types.items()}

    def ontology(self, graph: Graph) -> Ontology:
        """What one file says."""
        kinds = self.kinds
        used = sorted({node for triple in graph for node in triple}, key=str)
        parents, links = self._axioms(graph)
        facts = self._facts(graph, (iri for iri in used if iri in kinds.types), links)
        type_names = {kinds.types[iri] for iri in used if iri in kinds.types}
        type_names.update(kind for pairs in links.values() for kind, _ in pairs)
        types = [
            self._relations.relation_type(graph, self._type_iris[n]) for n in sorted(type_names)
        ]
        things = {t.key: t for iri in reversed(used) if (t := kinds.things.get(iri))}
        names = {*kinds.class_names(used), *(thing.class_name for thing in things.values())}
        names.update(name for kind in types for name in kind.domain + kind.range)
        terms = {term for iri in used for term in self._terms(graph, iri)}
        usable = sorted(term for term in terms if len(term.name) <= LONGEST_NAME)
        self.skipped["label too long for a term"] += len(terms) - len(usable)
        return Ontology(
            tuple(
                Class(name, str(iri), kinds.class_names(parents[iri]), tuple(sorted(links[iri])))
                for name in sorted(names)
                for iri in [self._class_iris[name]]
            ),
            tuple(types),
            tuple(things[key] for key in sorted(things)),
            tuple(usable),
            tuple(sorted(facts)),
        )

    def _axioms(self, graph: Graph) -> tuple[dict[Node, set[Node]], _Links]:
        """Each class's parents and links."""
        classes = self.kinds.classes
        parents: dict[Node, set[Node]] = defaultdict(set)
        links: _Links = defaultdict(set)
        unused = set(graph.subjects(OWL.onProperty))
        for below, above in inclusions(graph):
            if below not in classes:
                # The other half of a definition is read, so only a one-way rule is lost.
                rule = isinstance(below, BNode) and (below, RDFS.subClassOf, above) in graph
                self.skipped["rule with no named subclass"] += rule
            elif above in classes:
                parents[below].add(above)
            elif found := self._links(graph, above):
                links[below] |= found
                unused.discard(above)
            elif (above, OWL.complementOf, None) in graph:
                self.skipped["disjointness"] += 1
            elif (above, OWL.unionOf, None) in graph:
                defines = (below, OWL.equivalentClass, above) in graph
                self.skipped["choice of parents"] += not defines
        self.skipped["restriction that links no two classes"] += len(unused)
        # A concept that is given a class belongs under it.
        for iri, kind in graph.subject_objects(RDF.type):
            if iri in self.kinds.concepts and kind != iri:
                parents[iri].add(kind)
        return parents, links

    def _links(self, graph: Graph, restriction: Node) -> set[tuple[str, str]]:
        kinds = self.kinds
        return {
            (kinds.types[iri], name)
            for on in graph.objects(restriction, OWL.onProperty)
            for iri in self._relations.named(on)
            for name in kinds.class_names(fillers(graph, restriction))
        }

    def _facts(self, graph: Graph, types: Iterable[Node], links: _Links) -> set[KnownFact]:
        """The facts between things. One between classes is added to `links`."""
        things, classes, facts = self.kinds.things, self.kinds.classes, set()
        for iri in types:
            name = self.kinds.types[iri]
            for head, tail in graph.subject_objects(iri):
                if head in classes and tail in classes:
                    links[head].add((name, classes[tail]))
                elif head in things and tail in things and things[head].key != things[tail].key:
                    facts.add(KnownFact(things[head].key, name, things[tail].key))
                else:
                    self.skipped["fact that does not join two known things"] += 1
        return facts

    def _terms(self, graph: Graph, iri: Node) -> list[Term]:
        """A thing's or a concept's labels are synonyms. A class's only tell a mention's class."""
        kinds = self.kinds
        if thing := kinds.things.get(iri):
            found = labels(graph, iri)
            if (iri, RDF.type, None) in graph and all(
                text != thing.name for text, _ in labels(kinds.graph, iri)
            ):
                found.append((thing.name, ""))
            return [
                Term(t, thing.class_name, language, thing.key, thing.name) for t, language in found
            ]
        if iri not in kinds.classes:
            return []
        preferred = best_label(kinds.graph, iri) if iri in kinds.concepts else ""
        return [
            Term(t, kinds.classes[iri], language, "", preferred)
            for t, language in labels(graph, iri)
        ]
