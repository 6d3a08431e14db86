"""The ontology: classes, relation types, terms, and known things and facts."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from functools import cached_property
from typing import Any, TypeVar

from graph_schema.plain import limits
from graph_schema.plain.names import digest, entity_key
from graph_schema.plain.reading import Reading

_INVERSES = {
    "partOf": "hasPart",
    "hasFault": "faultOf",
    "actsOn": "actedOnBy",
    "causes": "causedBy",
    "fixedBy": "fixes",
}
INVERSE_ROLE = _INVERSES | {inverse: role for role, inverse in _INVERSES.items()}
ROLES = tuple(INVERSE_ROLE)
_TERM_KEYS = ("name", "className", "language", "thing", "preferred")


@dataclass(frozen=True, slots=True)
class Class:
    """`links` are the (relation type, class) pairs that restrictions give its members."""

    name: str
    iri: str = ""
    parents: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class RelationType:
    """An empty domain or range allows every class. Several classes allow any of them."""

    name: str
    iri: str = ""
    role: str = ""
    domain: tuple[str, ...] = ()
    range: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    inverse: str = ""
    symmetric: bool = False


Named = TypeVar("Named", Class, RelationType)


@dataclass(frozen=True, slots=True)
class Thing:
    """An entity that the ontology knows by its preferred name."""

    name: str
    class_name: str
    iri: str = ""

    @property
    def key(self) -> str:
        return entity_key(self.class_name, self.name)


@dataclass(frozen=True, slots=True, order=True)
class Term:
    """A name for a class, or for the known thing whose key is `thing`.

    Mentions of terms with the same `preferred` name are one entity.
    """

    name: str
    class_name: str
    language: str = ""
    thing: str = ""
    preferred: str = ""


@dataclass(frozen=True, slots=True, order=True)
class KnownFact:
    """A fact between two known things, given by their keys."""

    head: str
    type: str
    tail: str


@dataclass(frozen=True)
class Ontology:
    classes: tuple[Class, ...] = ()
    types: tuple[RelationType, ...] = ()
    things: tuple[Thing, ...] = ()
    terms: tuple[Term, ...] = ()
    facts: tuple[KnownFact, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.classes or self.types)

    @cached_property
    def ancestors(self) -> Mapping[str, frozenset[str]]:
        """Each class with itself and all the classes above it."""
        parents = {c.name: c.parents for c in self.classes}
        closure = {}
        for name in parents:
            found, todo = {name}, [name]
            while todo:
                above = set(parents.get(todo.pop(), ())) - found
                found |= above
                todo += above
                limits.ANCESTORS.check(len(found) - 1, "The ontology")
            closure[name] = frozenset(found)
        return closure

    @cached_property
    def roles(self) -> Mapping[str, str]:
        """The role of each relation type that has one."""
        return {t.name: t.role for t in self.types if t.role}

    def check_size(self) -> None:
        limits.CLASSES.check(len(self.classes) + len(self.types), "The ontology")
        limits.TERMS.check(len(self.terms) + len(self.facts), "The ontology")
        _ = self.ancestors

    def admits(self, declared: tuple[str, ...], class_name: str) -> bool:
        """Whether a domain or range allows the class, with inheritance."""
        return not declared or not self.ancestors[class_name].isdisjoint(declared)

    def forbidden(self, example: Reading) -> int:
        """How many of the example's statements a declared domain or range rules out."""
        declared = {t.name: t for t in self.types}
        return sum(
            any(
                name in self.ancestors and not self.admits(allowed, name)
                for allowed, name in (
                    (declared[s.type].domain, example.mentions[s.head].class_name),
                    (declared[s.type].range, example.mentions[s.tail].class_name),
                )
            )
            for s in example.statements
            if s.type in declared and not s.rejected
        )

    def lacks(self, examples: Iterable[Reading]) -> "Ontology":
        """The classes and relation types that the examples use and this ontology does not have."""
        classes: set[str] = set()
        types: set[str] = set()
        for example in examples:
            classes.update(m.class_name for m in example.mentions)
            types.update(s.type for s in example.statements)
        return Ontology(
            tuple(Class(name) for name in sorted(classes) if name not in self.ancestors),
            tuple(
                RelationType(name, role=name if name in ROLES else "")
                for name in sorted(types - {t.name for t in self.types})
            ),
        )

    @classmethod
    def union(cls, parts: Sequence["Ontology"]) -> "Ontology":
        """What the parts say together. Names join them."""
        return cls(
            _joined(c for part in parts for c in part.classes),
            _joined(t for part in parts for t in part.types),
            tuple({thing.key: thing for part in parts for thing in part.things}.values()),
            tuple(sorted({term for part in parts for term in part.terms})),
            tuple(sorted({fact for part in parts for fact in part.facts})),
        )

    def fingerprint(self) -> str:
        """A hash of what TransR learns from, in any order. Terms and IRIs are not part of it."""
        return digest(
            json.dumps(
                [
                    sorted((c.name, sorted(c.parents), sorted(c.links)) for c in self.classes),
                    sorted((t.name, sorted(t.domain), sorted(t.range)) for t in self.types),
                    sorted(thing.key for thing in self.things),
                    sorted((f.head, f.type, f.tail) for f in self.facts),
                ]
            )
        )

    def to_json(self) -> dict[str, Any]:
        """Lists of objects, for model folders, the wire and the write query."""
        return {
            "classes": [asdict(c) for c in self.classes],
            "types": [asdict(t) for t in self.types],
            "things": [
                {"key": t.key, "name": t.name, "className": t.class_name, "iri": t.iri}
                for t in self.things
            ],
            "terms": [dict(zip(_TERM_KEYS, astuple(term), strict=True)) for term in self.terms],
            "facts": [asdict(fact) for fact in self.facts],
        }

    @classmethod
    def from_json(cls, rows: Mapping[str, Any]) -> "Ontology":
        def in_order(row: Mapping[str, Any]) -> dict[str, Any]:
            return {key: _sorted(value) for key, value in row.items()}

        return cls(
            tuple(Class(**in_order(row)) for row in rows["classes"]),
            tuple(RelationType(**in_order(row)) for row in rows["types"]),
            tuple(Thing(t["name"], t["className"], t["iri"]) for t in rows["things"]),
            tuple(sorted(Term(*(term[key] for key in _TERM_KEYS)) for term in rows["terms"])),
            tuple(KnownFact(**fact) for fact in rows["facts"]),
        )


@dataclass(frozen=True)
class Embedding:
    """TransR's vectors for one ontology. `projections` holds each type's matrix, row by row."""

    fingerprint: str
    classes: Mapping[str, list[float]]
    things: Mapping[str, list[float]]
    types: Mapping[str, list[float]]
    projections: Mapping[str, list[float]]


def _joined(items: Iterable[Named]) -> tuple[Named, ...]:
    by_name: dict[str, Named] = {}
    for item in items:
        earlier = astuple(by_name.get(item.name, item))
        by_name[item.name] = type(item)(*map(_both, astuple(item), earlier))
    return tuple(by_name[name] for name in sorted(by_name))


def _both(one: Any, other: Any) -> Any:
    return _sorted([*{*one, *other}]) if isinstance(one, tuple) else one or other


def _sorted(value: Any) -> Any:
    if not isinstance(value, list | tuple):
        return value
    return tuple(sorted(item if isinstance(item, str) else tuple(item) for item in value))
