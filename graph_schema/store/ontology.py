"""The ontology and its TransR vectors in the graph."""

from collections.abc import Sequence

from graph_schema.ontology_change import plan_change, read_parts
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.store.database import Database, Row, Transaction


def read_ontology(database: Database) -> Ontology:
    return Ontology.from_json(database.read("ontology/read")[0])


def write_ontology(
    tx: Transaction, parts: Sequence[tuple[str, Ontology]], replace: bool = False
) -> Row:
    """Store each named part in place of its last version. Gives counts, and notes to show."""
    tx.rows("ontology/clear", replace=replace)
    stored = read_parts((part["name"], part["text"]) for part in tx.row("ontology/parts")["stored"])
    return tx.row("ontology/write", change=plan_change(stored, parts))


def read_embedding(database: Database, ontology: Ontology) -> Embedding | None:
    """The stored vectors, unless they are missing or stale."""
    fingerprint = ontology.fingerprint()
    for row in database.read("ontology/read_embedding", fingerprint=fingerprint):
        if all(vector for pairs in row.values() for _, vector in pairs):
            return Embedding(fingerprint, **{part: dict(pairs) for part, pairs in row.items()})
    return None


def write_embedding(database: Database, embedding: Embedding) -> None:
    database.write("ontology/write_embedding", **vars(embedding))
