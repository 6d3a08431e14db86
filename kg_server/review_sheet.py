"""Statements to a spreadsheet, and the verdicts that people wrote in it back."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from graph_schema.plain.errors import KgError
from graph_schema.plain.names import normalise
from kg_server.readers.documents import read_tables
from kg_server.sheets import write_table

Row = dict[str, Any]

EDITABLE = ("head", "headClass", "type", "tail", "tailClass", "factuality")
_WIDTHS = {"verdict": 10, "head": 24, "type": 12, "tail": 24, "evidence": 70, "factuality": 11}
_WIDTHS |= {"headClass": 13, "tailClass": 13, "confidence": 11, "document": 14, "key": 8}
_WORDS = dict.fromkeys(("accept", "accepted", "a", "y", "yes", "ok", "right", "对", "是"), "accept")
_WORDS |= dict.fromkeys(("reject", "rejected", "r", "n", "no", "wrong", "错", "否"), "reject")
_WORDS |= {"add": "accept", "correct": "accept", "true": "accept", "false": "reject", "": ""}


def write_review(rows: Sequence[Row], path: Path) -> None:
    """`rows` are those of `kg.review.next`. `key` holds the statement in a form that no
    spreadsheet rewrites, as it would an id such as 007."""

    def cells(row: Row) -> list[Any]:
        key = "k" + urlsafe_b64encode(json.dumps(row["statement"]).encode()).decode()
        values = row | row["statement"] | {"verdict": None, "key": key}
        return [values[name] for name in _WIDTHS]

    write_table(path, _WIDTHS, map(cells, rows))


def read_review(path: Path, source: str) -> list[Row]:
    """What the `review.judge` flow takes. An edited row is a correction, and a new one adds."""
    judged = []
    for table in read_tables(path):
        columns = {normalise(name): cells for name, cells in table.columns.items()}
        if lacking := [name for name in ("verdict", "key", "head") if name not in columns]:
            raise KgError(
                f'{table.name} has no column "{lacking[0]}"; start from `kg review export FILE`.'
            )
        for index in range(len(table.lines)):
            cells = {
                name: columns.get(name.lower(), [None] * (index + 1))[index] for name in _WIDTHS
            }
            row = {name: "" if cell is None else str(cell).strip() for name, cell in cells.items()}
            try:
                judged += _judged(row, source)
            except KgError as error:
                raise KgError(f"{table.at(index)}: {error}") from error
    return judged


def _judged(row: dict[str, str], source: str) -> list[Row]:
    word = _WORDS.get(normalise(row["verdict"]))
    if word is None:
        raise KgError(
            f'"{row["verdict"]}" is no verdict; write accept or reject, or leave it empty.'
        )
    given = {name: row[name] for name in EDITABLE if row[name]}
    if not row["key"]:
        statement = given | {"document": row["document"], "source": source}
        return [{"statement": statement, "accepted": word != "reject"}] if given else []
    try:
        statement = dict(json.loads(urlsafe_b64decode(row["key"][1:])))
    except (ValueError, TypeError) as error:
        raise KgError("The key was changed; restore it, or empty it to add a statement.") from error
    changes = {k: v for k, v in given.items() if normalise(v) != normalise(statement[k])}
    if changes and word != "reject":
        return [{"statement": statement, "changes": changes}]
    return [{"statement": statement, "accepted": word == "accept"}] if word else []
