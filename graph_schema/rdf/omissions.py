"""Counts of what an RDF graph says and an ontology has no place for."""

from collections import Counter

from rdflib import OWL, RDF, RDFS, SKOS, BNode, Literal
from rdflib.term import Node

from graph_schema.plain.errors import counted, quoted
from graph_schema.rdf.kinds import ENDS, Kinds
from graph_schema.rdf.naming import LABELS
from graph_schema.rdf.relations import ROLE

_READ = {RDF.type, RDFS.subClassOf, OWL.equivalentClass, RDFS.subPropertyOf, OWL.inverseOf}
_READ |= {OWL.imports, ROLE, *ENDS, *LABELS}
# A triple's predicate, or the kind that it gives its subject.
_REASONS: dict[Node, str] = {
    node: reason
    for reason, nodes in {
        "disjointness": (OWL.disjointWith, OWL.propertyDisjointWith, OWL.AllDisjointClasses),
        "property chain": (OWL.propertyChainAxiom,),
        "transitive or functional mark": (
            OWL.TransitiveProperty,
            OWL.FunctionalProperty,
            OWL.InverseFunctionalProperty,
        ),
        "sameAs or match": (OWL.sameAs, SKOS.exactMatch, SKOS.closeMatch, SKOS.broadMatch),
        "related concept": (SKOS.related,),
    }.items()
    for node in nodes
}


def omission_notes(kinds: Kinds, skipped: Counter[str]) -> list[str]:
    """One note on all that was left out, `skipped` included, and one on missing imports."""
    counts = skipped + _unread(kinds)
    notes = []
    if counts:
        ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        notes.append(f"Left out: {', '.join(f'{reason} ({n:,})' for reason, n in ordered)}.")
    if missing := sorted(map(str, kinds.missing_imports)):
        notes.append(
            f"{counted(len(missing), 'import')} not fetched: {quoted(missing, 5)}; "
            "load those files with this one if you need them."
        )
    return notes


def _unread(kinds: Kinds) -> Counter[str]:
    counts = Counter({"datatype property": len(kinds.value_properties)})
    for s, p, o in kinds.graph:
        if reason := _REASONS.get(o if p == RDF.type else p):
            counts[reason] += 1
        elif p == RDF.type and s not in kinds.things and s not in kinds.classes:
            unusable = o in kinds.classes or o in (OWL.NamedIndividual, OWL.Thing)
            counts["individual with no class or no IRI"] += unusable
        elif not (p in _READ or p in kinds.types or isinstance(s, BNode)):
            value = isinstance(o, Literal) and s in kinds.things and p != RDFS.comment
            counts["value of a thing" if value else "comment or other annotation"] += 1
    counts["individual with another's name and class"] = len(kinds.things) - len(
        {thing.key for thing in kinds.things.values()}
    )
    for iri, thing in kinds.things.items():
        if len(given := kinds.individuals[iri]) > 1:
            kept = next(kind for kind in given if kinds.classes[kind] == thing.class_name)
            counts["further class of an individual"] += len(given - kinds.ancestors(kept))
    return counts
