"""Storing, reading and forgetting documents. Each change goes through `readings/write`."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph_schema.plain import limits
from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError, quoted
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import result_to_json
from graph_schema.store.database import Database, Row, Transaction


@dataclass(frozen=True)
class Origin:
    """Where documents come from. Only with `update` may they overwrite another file's texts."""

    source: str
    file: str | None = None
    update: bool = False

    def __post_init__(self) -> None:
        limits.ID.check(len(self.source), "A source's name")


@dataclass(frozen=True)
class Stored:
    new: int
    changed: int
    unchanged: int
    samples_removed: int
    pending: list[str]  # keys


def check_documents(database: Database, documents: Sequence[Document], origin: Origin) -> None:
    """Raise what `store_documents` would, and store nothing."""
    database.transact(lambda tx: _check(tx, documents, origin))


def store_documents(database: Database, documents: Sequence[Document], origin: Origin) -> Stored:
    rows = [{"id": d.id, "text": d.text, "columns": d.columns} for d in documents]

    def store(tx: Transaction) -> Stored:
        samples = tx.row("documents/samples", source=origin.source, storing=bool(rows))
        _check(tx, documents, origin)
        removed = _write(tx, samples["readings"])
        done = tx.row("documents/store", documents=rows, source=origin.source, file=origin.file)
        _write(tx, done["readings"])
        return Stored(done["new"], done["changed"], done["unchanged"], removed, done["pending"])

    return database.transact(store)


def write_readings(
    database: Database, readings: Sequence[Reading], model: str, naming: int = 0
) -> None:
    """Each reading's id is its document's key. One whose text is out of date is dropped."""
    rows = [result_to_json(reading) for reading in readings]
    database.transact(lambda tx: _write(tx, rows, model, naming))


def forget_documents(database: Database, ids: Sequence[str], source: str) -> tuple[int, list[str]]:
    """How many documents went, and the ids that named none."""

    def forget(tx: Transaction) -> tuple[int, list[str]]:
        found = tx.row("documents/forget", ids=list(ids), source=source)
        return _write(tx, found["readings"]), found["missing"]

    return database.transact(forget)


def requeue_outdated(database: Database, model: str) -> None:
    """Mark as pending the documents that another model read."""
    keys = [row["key"] for row in database.read("documents/outdated", model=model)]
    for start in range(0, len(keys), 10_000):
        database.write("documents/requeue", keys=keys[start : start + 10_000])


def _write(tx: Transaction, readings: list[Row], model: str | None = None, naming: int = 0) -> int:
    return (
        tx.row("readings/write", readings=readings, model=model, naming=naming)["written"]
        if readings
        else 0
    )


def _check(tx: Transaction, documents: Sequence[Document], origin: Origin) -> None:
    seen: set[str] = set()
    for document in documents:
        if document.id in seen:
            raise KgError(f'The id "{document.id}" comes twice; give each document its own id.')
        seen.add(document.id)
    if origin.update:
        return
    rows = [{"id": d.id, "text": d.text} for d in documents]
    found = tx.rows("documents/conflicts", documents=rows, source=origin.source, file=origin.file)
    if found:
        raise KgError(
            f"{quoted((row['id'] for row in found), 3)} came from "
            f"{found[0]['file'] or 'a query or a client'} with another text; add --update to "
            "replace those documents, or --source NAME to keep both."
        )
