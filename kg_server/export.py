"""The graph's facts or examples as a file, in the form that its suffix names."""

import json
from collections.abc import Iterator
from pathlib import Path

from graph_schema.plain.errors import KgError, counted, quoted
from graph_schema.plain.reading_json import example_to_json
from graph_schema.rdf.export import SYNTAXES, Triples, write_rdf
from graph_schema.store.database import Database, Row, Transaction
from graph_schema.store.examples import read_examples
from graph_schema.store.ontology import read_ontology
from kg_server.sheets import Value, write_table

SUFFIXES = (*SYNTAXES, ".csv", ".xlsx", ".jsonl")
_WIDTHS = {"head": 28, "headClass": 13, "type": 13, "tail": 28, "tailClass": 13, "confidence": 11}
_WIDTHS |= {"support": 9, "inferred": 9, "known": 8, "evidence": 70, "documents": 30}
_CITED = 20


def export(database: Database, path: Path) -> str:
    """Gives what it wrote, as in `12 facts`."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise KgError(f"{path.name} names no form to export in; end it in {quoted(SUFFIXES)}.")
    if suffix == ".jsonl":
        lines = [
            json.dumps(example_to_json(e), ensure_ascii=False) for e in read_examples(database)
        ]
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return counted(len(lines), "example")
    ontology = read_ontology(database)

    def write(tx: Transaction) -> int:
        if suffix not in SYNTAXES:
            return write_table(path, _WIDTHS, _table(tx))
        streams = (_rows(tx, name) for name in ("facts", "kinds", "statements"))
        with path.open("w", encoding="utf-8", newline="") as file:
            write_rdf(Triples(ontology).all(*streams), SYNTAXES[suffix], file)
        return int(tx.row("graph/counts")["facts"])

    return counted(database.transact(write, writes=False), "fact")


def _rows(tx: Transaction, name: str) -> Iterator[Row]:
    """Run only when its first row is wanted: the driver would fetch an earlier query whole."""
    yield from tx.stream(f"export/{name}")


def _table(tx: Transaction) -> Iterator[list[Value]]:
    """Each fact with its surest sentence, whose document is the first of those cited."""
    best: dict[tuple[str, ...], tuple[float, str, list[str]]] = {}
    for row in _rows(tx, "statements"):
        key = row["head"], row["type"], row["tail"]
        confidence, evidence, cited = best.get(key, (-1.0, "", []))
        if row["confidence"] > confidence:
            confidence, evidence, cited = (
                row["confidence"],
                row["evidence"],
                [row["document"], *cited],
            )
        best[key] = confidence, evidence, list(dict.fromkeys([*cited, row["document"]]))[:_CITED]
    for row in _rows(tx, "facts"):
        head, tail = row["head"], row["tail"]
        _, evidence, cited = best.get((head["key"], row["type"], tail["key"]), (0.0, "", []))
        ends = [head["name"], head["class"], row["type"], tail["name"], tail["class"]]
        figures = [row[name] for name in ("confidence", "support", "inferred", "known")]
        yield [*ends, *figures, evidence, "; ".join(cited)]
