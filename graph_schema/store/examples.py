"""Labelled texts in the graph."""

import json
from collections import defaultdict
from collections.abc import Sequence

from graph_schema.ontology_change import UNNAMED
from graph_schema.plain.errors import KgError, counted, near_match, quoted
from graph_schema.plain.names import digest
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.reading import Reading
from graph_schema.plain.reading_json import example_to_json, reading_from_json
from graph_schema.store.database import Database, Row, Transaction
from graph_schema.store.ontology import read_ontology, write_ontology


def read_examples(database: Database) -> list[Reading]:
    rows = database.read("examples/read")
    return [reading_from_json({"text": row["text"], **json.loads(row["labels"])}) for row in rows]


def store_examples(
    database: Database,
    examples: Sequence[Reading],
    *,
    extend: bool,
    replace: bool,
    sample: bool = False,
) -> tuple[int, list[str]]:
    """Store all of the examples or none. Gives how many the graph then has, and notes to show."""
    ontology = read_ontology(database)
    lacking = ontology.lacks(examples)
    notes = []
    if lacking and not ontology:
        notes.append(
            "The graph had no ontology, so one was derived from the examples: "
            f"{counted(len(lacking.classes), 'class')} and "
            f"{counted(len(lacking.types), 'relation type')}."
        )
    elif lacking and extend:
        notes.append(f"Added to the ontology: {_named(lacking, Ontology())}.")
    elif lacking:
        raise KgError(
            f"The examples use what the ontology lacks: {_named(lacking, ontology)}; add them with "
            "--extend, or start afresh with `kg ontology load --replace [FILE]`."
        )
    if forbidden := sum(ontology.forbidden(example) for example in examples):
        notes.append(
            f"{counted(forbidden, 'statement')} lie outside their type's domain or range, so no "
            "model will learn them; widen the ontology if they are right."
        )

    by_text: dict[str, list[Row]] = defaultdict(list)
    for example in examples:
        labels = example_to_json(example)
        row = {"text": labels.pop("text"), "id": example.id or None}
        by_text[digest(example.text)].append(row | {"labels": json.dumps(labels)})
    texts = [{"hash": key, "examples": rows} for key, rows in by_text.items()]

    def store(tx: Transaction) -> int:
        if lacking:
            write_ontology(tx, [(UNNAMED, lacking)])
        return int(tx.row("examples/write", texts=texts, replace=replace, sample=sample)["total"])

    return database.transact(store), notes


def _named(lacking: Ontology, ontology: Ontology) -> str:
    kinds = (
        ("class", "classes", lacking.classes, ontology.classes),
        ("relation type", "relation types", lacking.types, ontology.types),
    )
    return ", and ".join(
        f"the {several if len(new) > 1 else one} {quoted(x.name for x in new)}"
        + near_match(new[0].name, (x.name for x in known))
        for one, several, new, known in kinds
        if new
    )
