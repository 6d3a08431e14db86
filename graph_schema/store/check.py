"""The invariant: each reading is whole and fits its text, and the facts sum the readings up."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from graph_schema.plain.grouping import fill
from graph_schema.store.database import Database, Row, Transaction
from graph_schema.store.facts_check import Facts
from graph_schema.store.ontology import write_ontology


class Kind(StrEnum):
    DAMAGED = "damaged document"
    STUCK = "stuck document"
    ORPHAN = "orphan"
    FACT = "wrong fact"


# Facts are mended after the documents, and leave orphans that a later round finds.
_REPAIRS = (
    ((Kind.DAMAGED, Kind.STUCK), "check/empty_documents"),
    ((Kind.FACT,), "check/replace_facts"),
    ((Kind.ORPHAN,), "check/remove_orphans"),
)
_ROUNDS = 6


@dataclass(frozen=True)
class Problem:
    kind: Kind
    name: str
    item: object  # what its repair takes


def check(database: Database) -> list[Problem]:
    with database.locked() as tx:
        return list(_problems(tx))


def repair(database: Database) -> list[Problem]:
    """Gives what it could not mend. A damaged document is left pending, to be read again."""
    database.transact(lambda tx: write_ontology(tx, []))  # brings back deleted known things
    with database.locked() as tx:
        for _ in range(_ROUNDS):
            problems = list(_problems(tx))
            for kinds, query in _REPAIRS:
                if items := [problem.item for problem in problems if problem.kind in kinds]:
                    for batch in fill(items, lambda _: 1, 1000):
                        database.write(query, items=batch)
                    break
            else:
                break
    return problems


def _problems(tx: Transaction) -> Iterator[Problem]:
    facts, active = Facts(), tx.row("models/active")["name"]
    for document in tx.stream("check/documents"):
        facts.count(document["statements"])
        key, state = document["key"], document["state"]
        name = key.partition(":")[2]
        if _is_damaged(document):
            yield Problem(Kind.DAMAGED, name, key)
        elif state not in ("pending", "failed") and (state, document["model"]) != ("done", active):
            yield Problem(Kind.STUCK, name, key)
    for name, replacement in facts.differences(tx):
        yield Problem(Kind.FACT, name, replacement)
    for row in tx.stream("check/orphans"):
        yield Problem(Kind.ORPHAN, row["name"], row["id"])


def _is_damaged(document: Row) -> bool:
    text, mentions = str(document["text"]), document["mentions"]
    if [len(mentions), len(document["statements"])] != (document["counts"] or [0, 0]):
        return True
    return any(text[start:end] != name or entities != 1 for start, end, name, entities in mentions)
