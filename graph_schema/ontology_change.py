"""What loading ontology files changes. The graph keeps each file's part, so edits can remove."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from graph_schema.plain.errors import counted, quoted
from graph_schema.plain.ontology import Ontology

Json = dict[str, Any]

STARTER = "the starter"
UNNAMED = ""  # what came with no file name, which only ever grows


def read_parts(stored: Iterable[tuple[str, str]]) -> dict[str, Ontology]:
    """The parts that `ontology/parts` gives as names and JSON."""
    return {name: Ontology.from_json(json.loads(content)) for name, content in stored}


def plan_change(stored: Mapping[str, Ontology], loaded: Iterable[tuple[str, Ontology]]) -> Json:
    """The parameter of `ontology/write`."""
    parts = dict(stored)
    before = Ontology.union([parts[name] for name in sorted(parts)])
    given = dict(loaded)
    for name, part in given.items():
        parts[name] = (
            Ontology.union([parts[name], part]) if name == UNNAMED and name in parts else part
        )
    after = Ontology.union([parts[name] for name in sorted(parts)])
    after.check_size()

    old, new = _rows(before), _rows(after)
    gone = {kind: [row for key, row in old[kind].items() if key not in new[kind]] for kind in old}
    notes = []
    if before and (added := [name for name in new["classes"] if name not in old["classes"]]):
        notes.append(f"New classes: {quoted(added)}.")
    if taken := [counted(len(gone[kind]), noun) for kind, noun in _NOUNS.items() if gone[kind]]:
        notes.append(f"Removed what the edited files no longer have: {', '.join(taken)}.")
    if gone["classes"] or gone["types"]:
        names = quoted(row["name"] for row in gone["classes"] + gone["types"])
        notes.append(f"Training will leave out the examples that use {names}.")
    if before and before != after:
        stale = "The TransR vectors are stale, and a" * (
            before.fingerprint() != after.fingerprint()
        )
        notes.append(
            f"{stale or 'A'} trained model and the documents that it read keep the old ontology "
            "until `kg train`."
        )
    whole = Ontology.union(list(given.values()))
    counts = {"classes": whole.classes, "relationTypes": whole.types, "terms": whole.terms}
    counts |= {"things": whole.things, "facts": whole.facts}
    return {
        "parts": [{"name": n, "content": json.dumps(parts[n].to_json())} for n in given],
        "kept": {kind: list(rows.values()) for kind, rows in new.items()},
        "gone": gone,
        "summary": {kind: len(items) for kind, items in counts.items()} | {"notes": notes},
    }


_NOUNS = {
    "classes": "class",
    "types": "relation type",
    "edges": "link",
    "terms": "term",
    "things": "known thing",
    "facts": "known fact",
}


def _rows(ontology: Ontology) -> dict[str, dict[Any, Json]]:
    """The nodes and edges of an ontology, by kind and key."""
    rows = ontology.to_json()
    edges = [(c.name, "SUBCLASS_OF", "", to) for c in ontology.classes for to in c.parents]
    edges += [(c.name, "RESTRICTS", *link) for c in ontology.classes for link in c.links]
    edges += [(t.name, "DOMAIN", "", to) for t in ontology.types for to in t.domain]
    edges += [(t.name, "RANGE", "", to) for t in ontology.types for to in t.range]
    for term in rows["terms"]:
        named = term["thing"] or term["className"]
        term["key"] = f"{len(named)}:{named}{term['language']}:{term['name']}"
    return {
        "classes": {
            row["name"]: {"name": row["name"], "iri": row["iri"]} for row in rows["classes"]
        },
        "types": {row["name"]: row for row in rows["types"]},
        "edges": {e: dict(zip(("from", "edge", "type", "to"), e, strict=True)) for e in edges},
        "terms": {row["key"]: row for row in rows["terms"]},
        "things": {row["key"]: row for row in rows["things"]},
        "facts": {tuple(row.values()): row for row in rows["facts"]},
    }
